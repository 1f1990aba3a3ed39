package waypost.management.access;

import waypost.management.brand.Brand;

/** Who is calling, by the key that they gave. */
public sealed interface Caller {
    /** What the audit log records. */
    String keyId();

    default boolean maySee(String brandId) {
        return this instanceof Operator
                || (this instanceof Member member && member.brand().id().equals(brandId));
    }

    record Anyone() implements Caller {
        @Override
        public String keyId() {
            return "public";
        }
    }

    record Operator() implements Caller {
        @Override
        public String keyId() {
            return "operator";
        }
    }

    record Member(String keyId, Role role, Brand brand) implements Caller {}
}
