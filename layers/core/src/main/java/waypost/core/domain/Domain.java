package waypost.core.domain;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A brand's host name in ASCII, or the shared domain, which is stored as a constant so that it can be renamed. */
public record Domain(@JsonValue String name) {
    public static final Domain SHARED = new Domain("~");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Domain {}

    public boolean isShared() {
        return equals(SHARED);
    }

    @Override
    public String toString() {
        return name;
    }
}
