package waypost.bulk.sheet;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A cursor over one part of a workbook. It loads no entity, and bounds all that the parser keeps in memory. */
final class Xml {
    private static final int MAX_TOKEN_BYTES = 1 << 20;
    private static final int MAX_NAMES = 2000;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final XMLStreamReader reader;
    private final Set<String> names = new HashSet<>();
    private long tokenBytes;

    Xml(InputStream part) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // These count each &amp; too, which a column of URLs has by the million. Without a DTD nothing expands.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        try {
            reader = factory.createXMLStreamReader(new BufferedInputStream(new Metered(part, this::countTokenBytes)));
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** The name of the next element, at any depth, or null once the named element or the part has ended. */
    @Nullable
    String nextWithin(String parent) throws IOException {
        for (int event = next(); event != XMLStreamConstants.END_DOCUMENT; event = next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                return reader.getLocalName();
            } else if (event == XMLStreamConstants.END_ELEMENT
                    && reader.getLocalName().equals(parent)) {
                break;
            }
        }
        return null;
    }

    /** Moves to the next element of a name, unless the parent or the part ends first. */
    boolean seek(String name, String parent) throws IOException {
        String found = nextWithin(parent);
        while (found != null && !found.equals(name)) {
            found = nextWithin(parent);
        }
        return found != null;
    }

    boolean seek(String name) throws IOException {
        return seek(name, "");
    }

    /** Empty if absent. */
    String attribute(String name) {
        return requireNonNullElse(reader.getAttributeValue(null, name), "");
    }

    /** The text of this element, cut to one character more than {@link Row#MAX_CHARS}. */
    String text() throws IOException {
        StringBuilder text = new StringBuilder();
        for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
            if (reader.isCharacters() || event == XMLStreamConstants.CDATA) {
                appendBounded(text, reader.getText());
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                throw new IOException("a value contains markup");
            }
        }
        return text.indexOf("_x") < 0
                ? text.toString()
                : ESCAPE.matcher(text)
                        .replaceAll(match ->
                                Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(match.group(1)))));
    }

    /** The text of this element's runs, without their phonetic guides. */
    String richText() throws IOException {
        String parent = reader.getLocalName();
        StringBuilder text = new StringBuilder();
        for (String name = nextWithin(parent); name != null; name = nextWithin(parent)) {
            if (name.equals("t")) {
                appendBounded(text, text());
            } else if (name.equals("rPh")) {
                seek("", "rPh");
            }
        }
        return text.toString();
    }

    private static void appendBounded(StringBuilder text, String more) {
        text.append(more, 0, Math.min(more.length(), Row.MAX_CHARS + 1 - text.length()));
    }

    private int next() throws IOException {
        tokenBytes = 0;
        try {
            int event = reader.hasNext() ? reader.next() : XMLStreamConstants.END_DOCUMENT;
            if (event == XMLStreamConstants.START_ELEMENT) {
                noteNames();
            } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
                names.add(reader.getPITarget());
            }
            if (event == XMLStreamConstants.DTD || names.size() > MAX_NAMES) {
                throw new IOException("its XML is not a workbook's");
            }
            return event;
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** The parser keeps every name that it has met. */
    private void noteNames() {
        names.add(reader.getLocalName());
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            names.add(reader.getAttributeLocalName(i));
        }
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            names.add(reader.getNamespacePrefix(i) + " " + reader.getNamespaceURI(i));
        }
    }

    private void countTokenBytes(long bytes) {
        tokenBytes += bytes;
        if (tokenBytes > MAX_TOKEN_BYTES) {
            throw Refusals.unreadable("The workbook has a tag or comment of over 1 MB. Save it as CSV.");
        }
    }

    private static IOException malformed(XMLStreamException e) {
        return e.getNestedException() instanceof IOException cause ? cause : new IOException("its XML is malformed", e);
    }
}
