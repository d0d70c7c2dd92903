package io.blob2sql.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.specialized.AppendBlobClient;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Blobs that change or have odd names, from Azurite to the tables and the ledger. */
class ChangingBlobsIT {
  private final BlobContainerClient container = AzuriteServer.shared().newContainer();
  private final TestDatabase database = PostgresServer.shared().newDatabase();
  @AutoClose private final Pipeline pipeline = new Pipeline(Cluster.WORKER, database);

  @BeforeEach
  void configure() {
    pipeline.fromContainer(container).source.put("poll.interval.ms", "100");
    pipeline.sink.put(
        "mapping",
        "tables: {line: {rows: /, columns: {n: {path: n, type: int}, name: {file: path},"
            + " seen: {path: seen, type: timestamptz}, wall: {path: wall, type: timestamp}}}}");
  }

  private void upload(String name, String content) {
    container.getBlobClient(name).upload(BinaryData.fromString(content), true);
  }

  private static void append(AppendBlobClient blob, String content) {
    byte[] bytes = content.getBytes(UTF_8);
    blob.appendBlock(new ByteArrayInputStream(bytes), bytes.length);
  }

  @Test
  void anAppendBlobGivesEachLineOnceThroughHalfLinesAndNewMetadata() {
    AppendBlobClient log = container.getBlobClient("z.jsonl").getAppendBlobClient();
    log.create();
    pipeline.start().awaitFiles(1);
    // The long line takes the blob past one record.
    List<Runnable> changes =
        List.of(
            () -> append(log, "{\"n\": 1}\n"),
            () -> append(log, "{\"n\": 2, \"pad\": \"" + "x".repeat(600_000)),
            () -> append(log, "\"}\n"),
            () -> log.setMetadata(Map.of("read", "yes")),
            () -> append(log, "{\"n\": 3}\n"),
            () -> upload("a.jsonl", "{\"n\": 4}"));
    for (int i = 0; i < changes.size(); i++) {
      changes.get(i).run();
      pipeline.awaitFiles(i + 2);
    }

    assertThat(
            database.rows("SELECT status, is_current, row_count FROM blob2sql_files ORDER BY id"))
        .containsExactly(
            "rejected|f|0",
            "loaded|t|1",
            "rejected|f|0",
            "loaded|t|1",
            "duplicate|t|0",
            "loaded|t|1",
            "loaded|t|1");
    assertThat(database.rows("SELECT n FROM line ORDER BY n")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void oddNamesAndTimesArriveAsTheyAreOnAWorkerOutsideUtc() {
    List<String> names =
        List.of(
            "a b.json",
            "100%.json",
            "a%20b.json",
            "#1?.json",
            "a+b&c.json",
            "Zoë/relevé 山田.json",
            "Zoe\u0308/it's \"007\".json");
    // Clocks in Los Angeles skip 02:30 on that day.
    names.forEach(name ->
        upload(
            name, "{\"seen\": \"2026-03-08T02:30:00+05:30\", \"wall\": \"2026-03-08T02:30:00\"}"));

    pipeline.start().awaitFiles(names.size());

    assertThat(Cluster.WORKER.log()).contains("-Duser.timezone=America/Los_Angeles");
    assertThat(
            database.rows(
                "SELECT path FROM blob2sql_files f JOIN line ON _file_id = f.id AND name = path"))
        .containsExactlyInAnyOrderElementsOf(names);
    assertThat(database.rows("SELECT DISTINCT seen AT TIME ZONE 'UTC', wall FROM line"))
        .containsExactly("2026-03-07 21:00:00|2026-03-08 02:30:00");
    assertThat(database.count("SELECT COUNT(duplicate_of) FROM blob2sql_files"))
        .isEqualTo(names.size() - 1);
  }
}
