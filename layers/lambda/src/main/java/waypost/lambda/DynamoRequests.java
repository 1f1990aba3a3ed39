package waypost.lambda;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.Put;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.Write;

/** Turns writes and queries into DynamoDB requests. */
final class DynamoRequests {
    private DynamoRequests() {}

    /** DynamoDB deletes an expired item days late, so each condition looks at the expiry itself. */
    static Put put(String table, Write.OfItem write, Instant now) {
        Put.Builder put = Put.builder().tableName(table).item(DynamoAttributes.of(write.item()));
        AttributeValue second = DynamoAttributes.number(now.getEpochSecond());
        return switch (write) {
            case Write.Put _ -> put.build();
            case Write.PutIfAbsent _ ->
                put.conditionExpression("attribute_not_exists(#key) OR #expiry <= :now")
                        .expressionAttributeNames(
                                Map.of("#key", DynamoAttributes.KEY.partition(), "#expiry", DynamoAttributes.EXPIRY))
                        .expressionAttributeValues(Map.of(":now", second))
                        .build();
            case Write.Replace(Item _, long version) ->
                put.conditionExpression("#version = :version AND (attribute_not_exists(#expiry) OR #expiry > :now)")
                        .expressionAttributeNames(
                                Map.of("#version", DynamoAttributes.VERSION, "#expiry", DynamoAttributes.EXPIRY))
                        .expressionAttributeValues(Map.of(":version", DynamoAttributes.number(version), ":now", second))
                        .build();
        };
    }

    static PutItemRequest alone(Put put) {
        return PutItemRequest.builder()
                .tableName(put.tableName())
                .item(put.item())
                .conditionExpression(put.conditionExpression())
                .expressionAttributeNames(put.expressionAttributeNames())
                .expressionAttributeValues(put.expressionAttributeValues())
                .build();
    }

    static TransactWriteItem inTransaction(String table, Write write, Instant now) {
        return switch (write) {
            case Write.OfItem put ->
                TransactWriteItem.builder().put(put(table, put, now)).build();
            case Write.Delete(Key key) ->
                TransactWriteItem.builder()
                        .delete(delete -> delete.tableName(table).key(DynamoAttributes.of(key)))
                        .build();
        };
    }

    /** Asks for one item more than the page holds, so that a list's last page comes without a cursor. */
    static QueryRequest query(String table, Query query) {
        Index index = query.index();
        DynamoAttributes.KeyNames names = index == null ? DynamoAttributes.KEY : DynamoAttributes.keyNames(index);
        Map<String, AttributeValue> values = new HashMap<>(Map.of(":partition", fromS(query.partition())));
        // No key is empty, and DynamoDB refuses an empty bound.
        if (query.from() != null && !query.from().isEmpty()) {
            values.put(":from", fromS(query.from()));
        }
        if (query.to() != null) {
            values.put(":to", fromS(query.to()));
        }
        QueryRequest.Builder request = QueryRequest.builder()
                .tableName(table)
                .indexName(index == null ? null : DynamoAttributes.indexName(index))
                .consistentRead(index == null)
                .keyConditionExpression(names.partition() + " = :partition" + range(names.sort(), values.keySet()))
                .expressionAttributeValues(values)
                .scanIndexForward(!query.descending())
                .limit(Math.clamp(query.limit() + 1L, 1, Integer.MAX_VALUE));
        Query.Position start = query.start();
        if (start != null) {
            Map<String, AttributeValue> key =
                    new HashMap<>(DynamoAttributes.of(query.table().key(start.itemPartition(), start.itemSort())));
            key.put(names.partition(), fromS(query.partition()));
            key.put(names.sort(), fromS(start.sort()));
            request.exclusiveStartKey(key);
        }
        return request.build();
    }

    private static String range(String sort, Set<String> bounds) {
        if (bounds.contains(":from")) {
            return " AND " + sort + (bounds.contains(":to") ? " BETWEEN :from AND :to" : " >= :from");
        }
        return bounds.contains(":to") ? " AND " + sort + " <= :to" : "";
    }
}
