package waypost.core.storage;

/** How fresh a read must be. An eventual read costs half as much, and may miss the last moment's writes. */
public enum Consistency {
    STRONG,
    EVENTUAL
}
