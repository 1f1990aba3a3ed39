package waypost.core.storage;

/** Where an item lies. Sort keys are ordered by their UTF-8 bytes. */
public record Key(TableName table, String partition, String sort) {
    public Key {
        Limits.checkKey(partition, sort);
    }
}
