package io.blob2sql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.SqlTable;
import io.blob2sql.sink.sql.TableName;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.workloads.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables that follow from the files, with no mapping. */
abstract class AutomaticContract extends SinkFixture {

  AutomaticContract(Engine engine) {
    super(engine);
  }

  @BeforeEach
  void useNoMapping() {
    settings.remove("mapping");
    settings.put("table.name.format", "t");
  }

  private List<String> columns(String table) {
    try (Database open = Database.open(new SinkConfig(settings).login())) {
      SqlTable found = open.describe(TableName.parse(table));
      return found == null
          ? null
          : found.columns().stream()
              .map(column -> column.name().toLowerCase(Locale.ROOT))
              .filter(name -> name.equals("_rest") || !name.startsWith("_"))
              .toList();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void whatTurnsOutToRepeatMovesToATableOfItsOwn() {
    load(
        records.file(
            "a.xml",
            "<Doc><Stmt><AcctId>007</AcctId><Ntry><Amt Ccy='EUR'>1.50</Amt><Tag>x</Tag><Tag>y</Tag></Ntry></Stmt></Doc>"),
        records.file(
            "only-tags.xml", "<Doc><Stmt><Ntry><Tag>p</Tag><Tag>q</Tag></Ntry></Stmt></Doc>"),
        records.file("none.xml", "<Doc><Stmt><Cancelled/></Stmt></Doc>"));
    assertThat(columns("t"))
        .containsExactly("stmt_acct_id", "stmt_ntry_amt", "stmt_ntry_amt_ccy", "stmt_cancelled");

    load(
        records.file(
            "b.xml",
            "<Doc><Stmt><Ntry><Amt>2</Amt></Ntry><Ntry><Amt>3</Amt><Tag>z</Tag></Ntry></Stmt></Doc>"));

    assertThat(rows("SELECT stmt_acct_id, stmt_cancelled FROM t ORDER BY _file_id"))
        .containsExactly("007|null", "null|null", "null|", "null|null");
    assertThat(columns("t")).hasSize(2);
    assertThat(
            rows(
                "SELECT n._index, amt, amt_ccy, g._index FROM t_ntry n LEFT JOIN t_ntry_tag g ON g._file_id = n._file_id AND g._parent_row = n._row ORDER BY n._file_id, n._row, g._row"))
        .containsExactly(
            "1|1.50|EUR|1",
            "1|1.50|EUR|2",
            "1|null|null|1",
            "1|null|null|2",
            "1|2|null|null",
            "2|3|null|1");
    assertThat(rows("SELECT row_count, row_counts FROM blob2sql_files ORDER BY id"))
        .containsExactly(
            "4|{\"t_ntry\":1,\"t\":1,\"t_ntry_tag\":2}",
            "4|{\"t_ntry\":1,\"t\":1,\"t_ntry_tag\":2}",
            "1|{\"t\":1}",
            "4|{\"t\":1,\"t_ntry\":2,\"t_ntry_tag\":1}");
  }

  @Test
  void jsonKeepsItsTypesAndColumnsWiden() {
    load(records.file("a.json", "{\"n\": 100, \"s\": 100, \"b\": false, \"x\": 1e400}"));
    load(records.file("b.json", "{\"n\": 9007199254740993.01, \"s\": 0.50, \"b\": true}"));
    load(records.file("c.json", "{\"n\": null, \"s\": \"007\", \"b\": 2.0}"));

    assertThat(rows("SELECT n, s, b, x FROM t ORDER BY _file_id"))
        .containsExactly(
            "100.00|100|false|1e400", "9007199254740993.01|0.5|true|null", "null|007|2|null");
  }

  @Test
  void namesThatCollideOrAreLongOrOddAllKeepTheirValues() {
    load(records.file("a.json", "{\"Id\": \"v1\", \"a\": {\"b\": \"v2\"}}"));
    load(
        records.file(
            "b.json",
            "{\"ID\": \"v3\", \"a_b\": \"v4\", \"a.b\": \"v5\", \"é\": \"v6\", \"e\": \"v7\", \"%s\": \"v8\", \"x'); DROP--\": \"v9\"}"
                .formatted("long".repeat(20))));

    assertThat(database.scalar("SELECT a_b FROM t WHERE a_b IS NOT NULL")).isEqualTo("v4");
    assertThat(
            database.query("SELECT * FROM t").stream()
                .flatMap(List::stream)
                .filter(cell -> cell != null && cell.startsWith("v")))
        .containsExactlyInAnyOrder("v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9");
  }

  @Test
  void dataKeysRecursionMixedContentAndOverflowLoseNothing() {
    String wide =
        IntStream.range(0, 320)
            .mapToObj(n -> "\"k%d\": \"w%d\"".formatted(n, n))
            .collect(joining(",", "{", "}"));

    load(
        records.file("a.json", "{\"rates\": {\"base\": \"EUR\", \"2026-01-02\": 1.5}}"),
        records.file("b.xml", "<r><p>One <b>&amp;</b> two</p><n><n><n><n>deep</n></n></n></n></r>"),
        records.file("c.json", wide));

    List<List<String>> rows =
        database.query("SELECT rates_base, p, _rest FROM t ORDER BY _file_id");
    assertThat(rows.get(0).toString().replace(" ", ""))
        .isEqualTo("[EUR,null,{\"rates\":{\"2026-01-02\":1.5}}]");
    assertThat(rows.get(1).toString()).contains("One <b>&amp;</b> two", "<n>deep</n>");
    assertThat(
            Pattern.compile("w\\d+")
                .matcher(database.query("SELECT * FROM t").toString())
                .results()
                .count())
        .isEqualTo(320);
  }

  @Test
  void aRejectedFileLeavesNoColumnsAndAddOnlyReshapesNothing() {
    settings.put("schema.changes", "add-only");

    load(
        records.file("a.json", "{\"a\": 1}"),
        records.file("cut.json", "{\"new\": 1, \"list\": [1, "),
        records.file("drift.json", "{\"a\": \"x\", \"other\": 1}"),
        records.file("b.json", "{\"b\": 1}"));

    assertThat(columns("t")).containsExactly("a", "b");
    assertThat(columns("t_list")).isNull();
    assertThat(error("drift.json")).contains("add-only", "t.a would widen");
  }

  @Test
  void aFileThatItsKeyItsCopyOrItsHashRejectsLeavesNoColumns() {
    engine.create(database, "narrow", "document varchar(40)");
    settings.putAll(
        Map.of(
            "raw.table",
            "narrow",
            "insert.mode",
            "upsert",
            "pk.mode",
            "record_value",
            "pk.fields",
            "code"));
    List<SinkRecord> chunks =
        records.chunks("altered.json", 1, "{\"aaaa\": 1, \"code\": \"c\"}".getBytes(UTF_8), 8);

    load(
        records.file("a.json", "{\"code\": \"a\"}"),
        records.file("keyless.json", "{\"other\": 1}"),
        records.file("long.json", "{\"code\": \"b\", \"long\": \"" + "x".repeat(40) + "\"}"),
        Records.withValue(chunks.get(0), null, "{\"bbbb\":"));
    load(chunks.subList(1, chunks.size()));

    assertThat(columns("t")).containsExactly("code");
    assertThat(ledger())
        .containsExactly(
            "a.json|v1|loaded",
            "keyless.json|v1|rejected",
            "long.json|v1|rejected",
            "altered.json|v1|rejected");
  }

  @Test
  void aChangeThatWasCutOffIsFinishedByTheNextTask() {
    assumeTrue(engine == Engine.POSTGRESQL, "Only PostgreSQL lets a view stop a change halfway.");
    load(records.file("a.json", "{\"a\": {\"b\": 1}}"));
    database.execute("CREATE VIEW blocker AS SELECT a_b FROM t");
    SinkRecord repeating = records.file("b.json", "{\"a\": [{\"b\": 2}, {\"b\": 3}]}");
    assertThatThrownBy(() -> load(repeating)).hasMessageContaining("cannot be changed");

    database.execute("DROP VIEW blocker");
    // As after a crash between a step and its count.
    database.execute("ALTER TABLE t DROP COLUMN a_b");
    load(repeating);

    assertThat(rows("SELECT b FROM t_a ORDER BY b")).containsExactly("1", "2", "3");
    assertThat(database.scalar("SELECT col_description('t_a'::regclass, 5)")).isEqualTo("/a/b");
  }

  @Test
  void namesThatADatabaseKeepsForItselfAreAvoided() {
    load(records.file("a.json", "{\"xmin\": 1, \"db_row_id\": 2, \"pkey\": [3]}"));

    assertThat(rows("SELECT xmin_value, db_row_id_value FROM t")).containsExactly("1|2");
  }

  @Test
  void aDetectedDecimalIsNeverRespelledAsText() {
    settings.put("detect.data.types", "true");

    load(
        records.file("a.xml", "<r><v>1.10</v><n>7</n></r>"),
        records.file("b.xml", "<r><n>007</n></r>"),
        records.file("c.xml", "<r><v>n/a</v></r>"));

    assertThat(rows("SELECT v, n FROM t ORDER BY _file_id")).containsExactly("1.10|7", "null|007");
    assertThat(error("c.xml")).contains("detect.data.types");
  }

  @Test
  void indentingWithNoBreakSpacesMakesNoMixedContent() {
    load(records.file("a.xml", "<r>\n\u00A0\u00A0<a>1</a>\n\u2002<b>2</b></r>"));

    assertThat(rows("SELECT a, b FROM t")).containsExactly("1|2");
  }

  @Test
  void anXsdSettlesRepetitionAndTypes() throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("r.xsd"),
            """
            <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
              <element name="n" type="decimal" maxOccurs="unbounded"/><element name="due" type="date"/>
              <element name="unused" type="string" minOccurs="0"/></sequence></complexType></element></schema>\
            """);
    settings.put("xml.schema", schema.toString());

    load(records.file("a.xml", "<r><n>01.50</n><due>2026-01-02</due></r>"));

    assertThat(columns("t")).containsExactly("due");
    assertThat(rows("SELECT n.*, due FROM t_n n, t").get(0)).endsWith("|1.50|2026-01-02");
  }

  @Test
  void replacedAndUpsertedRowsTakeTheirPromotedChildrenAlong() {
    settings.putAll(
        Map.of(
            "on.changed.file",
            "replace",
            "insert.mode",
            "upsert",
            "pk.mode",
            "record_value",
            "pk.fields",
            "code"));

    load(
        records.file("a.json", 1, "{\"code\": \"a\", \"i\": {\"n\": 1}}"),
        records.file("b.json", 1, "{\"code\": \"b\", \"i\": [{\"n\": 2}]}"));
    load(
        records.file("a.json", 2, "{\"code\": \"c\", \"i\": {\"n\": 3}}"),
        records.file("c.json", 2, "{\"code\": \"b\", \"i\": [{\"n\": 4}]}"));

    assertThat(rows("SELECT n FROM t_i ORDER BY n")).containsExactly("3", "4");
    assertThat(rows("SELECT code FROM t ORDER BY code")).containsExactly("b", "c");
  }

  @Test
  void anyOrderAndBatchingOfFilesByAnyNumberOfTasksGivesTheSameTables() {
    for (int round = 0;
        round < Integer.getInteger("blob2sql.rounds", engine == Engine.H2 ? 12 : 1);
        round++) {
      long seed =
          Long.getLong("blob2sql.seed", 1) * 1_000_003 + engine.name().hashCode() + round * 7_919L;
      Random random = new Random(seed);
      RandomDocuments documents = new RandomDocuments(random, random.nextBoolean());
      List<SinkRecord> files = new ArrayList<>();
      IntStream.range(0, 6).forEach(n -> files.add(records.file("f" + n, documents.next("f" + n))));

      StoredValues first = loadInto("a" + round, List.of(files), 1);
      Collections.shuffle(files, random);
      StoredValues second =
          loadInto(
              "b" + round,
              List.of(files.subList(0, 1), files.subList(1, 4), files.subList(4, 6)),
              3);

      assertThat(second.cells()).as("seed %d", seed).isNotEmpty().isEqualTo(first.cells());
      assertThat(first.byPath())
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(documents.values());
    }
  }

  private StoredValues loadInto(String table, List<List<SinkRecord>> batches, int tasks) {
    settings.putAll(Map.of("table.name.format", table, "pipeline.name", table));
    ExecutorService threads = Executors.newFixedThreadPool(tasks);
    batches.stream()
        .map(batch -> CompletableFuture.runAsync(() -> load(batch), threads))
        .toList()
        .forEach(CompletableFuture::join);
    threads.shutdown();
    return new StoredValues(database, new SinkConfig(settings).login(), table);
  }

  @Test
  void everyWellFormedFileOfTheCorpusLoadsWithEachOfItsLeaves() throws IOException {
    assumeTrue(
        List.of(Engine.H2, Engine.POSTGRESQL, Engine.MYSQL).contains(engine),
        "To save time, one engine of each family loads the corpus.");
    Path corpus = Shared.path("corpus");
    Map<String, List<SinkRecord>> folders = new TreeMap<>();
    Map<String, Integer> leaves = new TreeMap<>();
    for (Map.Entry<String, JsonNode> file :
        new ObjectMapper()
            .readTree(corpus.resolve("expected.json").toFile())
            .get("files")
            .properties()) {
      String name = file.getKey();
      boolean wanted =
          engine == Engine.H2
              || Boolean.getBoolean("blob2sql.full")
              || name.matches("(camt053|jsontestsuite)/.*");
      if (wanted && file.getValue().has("leaves")) {
        folders
            .computeIfAbsent(
                name.substring(0, name.indexOf('/')).replace('-', '_'), _ -> new ArrayList<>())
            .addAll(records.chunks(name, 1, Files.readAllBytes(corpus.resolve(name)), 500_000));
        leaves.put(name, file.getValue().get("leaves").intValue());
      }
    }

    Map<String, String> stored = new HashMap<>();
    folders.forEach(
        (table, files) -> stored.putAll(loadInto(table, List.of(files), 1).textByFile()));

    for (List<String> rejected :
        database.query("SELECT path, error FROM blob2sql_files WHERE status <> 'loaded'")) {
      assertThat(engine == Engine.POSTGRESQL && rejected.get(1).contains("NUL"))
          .as(rejected.toString())
          .isTrue();
      leaves.remove(rejected.get(0));
    }
    assertThat(leaves).hasSizeGreaterThan(50);
    for (String name : leaves.keySet()) {
      assertThat(
              Leaves.missing(
                  Files.readAllBytes(corpus.resolve(name)), stored.getOrDefault(name, "")))
          .as(name)
          .isEmpty();
    }
  }
}
