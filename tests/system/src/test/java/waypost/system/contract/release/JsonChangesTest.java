package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.release.ReleasedFiles.JSON;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.release.JsonChanges;

class JsonChangesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1}                   | {}                         | /a is lost
            {"a": null}                | {}                         | /a is lost
            {"a": 1}                   | {"a": "1"}                 | /a was 1 and is "1"
            {"a": null}                | {"a": 0}                   | /a was null and is 0
            {"a": {}}                  | {"a": null}                | /a was {} and is null
            {"a": [{"b": 1}]}          | {"a": [{"b": 2}]}          | /a/0/b was 1 and is 2
            {"a": [1]}                 | {"a": [1, 1]}              | /a was [1] and is [1,1]
            {"csvColumns": ["a", "b"]} | {"csvColumns": ["a"]}      | /csvColumns was ["a","b"] and is ["a"]
            {"csvColumns": ["a", "b"]} | {"csvColumns": ["b", "a"]} | /csvColumns was ["a","b"] and is ["b","a"]
            """)
    void aLostOrChangedValueIsFound(String released, String current, String change) throws IOException {
        assertThat(changes(released, current)).containsExactly(change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": [{"b": 1}]}          | {"a": [{"b": 1, "c": 2}], "d": 3}
            {"csvColumns": ["a", "b"]} | {"csvColumns": ["a", "new", "b"]}
            """)
    void anAddedFieldOrColumnIsAllowed(String released, String current) throws IOException {
        assertThat(changes(released, current)).isEmpty();
    }

    private static List<String> changes(String released, String current) throws IOException {
        return JsonChanges.between(JSON.readTree(released), JSON.readTree(current));
    }
}
