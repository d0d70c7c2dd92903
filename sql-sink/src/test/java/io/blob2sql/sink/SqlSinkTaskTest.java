package io.blob2sql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.load.Listener;
import io.blob2sql.sink.load.Loader;
import io.blob2sql.testing.servers.Engine;
import java.util.List;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;

class SqlSinkTaskTest extends TaskFixture {
  SqlSinkTaskTest() {
    super(Engine.H2);
  }

  @Test
  void offsetsStopAtAFileThatIsNotCommitted() {
    settings.put("behavior.on.error", "fail");
    start();

    task.put(List.of(records.file("a.json", payment("a", "1"))));
    await().until(() -> committable(1) == 1);
    task.put(List.of(records.file("bad.json", "{")));

    await()
        .untilAsserted(
            () -> assertThatThrownBy(() -> task.put(List.of())).hasMessageContaining("bad.json"));
    assertThat(committable(2)).isOne();
  }

  /** The task found room during a rebalance, when it had no partition to resume. */
  @Test
  void aPartitionThatComesBackPausedIsResumed() {
    start();
    pausedPartitions.add(PARTITION);

    task.open(List.of(PARTITION));

    assertThat(pausedPartitions).isEmpty();
  }

  @Test
  void theStartOfAFileIsStagedIfItsRestDoesNotFollow() {
    List<SinkRecord> chunks = records.chunks("a.json", 1, payment("a", "1").getBytes(UTF_8), 10);
    start();

    task.put(chunks.subList(0, 1));
    await().until(() -> committable(1) == 1);
    assertThat(database.count("SELECT COUNT(*) FROM blob2sql_parts")).isOne();

    task.put(chunks.subList(1, chunks.size()));
    await().until(() -> committable(chunks.size()) == chunks.size());
    assertThat(rows("SELECT ref FROM payment")).containsExactly("a");
  }

  @Test
  void aFileThatWasPutOffLoadsWithItsRestAndIsNeverStaged() {
    List<SinkRecord> chunks = records.chunks("a.json", 1, payment("a", "1").getBytes(UTF_8), 10);
    try (Loader loader = new Loader(new SinkConfig(settings).loadSettings(), new Listener() {})) {
      List<SinkRecord> putOff =
          loader.loadFinished(List.of(chunks.get(0), records.file("b.json", payment("b", "2"))));
      assertThat(putOff).containsExactly(chunks.get(0));
      assertThat(rows("SELECT path FROM blob2sql_files")).containsExactly("b.json");

      assertThat(loader.loadFinished(chunks)).isEmpty();
    }
    assertThat(rows("SELECT path, status, revision FROM blob2sql_files ORDER BY id"))
        .containsExactly("b.json|loaded|1", "a.json|loaded|1");
  }

  @Test
  void aTaskThatHasLostThePartitionStagesNothingOfAFileThatIsGivenUp() {
    SinkRecord chunk =
        records.chunks("a.json", 1, payment("a", "1").getBytes(UTF_8), 10).getFirst();
    SourceFile file = EnvelopeHeaders.read(chunk.headers()).file();
    load(chunk, records.of(new Envelope.Notice(file, "It was deleted.", "a.json"), null, null));
    Listener late =
        new Listener() {
          @Override
          public boolean isDisowned(SinkRecord record) {
            return true;
          }
        };

    try (Loader loader = new Loader(new SinkConfig(settings).loadSettings(), late)) {
      loader.load(List.of(chunk));
    }

    assertThat(parts()).isZero();
    assertThat(ledger()).containsExactly("a.json|v1|rejected");
  }

  @Test
  void metricsCountFilesAndShowBothFiguresOfAMismatch() {
    settings.put(
        "mapping",
        """
        tables: {item: {rows: /items, columns: {n: .}}}
        checks: {items: {declared: /total, count: item, on_mismatch: flag}}\
        """);
    start();

    task.put(
        List.of(
            records.file("a.json", "{\"total\": 3, \"items\": [1, 2]}"),
            records.file("bad.json", "{")));
    await().until(() -> committable(2) == 2);

    assertThat(
            List.of(
                metric("", "files-loaded-total"),
                metric("", "files-flagged-total"),
                metric("", "files-rejected-total"),
                metric("", "rows-total")))
        .containsExactly(1.0, 1.0, 1.0, 2.0);
    assertThat(
            List.of(
                metric(",check=items", "check-declared"), metric(",check=items", "check-actual")))
        .containsExactly(3.0, 2.0);
  }
}
