package io.blob2sql.sink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.Ports;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;

/** Files that trouble other loaders, each into mapped tables and into automatic ones. */
abstract class OrdinaryFilesContract extends SinkFixture {
  private static final String MAPPED = "mapped";
  private static final String AUTOMATIC = "automatic";
  private static final String DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>";

  private final List<SinkRecord> files = new ArrayList<>();

  OrdinaryFilesContract(Engine engine) {
    super(engine);
  }

  private void xml(String name, String content) {
    files.add(records.file(name + ".xml", "<d>" + content + "</d>"));
  }

  /** The members have single quotes for double ones. */
  private void json(String name, String members) {
    files.add(records.file(name + ".json", "{\"d\": {" + members.replace('\'', '"') + "}}"));
  }

  private void file(String name, byte[] bytes) {
    files.addAll(records.chunks(name, 1, bytes, Integer.MAX_VALUE));
  }

  /**
   * Fills {@code m} with these columns and {@code m_i}, and then automatic tables under {@code t}.
   */
  private void loadBothWays(String columns) {
    settings.put("pipeline.name", MAPPED);
    settings.put(
        "mapping",
        "tables: {m: {rows: /d, columns: {%s}}, m_i: {rows: /d/i, columns: {title: .}}}"
            .formatted(columns));
    load(files);
    settings.remove("mapping");
    settings.putAll(Map.of("pipeline.name", AUTOMATIC, "table.name.format", "t"));
    load(files);
  }

  private static void inLosAngeles(Runnable worker) {
    TimeZone own = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      worker.run();
    } finally {
      TimeZone.setDefault(own);
    }
  }

  /** Each row after the name of its file. */
  private List<String> byFile(String columns, String table) {
    return rows(
        "SELECT f.path, %s FROM %s x JOIN blob2sql_files f ON f.id = x._file_id ORDER BY f.id, x._row"
            .formatted(columns, table));
  }

  private Map<String, String> errors(String pipeline) {
    Map<String, String> errors = new TreeMap<>();
    database
        .query(
            "SELECT path, error FROM blob2sql_files WHERE status <> 'loaded' AND pipeline = '"
                + pipeline
                + "'")
        .forEach(row -> errors.put(row.get(0), row.get(1)));
    return errors;
  }

  private void assertRejected(String pipeline, Map<String, String> causes) {
    Map<String, String> errors = errors(pipeline);
    assertThat(errors).containsOnlyKeys(causes.keySet());
    causes.forEach((path, cause) -> assertThat(errors.get(path)).as(path).contains(cause));
  }

  @Test
  void oneManyOrNoneAreTheSameAndEqualRowsStayApart() {
    xml("one", "<note>a</note><i>x</i>");
    xml("two", "<note unit='kg'>b</note><i>x</i><i>x</i>");
    xml("none", "<note>c</note>");

    loadBothWays("note: note, note_unit: note/@unit");

    for (String table : List.of("m", "t")) {
      assertThat(byFile("note, note_unit", table))
          .containsExactly("one.xml|a|null", "two.xml|b|kg", "none.xml|c|null");
      assertThat(byFile("_index", table + "_i"))
          .containsExactly("one.xml|1", "two.xml|1", "two.xml|2");
    }
  }

  @Test
  void soAreTheyInJsonWhereAKeyMayRepeatOrResembleAnother() {
    json("bare", "'note': 'a', 'i': 'x'");
    json("one", "'note': 'b', 'i': ['x']");
    json("two", "'note': 'c', 'i': ['x', 'x']");
    json("none", "'note': 'd', 'i': []");
    json("again", "'note': 'e', 'i': 'x', 'i': 'y'");
    json("twice", "'once': 'v0', 'once': 'v0'");
    json("alike", "'Id': 'v1', 'ID': 'v2', 'a.b': 'v3', 'a_b': 'v4', 'a': {'b': 'v5'}");

    loadBothWays("d_note: note, once: once, c1: Id, c2: ID, c3: '\"a.b\"', c4: a_b, c5: a/b");

    for (String table : List.of("m", "t")) {
      assertThat(byFile("d_note", table))
          .startsWith("bare.json|a", "one.json|b", "two.json|c", "none.json|d", "again.json|e");
      assertThat(byFile("_index", table + "_i"))
          .containsExactly(
              "bare.json|1",
              "one.json|1",
              "two.json|1",
              "two.json|2",
              "again.json|1",
              "again.json|2");
      assertThat(database.query("SELECT * FROM " + table).stream().flatMap(List::stream))
          .containsOnlyOnce("v1", "v2", "v3", "v4", "v5");
    }
    assertThat(byFile("c1, c2, c3, c4, c5", "m")).endsWith("alike.json|v1|v2|v3|v4|v5");
    assertRejected(MAPPED, Map.of("twice.json", "m.once"));
    assertThat(byFile("_index", "t_once")).containsExactly("twice.json|1", "twice.json|2");
  }

  @Test
  void aValueIsStoredExactlyOrItsFileIsRejectedInAnyTimeZone() throws SQLException {
    // Clocks in Los Angeles skip 02:30 on that day.
    xml(
        "good",
        "<code>00420</code><seen>2026-03-08T02:30:00+05:30</seen><wall>2026-03-08T02:30:00</wall><due>2026-03-08</due>");
    json("exact", "'big': 9007199254740993.01");
    xml("german", "<amount>1.234,50</amount>");
    xml("hex", "<amount>7f</amount>");
    xml("third", "<amount>1.005</amount>");
    xml("april", "<due>2026-04-31</due>");
    xml("offset", "<wall>2026-03-08T02:30:00+05:30</wall>");
    settings.put("detect.data.types", "true");

    inLosAngeles(() ->
        loadBothWays(
            "code: code, big: {path: big, type: 'decimal(20,2)'}, amount: {path: amount, type: 'decimal(10,2)'},"
                + " due: {path: due, type: date}, seen: {path: seen, type: timestamptz}, wall: {path: wall, type: timestamp}"));

    assertThat(byFile("code, big, due", "m"))
        .containsExactly(
            "good.xml|00420|null|2026-03-08", "exact.json|null|9007199254740993.01|null");
    try (Database open = Database.open(new SinkConfig(settings).login())) {
      assertThat(
              open.query(
                  "SELECT seen FROM m WHERE wall = '2026-03-08 02:30:00'",
                  row -> open.dialect().instant(row, 1).toString()))
          .containsExactly("2026-03-07T21:00:00Z");
    }
    assertRejected(
        MAPPED,
        Map.of(
            "german.xml", "\"1.234,50\" is not a number",
            "hex.xml", "\"7f\" is not a number",
            "third.xml", "\"1.005\" has more decimals",
            "april.xml", "\"2026-04-31\"",
            "offset.xml", "has an offset"));
    assertThat(errors(AUTOMATIC)).isEmpty();
    assertThat(database.query("SELECT * FROM t").stream().flatMap(List::stream))
        .contains(
            "00420",
            "9007199254740993.01",
            "1.234,50",
            "7f",
            "1.005",
            "2026-04-31",
            "2026-03-08T02:30:00+05:30",
            "2026-03-08T02:30:00");
  }

  @Test
  void aTablesOwnClockIsInUtcInAnyTimeZoneAndOnAnyHostOfTheUrl() {
    assumeTrue(!engine.isTransactSql(), "SQL Server's sessions have no time zone.");
    engine.create(
        database,
        "payment",
        "ref varchar(9), amount decimal(9,2), seen $timestamp DEFAULT CURRENT_TIMESTAMP");
    if (engine.isMySql()) {
      settings.put(
          "connection.url",
          database
              .url()
              .replace("//", "sequential://" + Ports.LOOPBACK + ":" + Ports.free() + ","));
    }

    inLosAngeles(() -> load(records.file("a.json", payment("a", "1"))));

    assertThat(LocalDateTime.parse(database.scalar("SELECT seen FROM payment").replace(' ', 'T')))
        .isCloseTo(LocalDateTime.now(ZoneOffset.UTC), within(1, ChronoUnit.HOURS));
  }

  @Test
  void aValueIsNotCutByAServerThatKeepsItsWarningsToItself() {
    assumeTrue(engine.isMySql(), "Only MySQL cuts a value and carries on.");
    engine.create(database, "payment", "ref tinytext, amount decimal(9,2)");
    settings.put("connection.url", database.url() + "?sessionVariables=max_error_count=0");

    load(
        records.file("a.json", payment("a", "1")),
        records.file("long.json", payment("é".repeat(200), "1")));

    assertThat(ledger()).containsExactly("a.json|v1|loaded", "long.json|v1|rejected");
  }

  @Test
  void aDamagedOrForeignFileIsRejectedAndItsNeighboursLoad() {
    String note = "<d><note>é</note></d>";
    file("empty.xml", new byte[0]);
    file("cut.xml", "<d><note>a</note><i>x</i>".getBytes(UTF_8));
    file("cut.json", "{\"d\": {\"note\": \"a\"}}\n{\"d\": {\"no".getBytes(UTF_8));
    file("table.csv", "1,2\n3,4\n".getBytes(UTF_8));
    file("picture.png", "\u0089PNG\r\n\032\n\0\0\0\rIHDR".getBytes(ISO_8859_1));
    file("latin.xml", (DECLARATION + note).getBytes(ISO_8859_1));
    file("latin.json", "{\"d\": {\"note\": \"é\"}}".getBytes(ISO_8859_1));
    file("trailing.xml", (note + "junk").getBytes(UTF_8));
    file("joined.xml", (DECLARATION + note + "\r\n").repeat(2).getBytes(UTF_8));
    file("marked.xml", ("\uFEFF" + DECLARATION + note).repeat(2).getBytes(UTF_8));
    file("marked.json", "\uFEFF{\"d\": {}}\n".repeat(2).getBytes(UTF_8));
    file("bom.xml", ("\uFEFF" + DECLARATION + note).getBytes(UTF_8));
    file("wide.xml", note.getBytes(UTF_16));
    file("bom.json", "\uFEFF{\"d\": {\"note\": \"é\"}}".getBytes(UTF_8));

    loadBothWays("note: note");

    for (String pipeline : List.of(MAPPED, AUTOMATIC)) {
      assertRejected(
          pipeline,
          Map.of(
              "empty.xml",
              "empty",
              "cut.xml",
              "line 1",
              "cut.json",
              "line 2",
              "table.csv",
              "JSON",
              "picture.png",
              "line 1",
              "latin.xml",
              "UTF-8",
              "latin.json",
              "UTF-8",
              "trailing.xml",
              "line 1",
              "marked.xml",
              "BOM",
              "marked.json",
              "BOM"));
    }
    for (String table : List.of("m", "t")) {
      assertThat(database.query("SELECT * FROM " + table))
          .hasSize(5)
          .allMatch(row -> row.contains("é"));
    }
  }

  @Test
  void everyCharacterArrivesOrIsNamedAsOneThatCannotBeStored() {
    json(
        "escapes",
        "'note': 'a\\t\\\\N\\\\ \\u0027q\\u0027 \\'d\\' \\r\\n\\\\.\\n😀 \\ud83d\\ude00'");
    xml("escapes", "<note>a\t\\N\\ 'q' \"d\" &#13;\n\\.\n😀 &#x1F600;</note>");
    json("nul", "'note': 'a\\u0000b'");
    xml("nul", "<note>a&#0;b</note>");
    json("half", "'note': 'a\\ud83d'");
    json("low", "'note': '\\ude00b'");
    xml("half", "<note>a&#xD83D;</note>");
    json("keys", "'note': 'k', 'a\\n\\t\\\\b': 'v1', 'c😀': 'v2'");
    json("nul-key", "'note': 'k', 'a\\u0000': 'v4'");
    json("half-key", "'note': 'k', '\\ud83d': 'v3'");

    loadBothWays("note: note");

    boolean storesNul = engine != Engine.POSTGRESQL;
    Map<String, String> causes =
        new TreeMap<>(
            Map.of(
                "nul.xml",
                "line 1",
                "half.json",
                "surrogate",
                "low.json",
                "surrogate",
                "half.xml",
                "line 1",
                "half-key.json",
                "surrogate"));
    if (!storesNul) {
      causes.put("nul.json", "NUL");
    }
    assertRejected(MAPPED, causes);

    if (!storesNul) {
      causes.put("nul-key.json", "u0000");
    }
    assertRejected(AUTOMATIC, causes);
    for (String table : List.of("m", "t")) {
      List<String> cells =
          database.query("SELECT * FROM " + table).stream().flatMap(List::stream).toList();
      assertThat(cells).filteredOn("a\t\\N\\ 'q' \"d\" \r\n\\.\n😀 😀"::equals).hasSize(2);
      assertThat(cells.contains("a\0b")).isEqualTo(storesNul);
    }
    assertThat(database.query("SELECT * FROM t").toString()).contains("v1", "v2");
  }
}
