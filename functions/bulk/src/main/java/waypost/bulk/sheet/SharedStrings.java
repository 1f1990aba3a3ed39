package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import waypost.core.http.Problem;

/**
 * The texts that a workbook's cells refer to by number. They are most of a customer file, so they lie on the disk; the
 * xlsx libraries keep them on the heap.
 */
final class SharedStrings {
    private static final int MAX_BYTES = 1 << 30;
    private static final ValueLayout.OfInt OFFSET = ValueLayout.JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN);

    private final MemorySegment texts;
    private final MemorySegment ends;

    @SuppressWarnings("MustBeClosedChecker") // The scratch closes the arena.
    SharedStrings(Xml part, Scratch scratch) throws IOException {
        Path textFile = scratch.file();
        Path endFile = scratch.file();
        try (DataOutputStream textOut = create(textFile);
                DataOutputStream endOut = create(endFile)) {
            while (part.seek("si")) {
                textOut.write(part.richText().getBytes(UTF_8));
                endOut.writeInt(textOut.size());
                if (textOut.size() + endOut.size() > MAX_BYTES) {
                    throw Problem.tooLarge("A workbook holds at most 1 GB of text. Save it as CSV.");
                }
            }
        }
        Arena arena = scratch.hold(Arena.ofConfined());
        texts = map(textFile, arena);
        ends = map(endFile, arena);
    }

    String get(int index) throws IOException {
        if (index < 0 || index >= ends.byteSize() / Integer.BYTES) {
            throw new IOException("a cell refers to a text that is missing");
        }
        int start = index == 0 ? 0 : ends.getAtIndex(OFFSET, index - 1);
        return new String(
                texts.asSlice(start, ends.getAtIndex(OFFSET, index) - start).toArray(ValueLayout.JAVA_BYTE), UTF_8);
    }

    private static DataOutputStream create(Path file) throws IOException {
        return new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    }

    private static MemorySegment map(Path file, Arena arena) throws IOException {
        try (FileChannel channel =
                FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
        }
    }
}
