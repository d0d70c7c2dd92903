package io.blob2sql.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.kafka.ConnectApi;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator does through Connect's REST interface, with the manual's own commands. */
class OperationsIT {
  private static final int ITEMS = 30_000;

  @TempDir Path folder;
  @TempDir Path home;
  private final ConnectApi api = Cluster.WORKER.api();
  private final TestDatabase database = PostgresServer.shared().newDatabase();
  @AutoClose private final Pipeline pipeline = new Pipeline(Cluster.WORKER, database);

  @BeforeEach
  void configure() {
    pipeline
        .fromFolder(folder)
        .sink
        .put("mapping", "tables: {item: {rows: /a/b, columns: {n: {path: ., type: int}}}}");
  }

  @Test
  void offsetsAreListedAlteredAndReset() throws Exception {
    Path statements = Files.createDirectory(folder.resolve("statements"));
    Files.writeString(statements.resolve("a.xml"), "<a><b>1</b></a>");
    Files.writeString(statements.resolve("b.xml"), "<a><b>2</b></a>");
    pipeline.start();
    awaitSinkOffset(2);
    pipeline.awaitThat(() -> api.offsets(pipeline.sourceName()).size() == 2);
    assertThat(run("sink/offsets")).contains("statements/a.xml", "\"kafka_offset\":2");

    database.execute(
        """
        DELETE FROM item WHERE _file_id IN (SELECT id FROM blob2sql_files WHERE path = 'statements/a.xml');
        DELETE FROM blob2sql_files WHERE path = 'statements/a.xml'\
        """);
    run("resend");
    awaitSinkOffset(3);
    assertThat(database.rows("SELECT n FROM item ORDER BY _file_id")).containsExactly("2", "1");

    int logged = Cluster.WORKER.log().length();
    run("-X DELETE");
    awaitSinkOffset(5);
    assertThat(Cluster.WORKER.log().substring(logged)).contains("Passed over statements/a.xml");

    int replayed = Cluster.WORKER.log().length();
    run("kafka_topic");
    pipeline.awaitThat(
        () -> Cluster.WORKER.log().indexOf("Passed over statements/b.xml", replayed) > 0);
    assertThat(database.rows("SELECT n FROM item ORDER BY _file_id")).containsExactly("2", "1");
  }

  @Test
  void bothConnectorsPauseAndStopInMidFileAndLoseNothing() throws Exception {
    Files.writeString(
        folder.resolve("a.xml"),
        IntStream.rangeClosed(1, ITEMS)
            .mapToObj(n -> "<b>" + n + "</b>")
            .collect(joining("", "<a>", "</a>")));
    // A record at a time, so that the file stays unfinished until these are taken away.
    Map<String, String> slow =
        Map.of("producer.override.batch.size", "0", "producer.override.buffer.memory", "2000");
    pipeline.source.putAll(slow);
    pipeline.source.put("split.path", "/a/b");
    pipeline.start().awaitCount("SELECT COUNT(*) FROM blob2sql_parts", 1);

    try (Connection blocker = database.connect()) {
      lockItems(blocker);

      pauseResumeAndStop(pipeline.sourceName());
      assertThat(api.offsets(pipeline.sourceName()).findValue("position").asInt())
          .isBetween(1, ITEMS - 1);
      pipeline.source.keySet().removeAll(slow.keySet());
      pipeline.startSource();
      api.resume(pipeline.sourceName());

      awaitBlockedSink();
      pauseResumeAndStop(pipeline.sinkName());
    }
    assertThat(database.count("SELECT COUNT(*) FROM item")).isZero();
    api.resume(pipeline.sinkName());

    pipeline.awaitFiles(1);
    assertThat(database.rows("SELECT COUNT(*), COUNT(DISTINCT n), MAX(n) FROM item"))
        .containsExactly(ITEMS + "|" + ITEMS + "|" + ITEMS);
  }

  @Test
  void aPausedSinkCommitsWhatItHoldsAndFetchesNoMore() throws Exception {
    pipeline.start().awaitCount("SELECT COUNT(*) FROM item", 0);
    try (Connection blocker = database.connect()) {
      lockItems(blocker);
      Files.writeString(folder.resolve("held.xml"), "<a><b>1</b></a>");
      awaitBlockedSink();
      api.pause(pipeline.sinkName());
    }
    Files.writeString(folder.resolve("later.xml"), "<a><b>2</b></a>");

    pipeline.awaitFiles(1);
    pipeline.awaitThat(() -> api.offsets(pipeline.sourceName()).size() == 2);
    assertThat(database.rows("SELECT n FROM item")).containsExactly("1");
    api.resume(pipeline.sinkName());
    pipeline.awaitFiles(2);
  }

  private static void lockItems(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    connection.createStatement().execute("LOCK TABLE item");
  }

  private void awaitBlockedSink() {
    pipeline.awaitCount(
        "SELECT COUNT(*) FROM pg_locks WHERE relation = 'item'::regclass AND NOT granted", 1);
  }

  /** Connect gives a task five seconds to stop, and then logs that it has given up on it. */
  private void pauseResumeAndStop(String connector) {
    api.pause(connector);
    api.resume(connector);
    api.stop(connector);
    assertThat(Cluster.WORKER.log().contains("Graceful stop of task " + connector)).isFalse();
  }

  private void awaitSinkOffset(long offset) {
    pipeline.awaitThat(
        () -> api.offsets(pipeline.sinkName()).findPath("kafka_offset").asLong() == offset);
  }

  /** Runs the manual's block of commands that has these words, and returns what it printed. */
  private String run(String words) throws Exception {
    Terminal terminal = new Terminal(Files.createTempDirectory(home, ""));
    terminal.fillPlace(
        "localhost:8083", api.status(pipeline.sinkName()).at("/connector/worker_id").asText());
    terminal.fillPlace("statements(?=-s|\")", pipeline.topic());
    terminal.fillPlace("account/inbox", folder.toRealPath().toString());
    return terminal.run(Manual.page("docs/operations.md").blockWith(words).text());
  }
}
