package waypost.system.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static waypost.core.storage.TableName.CONTROL;
import static waypost.core.storage.TableName.LINKS;
import static waypost.core.storage.TableName.SCRATCH;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Consistency;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Limits;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.kit.TestItems;
import waypost.system.support.StorageUnderTest;

/** What every implementation of {@link Tables} must do. {@link TablesContractTest} runs it on each. */
abstract class TablesContract {
    private final StorageUnderTest subject;
    private final Tables tables;
    private final String partition = UUID.randomUUID().toString();

    TablesContract(StorageUnderTest subject) {
        this.subject = subject;
        tables = subject.backend().tables();
    }

    @Test
    void anItemComesBackAsItWasPut() {
        Item item = TestItems.of(CONTROL.key(partition, "नमस्ते 😀"), Map.of("text", "'\"\\\u0000 😀"))
                .withVersion(7)
                .indexed(Index.BY_OWNER, partition, "a")
                .indexed(Index.BY_TOPIC, partition, "b")
                .expiring(inSeconds(60));
        tables.put(item);

        assertThat(tables.get(item.key())).contains(item);
        assertThat(tables.get(LINKS.key(partition, item.key().sort()))).isEmpty();
    }

    @Test
    void anItemOfTheLargestSizeFits() {
        Key key = CONTROL.key(partition);
        Item item = new Item(key, Long.MAX_VALUE, "x".repeat(Limits.MAX_ITEM_BYTES - 37), Map.of(), inSeconds(60));
        if (subject == StorageUnderTest.SDK) {
            // moto stops at 405,000 bytes, short of DynamoDB's 409,600.
            item = new Item(key, 1, "x".repeat(400_000), Map.of(), null);
        }
        tables.put(item);

        assertThat(tables.get(key).equals(Optional.of(item))).isTrue();
    }

    @Test
    void onlyTheFirstPutIfAbsentWins() {
        assertThat(tables.write(new Write.PutIfAbsent(item("a", "first")))).isTrue();
        assertThat(tables.write(new Write.PutIfAbsent(item("a", "second")))).isFalse();

        assertThat(tables.get(key("a"))).contains(item("a", "first"));
    }

    @Test
    void aReplacementNeedsTheStoredVersion() {
        assertThat(tables.write(Write.after(1, item("a", "absent")))).isFalse();
        tables.put(item("a", "first"));

        assertThat(tables.write(Write.after(1, item("a", "second")))).isTrue();
        assertThat(tables.write(Write.after(1, item("a", "stale")))).isFalse();
        assertThat(tables.get(key("a"))).contains(item("a", "second").withVersion(2));
    }

    @Test
    void deletingIsHarmlessTheSecondTime() {
        tables.put(item("a", "first"));
        tables.delete(key("a"));

        assertThat(tables.write(new Write.Delete(key("a")))).isTrue();
        assertThat(tables.get(key("a"))).isEmpty();
    }

    @Test
    void anExpiredItemIsAbsentToEveryCall() {
        tables.put(item("a", "brief").expiring(inSeconds(10)));
        tables.put(item("b", "lasting"));
        subject.clock().advance(Duration.ofSeconds(9));
        assertThat(tables.write(new Write.PutIfAbsent(item("a", "early")))).isFalse();
        subject.clock().advance(Duration.ofSeconds(1));

        assertThat(tables.get(key("a"))).isEmpty();
        assertThat(tables.getAll(List.of(key("a")), Consistency.STRONG)).isEmpty();
        assertThat(sorts(all().limitedTo(1))).containsExactly("b");
        assertThat(tables.write(Write.after(1, item("a", "late")))).isFalse();
        assertThat(tables.write(new Write.PutIfAbsent(item("a", "new")))).isTrue();
    }

    @Test
    void getAllTakesManyKeysWithRepeatsAcrossTables() {
        Item scratch = TestItems.of(SCRATCH.key(partition), "other");
        putAll("7", "249");
        tables.put(scratch);
        List<Key> keys = new ArrayList<>(List.of(scratch.key(), key("7")));
        IntStream.range(0, 250).forEach(i -> keys.add(key(Integer.toString(i))));

        assertThat(tables.getAll(keys, Consistency.STRONG)).containsOnlyKeys(scratch.key(), key("7"), key("249"));
        assertThat(tables.getAll(List.of(), Consistency.EVENTUAL)).isEmpty();
    }

    @Test
    void writeEachGivesOutcomesInOrder() {
        putAll("3", "17");
        List<Write> writes = IntStream.range(0, 20)
                .<Write>mapToObj(i -> new Write.PutIfAbsent(item(Integer.toString(i), "new")))
                .toList();

        assertThat(tables.writeEach(writes))
                .isEqualTo(
                        IntStream.range(0, 20).mapToObj(i -> i != 3 && i != 17).toList());
        assertThat(tables.writeEach(List.of())).isEmpty();
    }

    @Test
    void aTransactionMakesAllItsWritesOrNone() {
        assumeTrue(subject != StorageUnderTest.DYNALITE, "dynalite has no transactions");
        putAll("taken", "doomed");
        Item link = TestItems.of(LINKS.key(partition), "link");
        Write claim = new Write.PutIfAbsent(link);
        Write delete = new Write.Delete(key("doomed"));

        assertThat(tables.transact(List.of(claim, delete, new Write.PutIfAbsent(item("taken", "new")))))
                .isFalse();
        assertThat(tables.get(link.key())).isEmpty();
        assertThat(sorts(all())).containsExactly("doomed", "taken");

        assertThat(tables.transact(List.of(claim, delete, Write.after(1, item("taken", "new")))))
                .isTrue();
        assertThat(tables.get(link.key())).contains(link);
        assertThat(sorts(all())).containsExactly("taken");
    }

    @Test
    void aTransactionThatDynamoDbWouldRefuseIsRefused() {
        Write write = new Write.Put(item("a", "twice"));

        assertThatThrownBy(() -> tables.transact(List.of(write, write))).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void sortKeysGoByTheirUtf8Bytes() {
        // In UTF-16, which is Java's order, the last two change places.
        putAll("😀", "a", "\uFFFD", "B", "é", "a b");

        assertThat(sorts(all())).containsExactly("B", "a", "a b", "é", "\uFFFD", "😀");
    }

    @Test
    void rangesIncludeBothEnds() {
        putAll("a", "b", "b#1", "b#é", "c", "d");

        assertThat(sorts(all().between("b", "c"))).containsExactly("b", "b#1", "b#é", "c");
        assertThat(sorts(all().between("c", null))).containsExactly("c", "d");
        assertThat(sorts(all().between(null, "b").reversed())).containsExactly("b", "a");
        assertThat(sorts(all().startingWith("b#"))).containsExactly("b#1", "b#é");
        assertThat(sorts(all().startingWith(""))).hasSize(6);
    }

    @Test
    void pagesCoverAListOnceEitherWay() {
        putAll("a", "b", "c", "d", "e");

        assertThat(tables.query(all().limitedTo(2)).items()).hasSize(2);
        assertThat(sorts(all().limitedTo(2))).containsExactly("a", "b", "c", "d", "e");
        assertThat(sorts(all().limitedTo(2).reversed())).containsExactly("e", "d", "c", "b", "a");
        assertThat(tables.query(all().limitedTo(5)).nextCursor()).isNull();
    }

    @Test
    void aPageHoldsAtMostOneMegabyte() {
        Stream.of("a", "b", "c", "d").forEach(sort -> tables.put(item(sort, "x".repeat(300_000))));

        assertThat(tables.query(all()).items().size()).isEqualTo(3);
        assertThat(sorts(all())).containsExactly("a", "b", "c", "d");
    }

    @Test
    void anIndexHoldsOnlyItemsThatNowNameIt() {
        Query owned = Query.of(CONTROL, Index.BY_OWNER, partition);
        tables.put(item("a", "x").indexed(Index.BY_OWNER, partition, "2"));
        tables.put(item("b", "x").indexed(Index.BY_OWNER, partition, "1"));
        tables.put(item("c", "x").indexed(Index.BY_TOPIC, partition, "0"));
        assertThat(sorts(owned)).containsExactly("b", "a");

        tables.put(item("b", "x"));
        assertThat(sorts(owned)).containsExactly("a");
    }

    @Test
    void pagesOfAnIndexGetPastEqualSortKeys() {
        Stream.of("a", "b", "c")
                .forEach(sort -> tables.put(item(sort, "x").indexed(Index.BY_TOPIC, partition, "same")));

        assertThat(sorts(Query.of(CONTROL, Index.BY_TOPIC, partition).limitedTo(1)))
                .containsExactlyInAnyOrder("a", "b", "c");
    }

    private Instant inSeconds(int seconds) {
        return subject.clock().instant().plusSeconds(seconds);
    }

    private Key key(String sort) {
        return CONTROL.key(partition, sort);
    }

    private Item item(String sort, String text) {
        return TestItems.of(key(sort), text);
    }

    private void putAll(String... sorts) {
        Stream.of(sorts).forEach(sort -> tables.put(item(sort, "old")));
    }

    private Query all() {
        return Query.of(CONTROL, partition);
    }

    private List<String> sorts(Query query) {
        return tables.queryAll(query).map(item -> item.key().sort()).toList();
    }
}
