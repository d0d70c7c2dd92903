package io.blob2sql.sink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.blob2sql.sink.load.Loader;
import io.blob2sql.testing.servers.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;

/** Users' own tables, raw copies, keys, lookups and {@code after.load.sql}. */
abstract class TablesContract extends SinkFixture {

  TablesContract(Engine engine) {
    super(engine);
  }

  @Test
  void anExistingTableTakesExactlyWhatFitsItsColumns() {
    engine.create(
        database,
        "mine",
        "id $identity, code varchar(3) NOT NULL, n smallint, amount decimal(5,2), seen $timestamp(0), note varchar(9) DEFAULT 'default' NOT NULL");
    settings.put(
        "mapping", "tables: {mine: {rows: /, columns: {CODE: c, n: n, amount: a, seen: s}}}");
    Map<String, String> bad =
        Map.of(
            "\"c\": \"abcd\"", "mine.CODE: The value \"abcd\"",
            "\"n\": 1", "NOT NULL",
            "\"c\": \"a\", \"n\": 40000", "mine.n: The value \"40000\"",
            "\"c\": \"a\", \"n\": \"7f\"", "\"7f\" is not a number",
            "\"c\": \"a\", \"a\": 1.005", "mine.amount: The value \"1.005\"",
            "\"c\": \"a\", \"s\": \"2026-01-02T03:04:05.5\"", "decimals of a second");
    List<SinkRecord> batch = new ArrayList<>();
    bad.keySet()
        .forEach(
            fields -> batch.add(records.file(fields.hashCode() + ".json", "{" + fields + "}")));
    batch.add(
        records.file(
            "good.json",
            "{\"c\": \"007\", \"n\": \"12\", \"a\": 1.5, \"s\": \"2026-01-02T03:04:05\"}"));

    load(batch);

    assertThat(rows("SELECT code, n, amount, note FROM mine WHERE seen = '2026-01-02 03:04:05'"))
        .containsExactly("007|12|1.50|default");
    assertThat(database.count("SELECT COUNT(*) FROM mine")).isOne();
    bad.forEach(
        (fields, message) -> assertThat(error(fields.hashCode() + ".json")).contains(message));
  }

  @Test
  void aUsersTableIsNeverAltered() {
    engine.create(database, "payment", "ref varchar(9), amuont decimal(9,2)");

    assertThatThrownBy(this::load)
        .hasMessageContaining("no column amount")
        .hasMessageContaining("only tables that it created");

    database.execute("DROP TABLE payment");
    engine.create(
        database, "payment", "ref varchar(9), amount decimal(9,2), owner varchar(9) NOT NULL");
    assertThatThrownBy(this::load).hasMessageContaining("NOT NULL and has no default");
  }

  @Test
  void autoCreateAndAutoEvolveCanBeOff() {
    settings.put("auto.create", "false");
    assertThatThrownBy(this::load).hasMessageContaining("auto.create is off");
    settings.put("auto.create", "true");
    load();
    settings.put("auto.evolve", "false");
    settings.put("mapping", PAYMENTS + "      more: more\n");
    assertThatThrownBy(this::load).hasMessageContaining("auto.evolve is off");
  }

  @Test
  void aConstraintRejectsOnlyTheFileThatBreaksIt() {
    engine.assumeConstraints();
    engine.create(
        database, "payment", "ref varchar(9) PRIMARY KEY, amount decimal(9,2) CHECK (amount > 0)");

    load(
        records.file("a.json", payment("a", "1")),
        records.file("again.json", payment("x", "1") + payment("a", "2")),
        records.file("b.json", payment("b", "1")),
        records.file("negative.json", payment("y", "1") + payment("z", "-1")),
        records.file("c.json", payment("c", "1")));

    assertThat(rows("SELECT ref FROM payment ORDER BY ref")).containsExactly("a", "b", "c");
    assertThat(
            rows(
                "SELECT path FROM blob2sql_files WHERE error LIKE 'The database refused%' ORDER BY id"))
        .containsExactly("again.json", "negative.json");
  }

  @Test
  void manyRefusedFilesAreEachFoundAmongTheirNeighbours() {
    engine.assumeConstraints();
    engine.create(database, "payment", "ref varchar(9), amount decimal(9,2) CHECK (amount > 0)");
    List<Integer> bad = List.of(0, 1, 2, 9, 20, 21, 38, 39);

    load(
        IntStream.range(0, 40)
            .mapToObj(n -> records.file(n + ".json", payment("" + n, bad.contains(n) ? "-1" : "1")))
            .toArray(SinkRecord[]::new));

    assertThat(rows("SELECT path FROM blob2sql_files WHERE status = 'rejected' ORDER BY id"))
        .isEqualTo(bad.stream().map(n -> n + ".json").toList());
    assertThat(rows("SELECT ref FROM payment")).hasSize(32).doesNotHaveDuplicates();
  }

  @Test
  void aForeignKeyHoldsThoughChildrenAreFinishedFirst() {
    engine.assumeConstraints();
    engine.create(database, "head", "code varchar(9) PRIMARY KEY");
    engine.create(
        database,
        "detail",
        "code varchar(9), body $text, FOREIGN KEY (code) REFERENCES head (code)");
    settings.put(
        "mapping",
        "tables: {head: {rows: /h, columns: {code: '@c'}}, detail: {rows: /h/d, columns: {code: '../@c', body: .}}}");

    load(
        records.file(
            "a.xml", "<h c='1'>" + ("<d>" + "x".repeat(10_000) + "</d>").repeat(800) + "</h>"));

    assertThat(database.count("SELECT COUNT(*) FROM detail")).isEqualTo(800);
  }

  @Test
  void anUpsertKeepsTheNewestRowWithItsChildren() {
    settings.put(
        "mapping",
        """
        tables:
          account: {rows: /, key: [code], columns: {code: code, title: title}}
          card: {rows: /cards, columns: {title: title}}
          tag: {rows: /cards/tags, columns: {title: .}}
        """);
    String account =
        "{\"code\": \"%s\", \"title\": \"%2$s\", \"cards\": [{\"title\": \"%2$s\", \"tags\": [\"%2$s\"]}]}\n";

    load(
        records.file(
            "a.json",
            2,
            account.formatted("a", "a1")
                + account.formatted("A", "upper")
                + account.formatted("a", "a2")
                + account.formatted("b", "b1")));
    load(
        records.file("newer.json", 4, account.formatted("b", "b3")),
        records.file("between.json", 3, account.formatted("b", "b2")),
        records.file("older.json", 1, account.formatted("a", "a0") + account.formatted("c", "c0")),
        records.file("keyless.json", 5, "{\"title\": \"x\"}"));

    for (String table : List.of("account", "card", "tag")) {
      assertThat(rows("SELECT title FROM " + table))
          .containsExactlyInAnyOrder("a2", "upper", "b3", "c0");
    }
    assertThat(rows("SELECT path, merged_rows FROM blob2sql_files WHERE merged_rows > 0"))
        .containsExactly("a.json|1");
    assertThat(error("keyless.json")).contains("account.code", "key cannot be NULL");
  }

  @Test
  void tasksThatUpsertTheSameKeysAtOnceLeaveTheNewestRowsWithTheirChildren() {
    settings.put(
        "mapping",
        """
        tables:
          account: {rows: /, key: [code], columns: {code: code, title: title}}
          card: {rows: /cards, columns: {title: .}}
        """);
    List<List<List<SinkRecord>>> tasks =
        List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int version = 1; version <= 18; version++) {
      StringBuilder accounts = new StringBuilder();
      for (int code = 0; code < 50; code++) {
        accounts.append(
            "{\"code\": %d, \"title\": %d, \"cards\": [%2$d, %2$d]}\n".formatted(code, version));
      }
      tasks
          .get(version % 3)
          .add(List.of(records.file(version + ".json", version, accounts.toString())));
    }

    inParallel(tasks);

    assertThat(rows("SELECT title FROM account")).hasSize(50).containsOnly("18");
    assertThat(rows("SELECT title FROM card")).hasSize(100).containsOnly("18");
  }

  @Test
  void anUpsertMatchesOnItsKeyAlone() {
    engine.assumeConstraints();
    engine.create(
        database,
        "payment",
        "id $identity, ref varchar(9), amount decimal(9,2) UNIQUE, note varchar(9)");
    database.execute("INSERT INTO payment (ref, amount, note) VALUES ('a', 1, 'kept')");
    settings.putAll(Map.of("insert.mode", "upsert", "pk.mode", "record_value", "pk.fields", "ref"));

    load(
        records.file("a.json", payment("a", "2") + payment("b", "3")),
        records.file("clash.json", payment("c", "2")));

    assertThat(rows("SELECT ref, amount, note FROM payment ORDER BY id"))
        .containsExactly("a|2.00|kept", "b|3.00|null");
    assertThat(ledger()).containsExactly("a.json|v1|loaded", "clash.json|v1|rejected");
  }

  @Test
  void aLookupNeedsExactlyOneMatchAndSeesNewRows() {
    engine.create(database, "channel", "id int, name varchar(20)");
    List.of("7, 'general'", "8, 'twice'", "9, 'twice'")
        .forEach(row -> database.execute("INSERT INTO channel VALUES (" + row + ")"));
    settings.put(
        "mapping",
        PAYMENTS
            + "      channel_id: {file: channel, lookup: {table: channel, match: name, take: id}}\n");
    SinkRecord later = records.file("later/a.json", payment("c", "1"));

    try (Loader loader = loader()) {
      loader.load(
          List.of(
              records.file("general/a.json", payment("a", "1")),
              records.file("twice/a.json", payment("b", "1")),
              later));
      assertThat(error("later/a.json")).contains("\"later\" matches no rows of channel");
      database.execute("INSERT INTO channel VALUES (10, 'later')");
      loader.load(List.of(later));
    }

    assertThat(rows("SELECT ref, channel_id + 0 FROM payment ORDER BY ref"))
        .containsExactly("a|7", "c|10");
    assertThat(error("twice/a.json")).contains("matches 2 rows");
  }

  @Test
  void rawCopiesHoldEachFileOrLineAsItIs() {
    engine.create(database, "as_xml", "XML_DATA $xml");
    engine.create(database, "as_bytes", "content $binary");
    settings.put(
        "mapping",
        """
        tables:
          as_text: {files: "*.xml", raw: body, columns: {name: {file: name}}}
          as_xml: {files: "*.xml", raw: xml_data}
          as_bytes: {files: "*.xml", raw: content}
          as_lines: {files: "*.jsonl", raw: {column: body, rows: line}}
        """);
    String xml = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<a>é\t\\N</a>";

    load(
        records.chunks("a.xml", 1, xml.getBytes(ISO_8859_1), 100).get(0),
        records.file("b.jsonl", "\uFEFF{\"a\": \"😀\\n\"}\r\n\r\n[2]"),
        records.file("cut.xml", "<a>"),
        records.file("other.txt", "{}"));

    assertThat(rows("SELECT name, body FROM as_text")).containsExactly("a.xml|" + xml);
    assertThat(database.scalar("SELECT XML_DATA FROM as_xml")).contains("<a>é\t\\N</a>");
    assertThat(
            database.count(
                "SELECT "
                    + (engine.isTransactSql() ? "DATALENGTH" : "OCTET_LENGTH")
                    + "(content) FROM as_bytes"))
        .isEqualTo(xml.length());
    assertThat(rows("SELECT _row, body FROM as_lines ORDER BY _row"))
        .containsExactly("1|{\"a\": \"😀\\n\"}", "3|[2]");
    assertThat(rows("SELECT path FROM blob2sql_files WHERE status = 'rejected' ORDER BY id"))
        .containsExactly("cut.xml", "other.txt");
  }

  @Test
  void aLargeRawCopyIsStreamedOrRejectedByName() {
    settings.putAll(Map.of("mapping", "none", "raw.table", "copies"));
    String large = "[" + "\"é\\\\😀\",\n".repeat(300_000) + "1]";
    List<SinkRecord> chunks = records.chunks("large.json", 1, large.getBytes(UTF_8), 500_000);

    load(chunks.subList(0, 2));
    load(chunks.subList(2, chunks.size()));
    assertThat(large.equals(database.scalar("SELECT document FROM copies"))).isTrue();

    engine.create(database, "narrow", "document varchar(100)");
    settings.put("raw.table", "narrow");
    load(records.file("wide.json", large));
    assertThat(error("wide.json")).contains("narrow.document", "characters");
  }

  @Test
  void afterLoadSqlRunsForEachFileInsideItsTransaction() {
    engine.assumeConstraints();
    engine.create(
        database,
        "audit",
        "path varchar(20), total decimal(9,2) CHECK (total < 100), seen int, body $text");
    settings.put(
        "after.load.sql",
        "INSERT INTO audit (path, total, seen, body) VALUES (:path, (SELECT SUM(amount) FROM payment WHERE _file_id = :file_id),"
            + " (SELECT COUNT(*) FROM payment WHERE ref <> ':path'), :document)");

    load(
        records.file("a'.json", payment("a", "1")),
        records.file("big.json", payment("b", "100")),
        records.file("c.json", payment("c", "3")));

    assertThat(rows("SELECT * FROM audit ORDER BY seen"))
        .containsExactly(
            "a'.json|1.00|1|" + payment("a", "1"), "c.json|3.00|2|" + payment("c", "3"));
    assertThat(payments()).containsExactly("a|1.00", "c|3.00");
    assertThat(error("big.json")).contains("after.load.sql");
  }

  @Test
  void aMistakeInAfterLoadSqlRejectsNothing() {
    settings.put("after.load.sql", "INSERT INTO missing VALUES (:file_id)");

    assertThatThrownBy(() -> load(records.file("a.json", payment("a", "1"))))
        .hasMessageContaining("after.load.sql");

    assertThat(ledger()).isEmpty();
    assertThat(payments()).isEmpty();
  }

  @Test
  void anAccountThatCanCreateNothingWorksWithThePrintedDdl() throws Exception {
    assumeTrue(
        !engine.isTransactSql(), "The tests do not create logins on a server that is not theirs.");
    settings.put("mapping", PAYMENTS + "    key: ref\n");
    runDdlScript();
    String user = "u" + System.nanoTime();
    boolean mySql = engine.isMySql();
    String grantee = mySql ? user + "@localhost" : user;
    database.execute(
        "CREATE USER "
            + grantee
            + (mySql ? " IDENTIFIED BY" : " PASSWORD")
            + " 'limited-password'");
    String scope =
        mySql ? "*" : engine == Engine.H2 ? "SCHEMA PUBLIC" : "ALL TABLES IN SCHEMA public";
    database.execute("GRANT SELECT, INSERT, UPDATE, DELETE ON " + scope + " TO " + grantee);
    settings.putAll(Map.of("connection.user", user, "connection.password", "limited-password"));

    load(records.file("a.json", payment("a", "1")), records.file("b.json", payment("a", "2")));
    assertThat(payments()).containsExactly("a|2.00");

    database.execute("REVOKE INSERT ON " + scope + " FROM " + grantee);
    assertThatThrownBy(() -> load(records.file("c.json", payment("c", "1"))))
        .isInstanceOf(ConnectException.class)
        .hasMessageNotContaining("limited-password");
    assertThat(ledger()).hasSize(2);
  }
}
