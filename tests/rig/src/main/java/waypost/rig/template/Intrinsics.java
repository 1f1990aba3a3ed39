package waypost.rig.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.json.Json;

/** Evaluates CloudFormation's functions within one stack. {@code AWS::NoValue} is the missing node. */
final class Intrinsics {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(!?)([^}]+)}");

    private final Stack stack;

    Intrinsics(Stack stack) {
        this.stack = stack;
    }

    JsonNode evaluate(JsonNode node) {
        if (node.isArray()) {
            return JSON.arrayNode()
                    .addAll(node.valueStream()
                            .map(this::evaluate)
                            .filter(value -> !value.isMissingNode())
                            .toList());
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode object = JSON.objectNode();
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            String name = field.getKey();
            if (name.equals("Ref") || name.startsWith("Fn::") || (name.equals("Condition") && node.size() == 1)) {
                return call(name, field.getValue());
            }
            JsonNode value = evaluate(field.getValue());
            if (!value.isMissingNode()) {
                object.set(name, value);
            }
        }
        return object;
    }

    private JsonNode call(String function, JsonNode arguments) {
        return switch (function) {
            case "Ref", "Fn::GetAtt" -> stack.lookUp(String.join(".", Resource.texts(arguments)));
            case "Condition" -> BooleanNode.valueOf(stack.holds(arguments.asText()));
            case "Fn::If" -> evaluate(arguments.get(stack.holds(arguments.get(0).asText()) ? 1 : 2));
            case "Fn::Equals" -> BooleanNode.valueOf(text(arguments.get(0)).equals(text(arguments.get(1))));
            case "Fn::Not" -> BooleanNode.valueOf(!evaluate(arguments.get(0)).asBoolean());
            case "Fn::And" ->
                BooleanNode.valueOf(evaluate(arguments).valueStream().allMatch(JsonNode::asBoolean));
            case "Fn::Or" ->
                BooleanNode.valueOf(evaluate(arguments).valueStream().anyMatch(JsonNode::asBoolean));
            case "Fn::Join" ->
                TextNode.valueOf(String.join(text(arguments.get(0)), Resource.texts(evaluate(arguments.get(1)))));
            case "Fn::Split" -> Json.tree(text(arguments.get(1)).split(Pattern.quote(text(arguments.get(0))), -1));
            case "Fn::Select" ->
                evaluate(arguments.get(1)).required(arguments.get(0).asInt());
            case "Fn::Base64" ->
                TextNode.valueOf(
                        Base64.getEncoder().encodeToString(text(arguments).getBytes(UTF_8)));
            case "Fn::Sub" ->
                arguments.isArray()
                        ? substitute(arguments.get(0).asText(), arguments.get(1))
                        : substitute(arguments.asText(), JSON.objectNode());
            default -> throw new IllegalArgumentException("the template reader does not know " + function);
        };
    }

    private JsonNode substitute(String pattern, JsonNode variables) {
        return TextNode.valueOf(VARIABLE.matcher(pattern).replaceAll(match -> {
            String name = match.group(2);
            if (!match.group(1).isEmpty()) {
                return Matcher.quoteReplacement("${" + name + "}");
            }
            return Matcher.quoteReplacement(text(variables.has(name) ? variables.get(name) : stack.lookUp(name)));
        }));
    }

    private String text(JsonNode node) {
        return evaluate(node).asText();
    }
}
