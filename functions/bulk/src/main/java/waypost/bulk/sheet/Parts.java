package waypost.bulk.sheet;

import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The XML files in a workbook's zip. */
record Parts(ZipFile zip, UnpackLimit allowance, Scratch scratch) {
    boolean has(String part) {
        return zip.getEntry(part) != null;
    }

    Xml open(String part) throws IOException {
        ZipEntry entry = zip.getEntry(part);
        if (entry == null) {
            throw missing();
        }
        return new Xml(allowance.meter(scratch.hold(CheckedEntry.open(zip, entry))));
    }

    /** For a second pass over the same parts, which is no sign of a bomb. */
    Parts withNewAllowance() {
        return new Parts(zip, allowance.renewed(), scratch);
    }

    /** The part that lists what another refers to. */
    static String relationsOf(String part) {
        int name = part.lastIndexOf('/') + 1;
        return part.substring(0, name) + "_rels/" + part.substring(name) + ".rels";
    }

    static IOException missing() {
        return new IOException("a part of the workbook is missing");
    }
}
