package waypost.bulk.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.management.job.Finding;

class JsonRowsTest {
    @Test
    void aValueKeepsItsSpellingInAnArchiveToo() {
        String json = "[{\"n\": 1.50, \"id\": 12345678901234567890, \"none\": null, \"tags\": [\"a\"], \"meta\": {}}]";

        assertThat(List.of(Samples.gzip(json.getBytes(UTF_8)), Samples.zip(Map.of("links.json", json))))
                .allSatisfy(file -> assertThat(Samples.rows(file))
                        .containsExactly(new Row(2, List.of("1.50", "12345678901234567890", "", "[\"a\"]", ""), null)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"links": [{"a": 1}], "cursor": "x"}                                  | true
            {"links": [{"a": 1}], "cursor": "x", "list_complete": true}           | false
            {"total": 2, "data": [{"a": 1}]}                                      | true
            {"total": 2, "data": [{"a": 1}]} {"total": 2, "data": [{"a": 2}]}     | false
            {"items": [{"a": 1}], "nextCursor": null}                             | false
            {"links": [{"a": 1}], "pagination": {"next": "https://a.example/2"}}  | true
            {"links": [{"a": 1}], "pagination": {"next": "", "size": 50}}         | false
            {"shortUrls": {"data": [{"a": 1}], "pagination": {"totalItems": 2}}}  | true
            {"shortUrls": {"data": [{"a": 1}], "pagination": {"totalItems": 1}}}  | false
            {"results": [{"a": 1}], "next": "https://a.example/2"}                | true
            """)
    void saysIfItIsOnlyOnePage(String json, boolean more) {
        assertThat(Samples.read(json.getBytes(UTF_8)).findings().containsKey(Finding.MORE_PAGES))
                .isEqualTo(more);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                                                    | no rows
            {"links": []}                                                         | no rows
            [{"url": "a", "url": "b"}]                                            | a name twice
            [{"url": "a"}, "b"]                                                   | where an object should
            {"links": [{"a": 1}], "archived": [{"url": "https://shop.example/"}]} | a second list
            {"url": "a"} {"url": "b", "items": []}                                | both a destination and a list
            """)
    void refusesWhatItWouldReadInPart(String json, String cause) {
        assertThatThrownBy(() -> Samples.rows(json)).hasMessageContaining(cause);
    }

    @Test
    void anObjectAndTheNamesHaveLimits() {
        String names = IntStream.rangeClosed(0, Row.MAX_CELLS)
                .mapToObj(i -> "{\"n" + i + "\": 1}")
                .collect(Collectors.joining("\n"));

        assertThat(Samples.rows("[{\"a\": \"" + "x".repeat(Row.MAX_CHARS + 1) + "\"}, {\"a\": \"\\ud800\"}]"))
                .map(Row::fault)
                .satisfiesExactly(
                        fault -> assertThat(fault).contains("over the limit"),
                        fault -> assertThat(fault).contains("damaged"));
        assertThatThrownBy(() -> Samples.rows("[{\"a\": [" + "1,".repeat(600_000) + "1]}]"))
                .hasMessageContaining("1 million characters");
        assertThatThrownBy(() -> Samples.rows(names)).hasMessageContaining("500 different names");
    }

    @Test
    void aTextThatStartsWithABracketIsStillATable() {
        assertThat(Samples.rows("{customer_id},[name]\nC1,Asha\n"))
                .map(Row::cells)
                .containsExactly(List.of("C1", "Asha"));
    }
}
