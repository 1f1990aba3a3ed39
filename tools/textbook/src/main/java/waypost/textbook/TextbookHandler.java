package waypost.textbook;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPResponse;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;

/** The SDK's default client, the runtime's own event objects, and one read. */
public final class TextbookHandler implements RequestHandler<APIGatewayV2HTTPEvent, APIGatewayV2HTTPResponse> {
    private final DynamoDbClient dynamo = DynamoDbClient.create();
    private final String table = System.getenv("LINKS_TABLE");

    @Override
    public APIGatewayV2HTTPResponse handleRequest(APIGatewayV2HTTPEvent event, Context context) {
        Map<String, AttributeValue> key =
                Map.of("pk", AttributeValue.fromS(event.getRawPath()), "sk", AttributeValue.fromS("-"));
        GetItemResponse found =
                dynamo.getItem(request -> request.tableName(table).key(key));
        AttributeValue destination = found.item().get("doc");
        return destination == null
                ? APIGatewayV2HTTPResponse.builder().withStatusCode(404).build()
                : APIGatewayV2HTTPResponse.builder()
                        .withStatusCode(302)
                        .withHeaders(Map.of("location", destination.s()))
                        .build();
    }
}
