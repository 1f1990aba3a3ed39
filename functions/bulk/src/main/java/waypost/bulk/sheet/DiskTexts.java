package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Path;
import waypost.core.http.Problem;

/**
 * Numbered texts that a workbook's cells refer to: shared strings, or the addresses of hyperlinks. They are most of a
 * customer file, so they lie on the disk; the xlsx libraries keep them on the heap.
 */
final class DiskTexts {
    private static final int MAX_BYTES = 1 << 30;
    private static final ValueLayout.OfInt OFFSET = ValueLayout.JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN);

    interface Adder {
        /** Gives the text's number, from 0 on. */
        int add(String text) throws IOException;
    }

    interface Source {
        void addAllTo(Adder texts) throws IOException;
    }

    private final MemorySegment texts;
    private final MemorySegment ends;

    DiskTexts(Scratch scratch, Source source) throws IOException {
        Path textFile = scratch.file();
        Path endFile = scratch.file();
        try (DataOutputStream textOut = new DataOutputStream(scratch.write(textFile));
                DataOutputStream endOut = new DataOutputStream(scratch.write(endFile))) {
            source.addAllTo(text -> {
                textOut.write(text.getBytes(UTF_8));
                endOut.writeInt(textOut.size());
                if (textOut.size() + endOut.size() > MAX_BYTES) {
                    throw Problem.tooLarge("A workbook holds at most 1 GB of text. Save it as CSV.");
                }
                return endOut.size() / Integer.BYTES - 1;
            });
        }
        texts = scratch.map(textFile);
        ends = scratch.map(endFile);
    }

    String get(int index) throws IOException {
        if (index < 0 || index >= ends.byteSize() / Integer.BYTES) {
            throw new IOException("a cell refers to a text that is missing");
        }
        int start = index == 0 ? 0 : ends.getAtIndex(OFFSET, index - 1);
        return new String(
                texts.asSlice(start, ends.getAtIndex(OFFSET, index) - start).toArray(ValueLayout.JAVA_BYTE), UTF_8);
    }
}
