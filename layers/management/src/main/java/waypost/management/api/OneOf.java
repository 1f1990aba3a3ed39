package waypost.management.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a type whose JSON is that of one of these records, with a further field that says which. Generated Java clients
 * ignore which fields are required, and without it would take the JSON for all of them.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface OneOf {
    String KIND = "kind";

    Class<? extends Record>[] value();

    /** Each record's {@value #KIND}, in the same order. */
    String[] kinds();
}
