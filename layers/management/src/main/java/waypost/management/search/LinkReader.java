package waypost.management.search;

import waypost.core.storage.PageRequest;
import waypost.management.link.LinkPage;

/** Reads some of the links that may match a filter. */
public interface LinkReader {
    /** The cursor is none at first, and then one that a read gave. */
    LinkPage read(PageRequest request);
}
