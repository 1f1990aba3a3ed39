package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.management.job.Finding;

/** Files in which no column's name is known beforehand. A table is written with ~ between its rows. */
class HeaderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,,phone~Asha,x,09876543210~Ravi,y,09876543211                       | name,,phone
            name,,city~Asha,x,Pune~Ravi,y,Goa                                       | name,,city
            ,name,,city~1,Asha,x,Pune~2,Ravi,y,Goa                                  | ,name,,city
            name,,~Asha,Pune,09876543210~Ravi,Goa,09876543211                       | name,,
            Diwali list~Phone~09876543210~09876543211                               | Phone
            Customer~Mobile No.~09876543210~09876543211                             | Mobile No.
            Diwali list~Made in October~~E-mail~a@shop.example~b@shop.example       | E-mail
            Diwali list~Name~Asha~Ravi                                              | Name
            Name~Asha~Customer                                                      | Name
            Exported:,2026-10-01~Name,Joined~Asha,2025-01-02~Ravi,2025-03-04        | Name,Joined
            Phone,2025,2026~09876543210,4,5~09876543211,6,7                         | Phone,2025,2026
            नाम,शहर~आशा,पुणे~रवि,गोवा                                                   | नाम,शहर
            Puhelin,Nimi~09876543210,Asha~09876543211,Ravi                          | Puhelin,Nimi
            Company,Phone~Total Wine,09876543210~Created by Asha,09876543211        | Company,Phone
            id,channel~C1,Email~C2,Mobile                                           | id,channel
            """)
    void theHeaderIsFoundAndBothCustomersAreRead(String table, String header) {
        for (byte[] file : forms(table)) {
            Samples.Reading read = Samples.read(file);

            assertThat(String.join(",", read.columns())).isEqualTo(header);
            assertThat(read.rows()).hasSize(2).extracting(Row::fault).containsOnlyNulls();
            assertThat(read.findings()).doesNotContainKey(Finding.ABOVE_HEADER);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "C1,Asha~C2,Ravi",
                "C1,Asha,Email~C2,Ravi,Post",
                "1,Asha~2,Ravi",
                "Asha,n/a~Ravi,09876543211~Meena,09876543212",
                "Asha,09876543210~Ravi,ask him~Meena,09876543212",
                "09876543210~09876543211",
                "09876543210",
                "Diwali list~Asha,09876543210~Ravi,09876543211"
            })
    void aFileWithNoHeaderIsRefusedAndNobodyIsQuoted(String table) {
        for (byte[] file : forms(table)) {
            assertThatThrownBy(() -> Samples.read(file))
                    .hasMessageContaining("no header")
                    .hasMessageNotContaining("Asha");
        }
    }

    @Test
    void aHeaderThatIsToldOnlyByItsLooksIsSaidToBeAGuess() {
        assertThat(Samples.read(text("Puhelin~09876543210")).findings()).containsOnlyKeys(Finding.HEADER_GUESSED);
        assertThat(Samples.read(text("Phone~09876543210")).findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Guest,Table~Asha,Window", "Asha,Mexico City~Ravi,Goa", "Asha~Ravi~Meena"})
    void aTableOfNothingButWordsIsReadWithAWarning(String table) {
        for (byte[] file : forms(table)) {
            assertThat(Samples.read(file).findings()).containsOnlyKeys(Finding.HEADER_GUESSED);
        }
    }

    @Test
    void customersAboveTheHeaderAreCounted() {
        assertThat(Samples.read(text("Asha,09876543210~Ravi,09876543211~name,phone~Meena,09876543212"))
                        .findings())
                .containsExactly(entry(Finding.ABOVE_HEADER, 2L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total: 2 customers",
                "TOTAL",
                "Total 2",
                "Total customers: 2",
                "Grand total = 2",
                "Count: 2",
                "2 customers",
                "(2 rows affected)",
                "Generated on 2026-10-01 by the CRM",
                "Page 1 of 1",
                "----------",
                "*** End of report ***"
            })
    void aFooterIsItsRowsError(String footer) {
        for (String table : List.of(
                "Phone~09876543210~09876543211~#",
                "Name~Asha~Ravi~#",
                "Name,Phone~Asha,09876543210~Ravi,09876543211~#",
                "Name,Phone~Asha,09876543210~Ravi,09876543211~,#",
                "Name,City,Spent~Asha,Pune,600~Ravi,Goa,700~#,," + (footer.startsWith("-") ? "----" : "1300"))) {
            for (byte[] file : forms(table.replace("#", footer))) {
                assertThat(Samples.read(file).rows())
                        .as(table)
                        .extracting(row -> row.fault() != null)
                        .containsExactly(false, false, true);
            }
        }
    }

    @Test
    void anyRemarkUnderPhoneNumbersIsAnErrorButACustomerWithoutOneIsNot() {
        assertThat(Samples.read(text("Phone~09876543210~09876543211~Do not forward"))
                        .rows()
                        .getLast()
                        .fault())
                .contains("remark");
        assertThat(Samples.read(workbook("Name,Phone~Ravi,09876543210~Asha Rao"))
                        .rows())
                .extracting(Row::fault)
                .containsOnlyNulls();
    }

    @Test
    void aNoteBesideARowIsLeftOutAndCounted() {
        for (byte[] file : forms("Name,Phone,,~Asha,09876543210,,call first~Ravi,09876543211,,~Li,09876543212,,")) {
            Samples.Reading read = Samples.read(file);

            assertThat(read.rows().getFirst()).isEqualTo(new Row(2, List.of("Asha", "09876543210"), null));
            assertThat(read.findings()).containsExactly(entry(Finding.NOTE_IGNORED, 1L));
        }
    }

    @Test
    void aNoteBesideNoRowIsNoRecipient() {
        Samples.Reading read = Samples.read(workbook("Name,City~Asha,Pune~,,,checked~Ravi,Goa"));

        assertThat(read.rows()).extracting(Row::number).containsExactly(2L, 4L);
        assertThat(read.findings()).containsExactly(entry(Finding.NOTE_IGNORED, 1L));
    }

    @Test
    void valuesThatHaveShiftedAreNoNote() {
        String table = "Name,Phone,~Rao,Asha,09876543210~Ravi,09876543211,";

        assertThat(Samples.read(text(table)).rows().getFirst().fault()).contains("more cells");
        assertThat(Samples.read(workbook(table)).rows().getFirst().fault())
                .contains("right of their columns")
                .doesNotContain("quote");
    }

    private static List<byte[]> forms(String table) {
        return List.of(text(table), text(table.replace(',', ';')), workbook(table));
    }

    private static byte[] text(String table) {
        return table.replace('~', '\n').getBytes(UTF_8);
    }

    private static byte[] workbook(String table) {
        return Samples.zip(Samples.workbook(
                "",
                Arrays.stream(table.split("~"))
                        .map(row -> Samples.textRow(row.split(",")))
                        .collect(Collectors.joining())));
    }
}
