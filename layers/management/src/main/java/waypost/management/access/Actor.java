package waypost.management.access;

import waypost.management.brand.Brand;

/** A brand's key, acting for that brand. */
public record Actor(String keyId, Role role, Brand brand) implements Caller {}
