package waypost.lambda;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.StorageException;
import waypost.core.storage.TableName;

/** How an item is laid out as DynamoDB attributes. The table is in {@code docs/storage.md}. */
final class DynamoAttributes {
    /** The names of a partition key and its sort key. */
    record KeyNames(String partition, String sort) {}

    static final KeyNames KEY = new KeyNames("pk", "sk");
    static final String VERSION = "ver";
    static final String EXPIRY = "ttl";

    private static final String DOCUMENT = "doc";
    private static final String FORMAT = "fmt";

    private DynamoAttributes() {}

    static String indexName(Index index) {
        return switch (index) {
            case BY_OWNER -> "byOwner";
            case BY_TOPIC -> "byTopic";
        };
    }

    static KeyNames keyNames(Index index) {
        return switch (index) {
            case BY_OWNER -> new KeyNames("opk", "osk");
            case BY_TOPIC -> new KeyNames("tpk", "tsk");
        };
    }

    static AttributeValue number(long value) {
        return AttributeValue.fromN(Long.toString(value));
    }

    static Map<String, AttributeValue> of(Key key) {
        return Map.of(KEY.partition(), fromS(key.partition()), KEY.sort(), fromS(key.sort()));
    }

    static Map<String, AttributeValue> of(Item item) {
        Map<String, AttributeValue> attributes = new HashMap<>(of(item.key()));
        attributes.put(DOCUMENT, fromS(item.body()));
        attributes.put(VERSION, number(item.version()));
        attributes.put(FORMAT, number(Item.FORMAT));
        if (item.expiresAt() != null) {
            attributes.put(EXPIRY, number(item.expiresAt().getEpochSecond()));
        }
        item.indexes().forEach((index, entry) -> {
            attributes.put(keyNames(index).partition(), fromS(entry.partition()));
            attributes.put(keyNames(index).sort(), fromS(entry.sort()));
        });
        return attributes;
    }

    static Key toKey(TableName table, Map<String, AttributeValue> attributes) {
        return table.key(text(attributes, KEY.partition()), text(attributes, KEY.sort()));
    }

    static Item toItem(TableName table, Map<String, AttributeValue> attributes) {
        long format = number(attributes, FORMAT);
        if (format > Item.FORMAT) {
            throw new StorageException("an item has format " + format + ", which a later release wrote");
        }
        Map<Index, Index.Entry> indexes = new EnumMap<>(Index.class);
        for (Index index : Index.values()) {
            KeyNames names = keyNames(index);
            if (attributes.containsKey(names.partition())) {
                indexes.put(
                        index, new Index.Entry(text(attributes, names.partition()), text(attributes, names.sort())));
            }
        }
        return new Item(
                toKey(table, attributes),
                number(attributes, VERSION),
                text(attributes, DOCUMENT),
                indexes,
                attributes.containsKey(EXPIRY) ? Instant.ofEpochSecond(number(attributes, EXPIRY)) : null);
    }

    private static String text(Map<String, AttributeValue> attributes, String name) {
        return required(attributes, name).s();
    }

    private static long number(Map<String, AttributeValue> attributes, String name) {
        return Long.parseLong(required(attributes, name).n());
    }

    private static AttributeValue required(Map<String, AttributeValue> attributes, String name) {
        AttributeValue value = attributes.get(name);
        if (value == null) {
            throw new StorageException("an item lacks the attribute " + name + ", so Waypost did not write it");
        }
        return value;
    }
}
