package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.Waypost;
import waypost.system.support.release.Mutation;
import waypost.system.support.release.OpenApiChanges;
import waypost.system.support.release.ReleasedFiles;

/** A client that was written, or generated, for the released API keeps working. */
class OpenApiSnapshotTest {
    private static final JsonNode RELEASED = ReleasedFiles.json("openapi.json");

    @Test
    void nothingReleasedIsLostOrNarrowed() {
        JsonNode current =
                Waypost.shared().anonymous().get("/v1/openapi.json").expect(200).json();

        assertThat(OpenApiChanges.between(RELEASED, current)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1~1links                                  |                  | path /v1/links is lost
            /v1~1links/post                             |                  | post is lost
            /v1~1links/post/operationId                 | "makeLink"       | had the operationId
            /v1~1links/post/x-access                    | "admin"          | had the x-access
            /v1~1links/post/tags/0                      |                  | has lost the tag links
            /v1~1health/get/security                    |                  | had the security
            /v1~1links/post/requestBody                 |                  | body application/json is lost
            /v1~1keys~1{id}~1rotate/post/requestBody/required | true       | body has become required
            /v1~1links/post/responses/201               |                  | 201 is lost
            /v1~1stats/get/responses/200/content/text~1csv |               | text/csv is lost
            /v1~1links/get/parameters/0                 |                  | query limit is lost
            /v1~1links/get/parameters/0/required        | true             | query limit has become required
            /v1~1links/get/parameters/0/schema/maximum  | 5                | has gained the limit maximum
            /v1~1links/get/parameters/5/schema/enum/0   |                  | has lost the value deleted
            /v1~1links/get/parameters/0 | {"name": "x", "in": "query", "required": true} | query x has become required
            """)
    void aBreakingChangeToARouteIsFound(String path, String json, String change) throws IOException {
        assertThat(changesAfter("/paths/~1" + path.substring(1), json)).anyMatch(found -> found.contains(change));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /Utm                                    |                    | schema Utm is lost
            /Link/properties/title                  |                    | schema Link title is lost
            /Link/properties/version/type           | "string"           | had the type [integer]
            /Link/properties/version/format         | "int32"            | had the format "int64"
            /Link/properties/code/type              | ["string", "null"] | schema Link code may be null
            /Link/properties/state/enum/0           |                    | has lost the value deleted
            /Link/properties/tags/items/type        | "integer"          | tags items had the type [string]
            /Link/properties/utm/anyOf/0/$ref       | "#/components/schemas/Rule" | had the $ref
            /Link/properties/utm/anyOf/0            |                    | has lost the alternative
            /Link/required/0                        |                    | has lost the required field domain
            /LinkRequest/required                   | ["title"]          | LinkRequest title has become required
            /LinkRequest/properties/title/type      | "string"           | LinkRequest title refuses null
            /LinkRequest/properties/title/maxLength | 5                  | has gained the limit maxLength
            /Rule/properties/os/items/enum/0        |                    | has lost the value android
            """)
    void aBreakingChangeToASchemaIsFound(String path, String json, String change) throws IOException {
        assertThat(changesAfter("/components/schemas" + path, json)).anyMatch(found -> found.contains(change));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /paths/~1v1~1new                                  | {"get": {}}
            /paths/~1v1~1links/get/summary                    | "Other words"
            /paths/~1v1~1links/get/parameters/0               | {"name": "x", "in": "query"}
            /components/schemas/New                           | {"type": "object"}
            /components/schemas/Link/properties/new           | {"type": "string"}
            /components/schemas/Link/properties/state/enum/0  | "new"
            /components/schemas/Link/required/0               | "title"
            /components/schemas/LinkRequest/properties/new    | {"type": "string"}
            /components/schemas/KeyRequest/required           | []
            """)
    void anAdditionIsAllowed(String pointer, String json) throws IOException {
        assertThat(changesAfter(pointer, json)).isEmpty();
    }

    private static List<String> changesAfter(String pointer, String json) throws IOException {
        return OpenApiChanges.between(RELEASED, Mutation.of(RELEASED, pointer, json));
    }
}
