package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.json.Json;
import waypost.core.storage.Stored;
import waypost.system.support.DeployedClasses;
import waypost.system.support.release.ReleasedFiles;

/** No Java name is part of the stored format, and no stored name of the release is lost. */
class StoredNamesTest {
    private static final Set<Class<?>> STORED = storedTypes();

    @Test
    void everyStoredNameIsExplicit() {
        assertThat(STORED.stream().flatMap(StoredNamesTest::unnamed))
                .as("stored without @JsonProperty")
                .isEmpty();
    }

    @Test
    void aComponentOrConstantWithoutANameIsFound() {
        enum Colour {
            RED
        }
        record Paint(@JsonProperty("name") String name, List<Colour> colours) implements Stored {}
        Set<Class<?>> types = new HashSet<>();

        collect(Paint.class, types);

        assertThat(types.stream().flatMap(StoredNamesTest::unnamed))
                .containsExactlyInAnyOrder("Paint.colours", "Colour.RED");
    }

    /** Each line of the file has the names of one record or enum of the release. */
    @Test
    void everyReleasedShapeCanStillBeRead() throws IOException {
        List<Set<String>> shapes = STORED.stream().map(StoredNamesTest::names).toList();

        assertThat(Files.readAllLines(ReleasedFiles.RELEASED.resolve("stored-names.txt")))
                .isNotEmpty()
                .filteredOn(line -> shapes.stream().noneMatch(names -> names.containsAll(List.of(line.split(" ")))))
                .as("released names that no stored type has together")
                .isEmpty();
    }

    private static Set<Class<?>> storedTypes() {
        Set<Class<?>> types = new HashSet<>();
        Stream.concat(
                        DeployedClasses.ALL.stream(),
                        new ClassFileImporter().importPackages("waypost.embedded", "waypost.local").stream())
                .filter(type -> type.isAssignableTo(Stored.class))
                .map(JavaClass::reflect)
                .forEach(type -> collect(type, types));
        return types;
    }

    private static void collect(Type type, Set<Class<?>> found) {
        if (type instanceof ParameterizedType generic) {
            Arrays.stream(generic.getActualTypeArguments()).forEach(argument -> collect(argument, found));
        } else if (type instanceof Class<?> own && own.getName().startsWith("waypost.") && found.add(own)) {
            if (own.isRecord()) {
                Arrays.stream(own.getRecordComponents())
                        .forEach(component -> collect(component.getGenericType(), found));
            } else if (own.isSealed()) {
                Arrays.stream(own.getPermittedSubclasses()).forEach(subtype -> collect(subtype, found));
            }
        }
    }

    private static Stream<String> unnamed(Class<?> type) {
        return isOneValue(type)
                ? Stream.empty()
                : members(type)
                        .filter(member -> !member.isAnnotationPresent(JsonProperty.class)
                                || member.getAnnotation(JsonProperty.class)
                                        .value()
                                        .isEmpty())
                        .map(member -> type.getSimpleName() + "." + member.getName());
    }

    private static Set<String> names(Class<?> type) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> Json.tree(constant).asText())
                    .collect(Collectors.toSet());
        }
        return members(type)
                .filter(member -> member.isAnnotationPresent(JsonProperty.class))
                .flatMap(member -> Stream.concat(
                        Stream.of(member.getAnnotation(JsonProperty.class).value()),
                        Stream.ofNullable(member.getAnnotation(JsonAlias.class))
                                .flatMap(alias -> Arrays.stream(alias.value()))))
                .collect(Collectors.toSet());
    }

    /** An enum's constants, or the fields of anything else. */
    private static Stream<Field> members(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> type.isEnum() ? field.isEnumConstant() : !Modifier.isStatic(field.getModifiers()));
    }

    /** Whether the type writes itself as one value, as a code does. */
    private static boolean isOneValue(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods()).anyMatch(method -> method.isAnnotationPresent(JsonValue.class));
    }
}
