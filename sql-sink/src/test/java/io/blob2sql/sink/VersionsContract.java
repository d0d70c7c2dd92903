package io.blob2sql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.sink.load.Loader;
import io.blob2sql.testing.servers.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that change, come twice, or come out of order. */
abstract class VersionsContract extends SinkFixture {
  private static final String A = payment("a", "1");
  private static final String B = payment("b", "2");
  private static final String C = payment("c", "3");
  private static final String NEEDS_MORE =
      PAYMENTS + "      other: {path: other, required: true}\n";

  VersionsContract(Engine engine) {
    super(engine);
  }

  private List<String> current() {
    return rows(
        "SELECT ref FROM payment JOIN blob2sql_files f ON f.id = _file_id WHERE "
            + isTrue("is_current")
            + " ORDER BY ref");
  }

  @Test
  void newVersionsAreDuplicatesGrowthOrNewRowsBesideTheOld() {
    String first = payment("a", "1");

    load(
        records.file("f.json", 1, first),
        records.file("f.json", 2, first),
        records.file("f.json", 3, first + payment("b", "2")));
    assertThat(payments()).containsExactly("a|1.00", "b|2.00");
    load(
        records.file("f.json", 6, payment("new", "6")),
        records.file("f.json", 5, payment("late", "5")),
        records.file("f.json", 4, first));

    assertThat(ledger())
        .containsExactly(
            "f.json|v1|loaded",
            "f.json|v2|duplicate",
            "f.json|v3|loaded",
            "f.json|v6|loaded",
            "f.json|v5|loaded",
            "f.json|v4|duplicate");
    assertThat(payments()).hasSize(4);
    assertThat(current()).containsExactly("new");
  }

  @Test
  void replaceKeepsOnlyTheNewestGoodVersion() {
    settings.put("on.changed.file", "replace");
    load(
        records.file("f.json", 1, payment("a", "1")),
        records.file("f.json", 2, payment("a", "1") + payment("b", "2")),
        records.file("g.json", payment("g", "1")));

    load(records.file("f.json", 3, "{\"ref\": "));
    assertThat(payments()).hasSize(3);
    load(
        records.file("f.json", 5, payment("new", "5")),
        records.file("f.json", 4, payment("late", "4")));

    assertThat(payments()).containsExactly("g|1.00", "new|5.00");
    assertThat(ledger())
        .containsExactly(
            "f.json|v1|replaced",
            "f.json|v2|replaced",
            "g.json|v1|loaded",
            "f.json|v3|rejected",
            "f.json|v5|loaded",
            "f.json|v4|replaced");
  }

  @Test
  void theSameBytesUnderAnotherNameAreMarkedOrSkipped() {
    load(records.file("a.json", payment("a", "1")), records.file("b.json", payment("a", "1")));
    settings.put("on.duplicate.content", "skip");
    load(
        records.file("c.json", payment("a", "1")),
        records.file("d.json", payment("d", "1")),
        records.file("e.json", payment("d", "1")));

    assertThat(
            rows(
                "SELECT f.path, f.status, o.path FROM blob2sql_files f JOIN blob2sql_files o ON o.id = f.duplicate_of ORDER BY f.id"))
        .containsExactly(
            "b.json|loaded|a.json", "c.json|duplicate|a.json", "e.json|duplicate|d.json");
    assertThat(payments()).hasSize(3);
  }

  @Test
  void rowsThatASkippedDuplicateStandsOnAreNotReplaced() {
    settings.putAll(Map.of("on.changed.file", "replace", "on.duplicate.content", "skip"));
    load(
        records.file("latest.json", 1, payment("a", "1")),
        records.file("monday.json", 1, payment("a", "1")));

    load(
        records.file("latest.json", 2, payment("b", "2")),
        records.file("latest.json", 3, payment("c", "3")));

    assertThat(current()).containsExactlyInAnyOrder("a", "c");
  }

  @Test
  void aGrowingFileAddsEachRowAndEachRawByteOnce() {
    String first = payment("a", "1");
    SinkRecord rejected = records.file("f.json", 1, first);
    settings.put("mapping", PAYMENTS + "      other: {path: other, required: true}\n");
    load(rejected);
    settings.putAll(Map.of("mapping", PAYMENTS, "raw.table", "copies"));

    load(records.file("f.json", 2, first + payment("b", "2")), rejected);
    load(records.file("f.json", 3, first + payment("b", "2") + payment("c", "3")));

    assertThat(payments()).containsExactly("a|1.00", "b|2.00", "c|3.00");
    assertThat(rows("SELECT document FROM copies ORDER BY _file_id"))
        .containsExactly(first + payment("b", "2"), payment("c", "3"));
  }

  @Test
  void theChunksOfAVersionThatWasOverwrittenAreCleared() {
    load(records.chunks("a.json", 1, payment("old", "1").getBytes(UTF_8), 10).get(0));

    load(records.file("a.json", 2, payment("new", "2")));

    assertThat(ledger()).containsExactly("a.json|v1|rejected", "a.json|v2|loaded");
    assertThat(parts()).isZero();
  }

  @Test
  void aJsonArrayThatGainsItemsAddsOnlyThose() {
    settings.put("raw.table", "copies");
    String a = A.strip();
    String b = B.strip();
    load(
        records.file("tight.json", 1, "[" + a + "]"),
        records.file("tight.json", 2, "[" + a + "," + b + "]"),
        records.file("wide.json", 1, "\uFEFF[\r\n" + b + "\r\n]\r\n"),
        records.file("edited.json", 1, "[" + C + "]"),
        records.file("edited.json", 2, "[" + payment("c", "4") + "," + b + "]"));
    List<SinkRecord> wider =
        records.chunks(
            "wide.json", 2, ("\uFEFF[\r\n" + b + ",\r\n" + a + "\r\n]\r\n").getBytes(UTF_8), 20);
    load(wider.get(0));
    load(wider.subList(1, wider.size()));

    assertThat(
            rows(
                "SELECT path, version, row_count, document FROM blob2sql_files f JOIN copies ON f.id = _file_id WHERE grown_from > 0 ORDER BY id"))
        .containsExactly("tight.json|v2|2|[" + b + "]", "wide.json|v2|2|[\r\n" + a + "\r\n]\r\n");
    assertThat(current()).containsExactly("a", "a", "b", "b", "b", "c");
  }

  @Test
  void aSplitFileThatGrowsAddsOnlyItsNewRows() throws Exception {
    Map<String, List<String>> versions =
        Map.of(
            "lines.json", List.of(A + "\n" + B, A + "\n" + B + C),
            "array.json", List.of("[ " + A + ", " + B + "]", "[ " + A + ", " + B + ", " + C + "]"));
    for (Map.Entry<String, List<String>> file : versions.entrySet()) {
      List<SinkRecord> first = records.split(file.getKey(), 1, file.getValue().get(0), "/");
      load(first.get(0));
      load(first.get(1));
      load(records.split(file.getKey(), 2, file.getValue().get(1), "/"));
    }

    assertThat(current()).containsExactly("a", "a", "b", "b", "c", "c");
    assertThat(payments()).hasSize(6);
  }

  @Test
  void aHalfWrittenFileIsNeverTheLastWord() {
    settings.put("on.changed.file", "replace");
    String whole = A + B;
    load(
        records.file("cut.json", 1, ""),
        records.file("cut.json", 2, whole.substring(0, whole.length() - 5)),
        records.file("cut.json", 3, whole),
        // A copy gets its original's time only once it is finished.
        records.file("copied.json", 9, C),
        records.file("copied.json", 1, C + payment("d", "4")),
        records.file("copied.json", 2, C + payment("d", "4") + payment("e", "5")));
    try (Loader loader = loader()) {
      loader.retry(entry -> true);
    }

    assertThat(current()).containsExactly("a", "b", "c", "d", "e");
    assertThat(payments()).hasSize(5);
  }

  @Test
  void aVersionThatLoadsLateRepeatsNoRowsAndUndoesNoCorrection() {
    load(records.file("log.json", 1, A));
    settings.put("mapping", NEEDS_MORE);
    load(
        records.file("log.json", 2, A + B),
        records.file("fixed.json", 1, C + payment("wrong", "0")));
    settings.put("mapping", PAYMENTS);
    List<SinkRecord> altered =
        records.chunks("sent.json", 1, payment("s", "1").getBytes(UTF_8), 20);
    load(Records.withValue(altered.get(0), null, "x".repeat(20)), altered.get(1));

    load(
        records.file("log.json", 3, payment("new", "9")),
        records.file("fixed.json", 2, C),
        records.file("sent.json", 2, payment("s", "1") + payment("t", "1")));
    try (Loader loader = loader()) {
      loader.retry(entry -> true);
      altered.forEach(chunk -> loader.load(List.of(chunk)));
    }

    assertThat(current()).containsExactly("c", "new", "s", "t");
    assertThat(rows("SELECT ref FROM payment ORDER BY ref"))
        .containsExactly("a", "b", "c", "c", "new", "s", "t", "wrong");
  }

  @ParameterizedTest
  @CsvSource({"keep, load", "replace, load", "keep, skip", "replace, skip"})
  void afterAnyHistoryTheCurrentRowsAreThoseOfTheNewestFiles(String changed, String duplicates) {
    settings.putAll(Map.of("on.changed.file", changed, "on.duplicate.content", duplicates));
    int rounds = Integer.getInteger("blob2sql.rounds", engine == Engine.H2 ? 6 : 1);
    long seed = Long.getLong("blob2sql.seed", 1) * 1_000_003 + engine.name().hashCode();
    RandomVersions versions = new RandomVersions(new Random(seed), records);

    Map<String, List<SinkRecord>> partitions = new TreeMap<>();
    try (Loader loader = loader()) {
      for (int round = 0; round < rounds; round++) {
        versions.batches(versions.nextFiles(false)).forEach(loader::load);
        versions.batches(versions.nextFiles(true)).forEach(loader::load);
        for (SinkRecord file : versions.nextFiles(false)) {
          String name = EnvelopeHeaders.read(file.headers()).file().path().replaceFirst(".*/", "");
          partitions.computeIfAbsent(name, _ -> new ArrayList<>()).add(file);
        }
      }
    }
    inParallel(partitions.values().stream().map(versions::batches).toList());

    List<String> current = current();
    if (duplicates.equals("skip")) {
      assertThat(new TreeSet<>(current))
          .as("seed %d", seed)
          .isEqualTo(new TreeSet<>(versions.newestRefs()));
    } else {
      assertThat(current)
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(versions.newestRefs());
    }
    if (changed.equals("replace")) {
      assertThat(payments()).as("seed %d", seed).hasSameSizeAs(current);
    }
  }
}
