package waypost.management.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextDecoderTest {
    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true"})
    void readsUnicodeOfAnyLengthAndDropsItsMark(Charset encoding, boolean marked) throws IOException {
        for (String text : List.of("", "1", "Zoë", "आशा और अनिल", "the name of the shop and ".repeat(1000) + "Zoë")) {
            assertThat(read(((marked ? "\ufeff" : "") + text).getBytes(encoding), CodingErrorAction.REPORT))
                    .isEqualTo(text);
        }
    }

    @Test
    void aCodePageIsDamageWhereUnicodeIsRequired() throws IOException {
        byte[] file = "José and the shop".getBytes(ISO_8859_1);

        assertThat(read(file, CodingErrorAction.REPLACE)).isEqualTo("Jos\ufffd and the shop");
        assertThatThrownBy(() -> read(file, CodingErrorAction.REPORT)).isInstanceOf(CharacterCodingException.class);
    }

    private static String read(byte[] file, CodingErrorAction onDamage) throws IOException {
        return TextDecoder.unicode(new ByteArrayInputStream(file), onDamage).readAllAsString();
    }
}
