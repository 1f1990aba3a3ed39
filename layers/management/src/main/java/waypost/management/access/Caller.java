package waypost.management.access;

/** Who is calling, by the key that they gave. */
public sealed interface Caller permits Caller.Anyone, Caller.Operator, Actor {
    /** What the audit log records. */
    String keyId();

    default boolean maySee(String brandId) {
        return this instanceof Operator
                || (this instanceof Actor actor && actor.brand().id().equals(brandId));
    }

    record Anyone() implements Caller {
        @Override
        public String keyId() {
            return "public";
        }
    }

    record Operator() implements Caller {
        public static final String KEY_ID = "operator";

        @Override
        public String keyId() {
            return KEY_ID;
        }
    }
}
