package waypost.core.storage;

/** One change to one item. Conditions treat an expired item as absent. */
public sealed interface Write {
    Key key();

    /** A write that stores an item. */
    sealed interface OfItem extends Write {
        Item item();

        @Override
        default Key key() {
            return item().key();
        }
    }

    record Put(Item item) implements OfItem {}

    record PutIfAbsent(Item item) implements OfItem {}

    record Replace(Item item, long expectedVersion) implements OfItem {}

    record Delete(Key key) implements Write {}

    /** Stores the item as the version after {@code readVersion}, if that still stands. Zero stands for absence. */
    static Write after(long readVersion, Item item) {
        Item next = item.withVersion(readVersion + 1);
        return readVersion == 0 ? new PutIfAbsent(next) : new Replace(next, readVersion);
    }
}
