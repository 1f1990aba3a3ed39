package waypost.core.storage;

/** Storage failed or was throttled. Trying again later may succeed, so the API answers 503. */
public final class StorageException extends RuntimeException {
    public StorageException(String message) {
        super(message);
    }

    public StorageException(String message, Throwable cause) {
        super(message, cause);
    }
}
