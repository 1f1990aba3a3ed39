package waypost.rig.template;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/** What an IAM role may do. A condition that it cannot evaluate grants nothing, so the answer errs towards refusal. */
public record Policy(List<Statement> statements) {
    public record Statement(List<String> actions, List<String> resources, JsonNode condition) {
        private boolean holdsFor(String partitionKey) {
            JsonNode leadingKeys = condition.at("/ForAllValues:StringLike/dynamodb:LeadingKeys");
            return condition.isEmpty() || (condition.size() == 1 && matches(Resource.texts(leadingKeys), partitionKey));
        }
    }

    static Policy of(Stream<JsonNode> statements) {
        return new Policy(statements.map(Policy::statement).toList());
    }

    /** @param partitionKey of the item that a DynamoDB call names, or else empty */
    public boolean allows(String action, String arn, String partitionKey) {
        return statements.stream()
                .anyMatch(statement -> matches(statement.actions(), action)
                        && matches(statement.resources(), arn)
                        && statement.holdsFor(partitionKey));
    }

    public List<String> actions() {
        return statements.stream()
                .flatMap(statement -> statement.actions().stream())
                .distinct()
                .toList();
    }

    private static Statement statement(JsonNode statement) {
        if (!statement.path("Effect").asText().equals("Allow")) {
            throw new IllegalArgumentException("the policy reader knows only Allow");
        }
        return new Statement(
                Resource.texts(statement.required("Action")),
                Resource.texts(statement.required("Resource")),
                statement.path("Condition"));
    }

    private static boolean matches(List<String> patterns, String text) {
        return patterns.stream()
                .map(pattern -> "(?s)\\Q" + pattern.replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q") + "\\E")
                .anyMatch(text::matches);
    }
}
