package io.blob2sql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.load.Loader;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.testing.servers.Engine;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;

/** A file's rows and its ledger row commit together, once. */
abstract class FilesContract extends SinkFixture {

  FilesContract(Engine engine) {
    super(engine);
  }

  @Test
  void childrenAreLinkedToParentsAndAReplayAddsNothing() {
    settings.put(
        "mapping",
        """
        tables:
          batch: {rows: /d/b, columns: {code: "@id"}}
          item: {rows: /d/b/i, columns: {title: .}}
        """);
    SinkRecord file =
        records.file(
            "a.xml", "<d><b id='007'><i>x</i><i>x</i></b><b id='8'/><b id='9'><i>z</i></b></d>");

    load(file, file);
    load(file);

    assertThat(
            rows(
                "SELECT b.code, i._index, i.title FROM batch b LEFT JOIN item i ON i._file_id = b._file_id AND i._parent_row = b._row ORDER BY b._row, i._row"))
        .containsExactly("007|1|x", "007|2|x", "8|null|null", "9|1|z");
    assertThat(rows("SELECT pipeline, status, row_count, row_counts FROM blob2sql_files"))
        .containsExactly("test|loaded|6|{\"batch\":3,\"item\":3}");
  }

  @Test
  void everyTypeIsStoredExactly() throws Exception {
    settings.put(
        "mapping",
        """
        tables:
          typed:
            rows: /
            columns:
              t: t
              n: {path: n, type: text(3)}
              i: {path: i, type: int}
              l: {path: l, type: bigint}
              d: {path: d, type: "decimal(30,4)"}
              s: {path: s, type: "decimal(5,3)"}
              f: {path: f, type: double}
              b: {path: b, type: boolean}
              dt: {path: dt, type: date}
              tm: {path: tm, type: time}
              ts: {path: ts, type: timestamp}
              tz: {path: tz, type: timestamptz}
              u: {path: u, type: uuid}
              bin: {path: bin, type: binary}
              j: {path: j, type: json}
              "odd \\"`]'; name": t
        """);
    load(
        records.file(
            "a.json",
            """
            {"t": "tab\\t \\\\N \\\\ 'q' \\"d\\" \\r\\n é 株 😀", "n": "007", "i": -2147483648, "l": 9223372036854775807,
             "d": 9007199254740993.01, "s": -0.05, "f": 0.1, "b": true, "dt": "1500-02-28", "tm": "23:59:00",
             "ts": "2026-03-29T02:30:00.123456", "tz": "2026-01-02T03:04:00+05:30",
             "u": "0f8fad5b-d9cb-469f-a165-70867728950e", "bin": "AFwJCv8=", "j": [9007199254740993.01]}
            {"t": ""}\
            """));

    assertThat(rows("SELECT t, n, i, l, d, f, dt, j FROM typed ORDER BY _row"))
        .containsExactly(
            "tab\t \\N \\ 'q' \"d\" \r\n é 株 😀|007|-2147483648|9223372036854775807|9007199254740993.0100|0.1|1500-02-28|[9007199254740993.01]",
            "|null|null|null|null|null|null|null");
    try (Database open = Database.open(new SinkConfig(settings).login());
        Statement statement = open.connection().createStatement();
        ResultSet row =
            statement.executeQuery("SELECT s, b, tm, ts, tz, u, bin FROM typed WHERE _row = 1")) {
      row.next();
      assertThat(row.getBigDecimal(1)).isEqualByComparingTo("-0.05");
      assertThat(row.getBoolean(2)).isTrue();
      assertThat(row.getString(3)).startsWith("23:59:00");
      assertThat(row.getString(4)).startsWith("2026-03-29 02:30:00.123456");
      assertThat(open.dialect().instant(row, 5)).isEqualTo("2026-01-01T21:34:00Z");
      assertThat(row.getString(6)).isEqualToIgnoringCase("0f8fad5b-d9cb-469f-a165-70867728950e");
      assertThat(row.getBytes(7)).containsExactly(0, '\\', '\t', '\n', 0xFF);
    }
  }

  @Test
  void aBadFileIsRejectedWholeAndLoadsOnceTheMappingIsFixed() {
    load(
        records.file("a.json", payment("a", "1")),
        records.file("b.json", payment("b", "2") + payment("c", "2.125")),
        records.file("empty.json", ""),
        records.file("none.json", "[]"),
        records.file("nul.json", payment("\\u0000", "4")));

    boolean storesNul = engine != Engine.POSTGRESQL;
    assertThat(ledger())
        .containsExactly(
            "a.json|v1|loaded",
            "b.json|v1|rejected",
            "empty.json|v1|rejected",
            "none.json|v1|loaded",
            "nul.json|v1|" + (storesNul ? "loaded" : "rejected"));
    assertThat(payments()).isEqualTo(storesNul ? List.of("a|1.00", "\0|4.00") : List.of("a|1.00"));
    assertThat(error("b.json")).contains("payment.amount", "2.125", "line 2", "/amount");
    assertThat(deadLetters).anyMatch(cause -> cause.contains("b.json"));

    settings.put("mapping", PAYMENTS.replace("amount: {", "exact: {").replace("9,2", "9,3"));
    try (Loader loader = loader()) {
      assertThat(loader.retry(entry -> entry.file().path().equals("b.json"))).isEmpty();
    }

    assertThat(rows("SELECT ref, exact FROM payment WHERE exact > 0 ORDER BY _row"))
        .containsExactly("b|2.000", "c|2.125");
    assertThat(error("b.json")).isNull();
    assertThat(parts()).isEqualTo(storesNul ? 1 : 2);
  }

  @Test
  void aLargeFileThatFailsAtItsEndLeavesNoRowsAndSparesItsNeighbours() {
    String large = payment("x".repeat(3_000), "1").repeat(3_000) + payment("last", "0.001");

    load(
        records.file("a.json", payment("a", "1")),
        records.file("large.json", large),
        records.file("c.json", payment("c", "3")));

    assertThat(payments()).containsExactly("a|1.00", "c|3.00");
    assertThat(error("large.json")).contains("line 3001");
  }

  @Test
  void failStopsAtTheBadFileAfterThoseBefore() {
    settings.put("behavior.on.error", "fail");

    assertThatThrownBy(() ->
            load(
                records.file("a.json", payment("a", "1")),
                records.file("b.json", "{"),
                records.file("c.json", payment("c", "1"))))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("b.json");

    assertThat(ledger()).containsExactly("a.json|v1|loaded");
  }

  @Test
  void chunksLoadInAnyOrderAcrossRestarts() {
    List<SinkRecord> chunks =
        records.chunks("a.json", 1, (payment("é", "1") + payment("b", "2")).getBytes(UTF_8), 10);

    load(chunks.subList(3, chunks.size()));
    load(chunks.get(0), chunks.get(3));
    assertThat(ledger()).containsExactly("a.json|v1|receiving");
    try (Loader loader = loader()) {
      loader.sweep(Instant.MAX, Instant.MAX);
    }
    assertThat(error("a.json")).contains("never arrived", "compacted");
    load(chunks.subList(0, 3));
    load(chunks.subList(0, 2));

    assertThat(payments()).containsExactly("é|1.00", "b|2.00");
    assertThat(ledger()).containsExactly("a.json|v1|loaded");
    assertThat(parts()).isZero();
  }

  @Test
  void bytesThatArriveAlteredAreNeverLoaded() {
    String content = payment("a", "1");
    SinkRecord whole = records.file("a.json", content);
    List<SinkRecord> chunks = records.chunks("b.json", 1, payment("b", "1").getBytes(UTF_8), 12);

    load(
        Records.withValue(whole, null, payment("a", "7")),
        Records.withValue(chunks.get(0), null, "{\"ref\": \"x\","));
    load(chunks.subList(1, chunks.size()));
    load(
        Records.withValue(
            records.file("c.json", content), null, Map.of("ref", "a", "amount", 1.0)));

    assertThat(payments()).isEmpty();
    assertThat(rows("SELECT error FROM blob2sql_files"))
        .hasSize(3)
        .allMatch(error -> error.contains("altered"));

    load(
        Records.withValue(
            whole, null, Base64.getEncoder().encodeToString(content.getBytes(UTF_8))));
    load(chunks);
    assertThat(payments()).containsExactly("a|1.00", "b|1.00");
  }

  @Test
  void theChunksOfAFileThatIsGoneAreDroppedEachTimeTheyCome() {
    List<SinkRecord> begun =
        new ArrayList<>(
            records.chunks("a.json", 1, payment("a", "1").getBytes(UTF_8), 8).subList(0, 2));
    SourceFile file = EnvelopeHeaders.read(begun.get(0).headers()).file();
    SinkRecord notice =
        records.of(new Envelope.Notice(file, "It was deleted.", "a.json"), null, null);
    load(begun);
    assertThat(parts()).isEqualTo(2);
    load(notice);
    assertThat(parts()).isZero();

    begun.add(notice);
    load(begun);

    assertThat(parts()).isZero();
    assertThat(ledger()).containsExactly("a.json|v1|rejected");
    assertThat(error("a.json")).isEqualTo("It was deleted.");
  }

  @Test
  void theChunksOfAnOvertakenVersionDoNotStay() {
    List<SinkRecord> batch =
        new ArrayList<>(
            records.chunks("a.json", 1, payment("a", "1").getBytes(UTF_8), 8).subList(0, 2));
    batch.add(records.file("a.json", 2, payment("b", "2")));
    load(batch);
    assertThat(parts()).isZero();

    load(batch);
    try (Loader loader = loader()) {
      Instant later = Instant.now().plusSeconds(60);
      loader.sweep(later, later);
    }

    assertThat(parts()).isZero();
    assertThat(ledger()).containsExactly("a.json|v1|rejected", "a.json|v2|loaded");
    assertThat(payments()).containsExactly("b|2.00");
  }

  @Test
  void aNoticeIsARejectionUntilTheFileComes() {
    SinkRecord file = records.file("a.json", payment("a", "1"));
    SinkRecord notice =
        records.of(
            new Envelope.Notice(EnvelopeHeaders.read(file.headers()).file(), "It is archived."),
            null,
            null);

    load(notice);
    assertThat(error("a.json")).isEqualTo("It is archived.");
    load(file, notice);

    assertThat(ledger()).containsExactly("a.json|v1|loaded");
  }

  @Test
  void tasksThatRaceForTheSameFilesLoadEachOnce() {
    List<SinkRecord> files =
        IntStream.range(0, 60)
            .mapToObj(n -> records.file(n + ".json", payment("p" + n, "1")))
            .toList();
    inParallel(
        Collections.nCopies(
            3, IntStream.range(0, 12).mapToObj(n -> files.subList(5 * n, 5 * n + 5)).toList()));

    assertThat(rows("SELECT COUNT(*), COUNT(DISTINCT ref) FROM payment")).containsExactly("60|60");
    assertThat(ledger()).hasSize(60);
  }

  @Test
  void aRenamedConnectorMustSayWhichPipelineItIs() {
    SinkRecord file = records.file("a.json", payment("a", "1"));
    load(file);
    settings.put("name", "renamed");

    assertThatThrownBy(() -> load(file)).hasMessageContaining("pipeline.name");
    settings.put("pipeline.name", "test");
    load(file);

    assertThat(payments()).hasSize(1);
  }

  @Test
  void anInstantAtTheEndOfTimeIsKeptOrRejected() {
    settings.put(
        "mapping", "tables: {ends: {rows: /, columns: {until: {path: ., type: timestamptz}}}}");

    load(records.file("a.json", "\"9999-12-31T23:59:59-05:00\""));

    assertThat(ledger()).containsExactly("a.json|v1|" + (engine.isMySql() ? "rejected" : "loaded"));
    assertThat(database.count("SELECT COUNT(*) FROM ends WHERE until < '9999-12-31'")).isZero();
  }
}
