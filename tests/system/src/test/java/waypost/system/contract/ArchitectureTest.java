package waypost.system.contract;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.DeployedClasses.ALL;
import static waypost.system.support.DeployedClasses.FUNCTIONS;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.backend.Backend;
import waypost.core.backend.Settings;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.storage.Item;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Query;
import waypost.core.storage.Queues;
import waypost.core.storage.Tables;
import waypost.core.storage.Task;
import waypost.kit.SharedData;
import waypost.management.api.Call;
import waypost.management.api.Router;
import waypost.management.webhook.Delivery;

/** The rules of docs/architecture.md, "How the code is arranged". */
class ArchitectureTest {
    private static final DescribedPredicate<JavaClass> WIRING = named("Wiring|Handler");
    private static final DescribedPredicate<JavaClass> ADAPTERS =
            resideInAnyPackage("waypost.lambda", "waypost.aws", "waypost.core.backend");
    private static final DescribedPredicate<JavaClass> TABLES = belongToAnyOf(Tables.class, Query.class, Item.class);

    @Test
    void packagesFormNoCycle() {
        slices().matching("waypost.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void onlyWiringSeesTheWholeBackend() {
        noClasses()
                .that(DescribedPredicate.not(WIRING.or(ADAPTERS)))
                .should()
                .dependOnClassesThat(assignableTo(Backend.class))
                .check(ALL);
    }

    @Test
    void onlyWiringReadsSettings() {
        // Priming wires a handler of its own, from made-up settings.
        noClasses()
                .that(DescribedPredicate.not(WIRING.or(ADAPTERS).or(named("Rehearsal"))))
                .should()
                .dependOnClassesThat(assignableTo(Settings.class))
                .check(ALL);
    }

    @Test
    void onlyAdaptersLookASettingUpByItsName() {
        noClasses()
                .that(DescribedPredicate.not(ADAPTERS))
                .should()
                .callMethod(Settings.class, "find", String.class)
                .orShould()
                .callMethod(Settings.class, "require", String.class)
                .orShould()
                .callMethod(Settings.class, "list", String.class)
                .check(ALL);
    }

    @Test
    void onlyWiringBuildsServicesAndRepositories() {
        noClasses()
                .that(DescribedPredicate.not(WIRING.or(named("ApiRehearsal"))))
                .should()
                .callConstructorWhere(targetOwner(named("Service|Repository|Routes|Views|AuditLog|JobFiles|Manifests")
                        .and(JavaClass.Predicates.TOP_LEVEL_CLASSES)))
                .check(ALL);
    }

    @Test
    void routesReachNoStorage() {
        noClasses()
                .that(named("Routes"))
                .should()
                .dependOnClassesThat(TABLES.or(belongToAnyOf(ObjectStore.class, Queues.class, Task.class))
                        .or(named("Repository")))
                .check(ALL);
    }

    @Test
    void servicesLeaveTheTablesToRepositories() {
        noClasses().that(named("Service")).should().dependOnClassesThat(TABLES).check(ALL);
    }

    @Test
    void onlyRoutesSeeACall() {
        noClasses()
                .that(DescribedPredicate.not(named("Routes|Parameters").or(belongToAnyOf(Router.class, Call.class))))
                .should()
                .dependOnClassesThat(assignableTo(Call.class))
                .check(ALL);
    }

    @Test
    void theBackOfficesRulesKnowNoHttp() {
        noClasses()
                .that(resideInAnyPackage(
                                "waypost.management..", "waypost.clicks..", "waypost.manage..", "waypost.create..")
                        .and(DescribedPredicate.not(WIRING.or(named("Routes|Parameters"))
                                .or(resideInAnyPackage("waypost.management.api", "waypost.manage.console")))))
                .should()
                .dependOnClassesThat(belongToAnyOf(Request.class, Reply.class))
                .check(ALL);
    }

    /** Every environment that is restored from a snapshot would draw the same numbers from any other generator. */
    @Test
    void whatASnapshotHoldsDrawsOnlyFromSecureRandom() {
        noClasses()
                // Its generator is seeded from the delivery, so that a retry's time can be worked out again.
                .that(DescribedPredicate.not(belongToAnyOf(Delivery.class)))
                .should()
                .dependOnClassesThat(assignableTo(RandomGenerator.class)
                        .and(DescribedPredicate.not(assignableTo(SecureRandom.class))))
                .orShould()
                .callMethod(Math.class, "random")
                .check(ALL.that(DescribedPredicate.not(
                        resideInAnyPackage("waypost.bulk..", "waypost.rollup..", "waypost.housekeeping.."))));
    }

    @Test
    void coreKnowsNothingOfAws() {
        noClasses()
                .that(resideInAPackage("waypost.core.."))
                .should()
                .dependOnClassesThat(resideInAnyPackage("software.amazon..", "com.amazonaws.."))
                .check(ALL);
    }

    @Test
    void redirectHasTheRuntimeLayerAlone() {
        assertThat(usedBy("redirect"))
                .extracting(JavaClass::getPackageName)
                .allMatch(name -> name.matches("waypost\\.(redirect|lambda|core\\..*)"));
    }

    @Test
    void codeThatOneFunctionUsesLivesInIt() {
        List<Set<JavaClass>> used =
                FUNCTIONS.stream().map(ArchitectureTest::usedBy).toList();

        assertThat(topLevel()
                        .filter(resideInAnyPackage("waypost.management..", "waypost.clicks..", "waypost.lambda"))
                        .filter(shared -> used.stream()
                                        .filter(classes -> classes.contains(shared))
                                        .count()
                                < 2))
                .as("classes of a layer that fewer than two functions use")
                .isEmpty();
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(topLevel().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
    }

    @Test
    void theMapInTheDocsHasEveryPackage() throws IOException {
        String map = Files.readString(SharedData.projectRoot().resolve("docs/architecture.md"));

        assertThat(topLevel()
                        .map(type -> type.getPackageName().substring("waypost.".length()))
                        .distinct()
                        .filter(name -> !map.contains("`" + name + "`")))
                .as("packages that docs/architecture.md does not name")
                .isEmpty();
    }

    /** Classes whose name ends in one of the alternatives, and the classes within them. */
    private static DescribedPredicate<JavaClass> named(String endings) {
        return DescribedPredicate.describe(
                "are named *" + endings, type -> type.getName().matches("waypost\\..*(" + endings + ")(\\$.*)?"));
    }

    private static Stream<JavaClass> topLevel() {
        return ALL.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"));
    }

    /** A function's classes, and all that they lead to. */
    private static Set<JavaClass> usedBy(String function) {
        Set<JavaClass> reached = new HashSet<>();
        Deque<JavaClass> pending = new ArrayDeque<>(ALL.that(resideInAPackage("waypost." + function + "..")));
        while (!pending.isEmpty()) {
            JavaClass type = pending.pop();
            if (ALL.contain(type.getName()) && reached.add(type)) {
                type.getEnclosingClass().ifPresent(pending::add);
                type.getDirectDependenciesFromSelf().stream()
                        .map(Dependency::getTargetClass)
                        .forEach(pending::add);
            }
        }
        return reached;
    }
}
