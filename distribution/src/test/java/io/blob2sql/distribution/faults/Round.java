package io.blob2sql.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.StorageRelay;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.core.ThrowingRunnable;

/** One workload on its way from Azurite into new databases, and the checks of what arrives. */
final class Round implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofSeconds(90);
  private static final double SCALE_PER_WAVE = 0.008;

  /** A sink, with the database that it fills. */
  record Sink(Pipeline pipeline, TestDatabase database, CommitCutter cutter, boolean mapped) {
    String name() {
      return pipeline.sinkName();
    }
  }

  final Rig rig;
  final Random random;
  final Feed feed;
  final StorageRelay storage = new StorageRelay(AzuriteServer.shared().endpoint());
  final List<Sink> sinks = new ArrayList<>();

  /** Its source feeds all the sinks. */
  final Pipeline first;

  private final Workload workload;
  private final AtomicLong writes = new AtomicLong();

  Round(Rig rig, int waves, Random random, Path folder) throws IOException {
    this.rig = rig;
    this.random = random;
    workload =
        Workload.generate("statements", random.nextInt(1_000_000), waves * SCALE_PER_WAVE, folder);
    feed = new Feed(workload, waves, random);
    first = addSink(Engine.POSTGRESQL, true, folder);
    addSink(random.nextBoolean() ? Engine.MYSQL : Engine.MYSQL_STOCK, true, folder);
    addSink(random.nextBoolean() ? Engine.POSTGRESQL : Engine.MYSQL_STOCK, false, folder);
    first.source.putAll(
        Map.of(
            "tasks.max", "2",
            "poll.interval.ms", "200",
            "download.buffer.bytes", String.valueOf(Feed.BUFFER_BYTES),
            "azure.storage.endpoint", storage.endpoint(),
            "azure.storage.container.name", feed.container.getBlobContainerName()));
    rig.createTopic(first.topic());
    startSource(Duration.ofDays(1));
    sinks.forEach(sink -> rig.insist(api -> sink.pipeline().startSink()));
  }

  private Pipeline addSink(Engine engine, boolean mapped, Path folder) throws IOException {
    TestDatabase database = engine.newDatabase(folder);
    CommitCutter cutter = new CommitCutter(database, writes::incrementAndGet);
    Pipeline pipeline = new Pipeline(rig.workers.get(0), database);
    pipeline.sink.putAll(mapped ? workload.sinkSettings() : Map.of("table.name.format", "camt"));
    pipeline.sink.putAll(
        Map.of(
            "topics",
            (sinks.isEmpty() ? pipeline : sinks.get(0).pipeline()).topic(),
            "connection.url",
            cutter.url(),
            "tasks.max",
            "2",
            "retry.backoff.ms",
            "300",
            "consumer.override.isolation.level",
            random.nextBoolean() ? "read_committed" : "read_uncommitted"));
    sinks.add(new Sink(pipeline, database, cutter, mapped));
    return pipeline;
  }

  /** Starts the source, or changes its config, with a SAS that lasts this long. */
  void startSource(Duration sasLife) {
    rig.insist(api -> {
      first.source.put(
          "azure.storage.sas.token",
          AzuriteServer.sas(feed.container, "rl", Instant.now().plus(sasLife)));
      first.startSource();
    });
  }

  <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Lets the pipeline get on by a random amount. */
  void pause(int mostMillis) throws InterruptedException {
    Thread.sleep(random.nextInt(mostMillis));
  }

  /** Lets a wave of files loose at once, and returns while the sinks are writing them. */
  void stir() throws IOException, InterruptedException {
    storage.gate.acquire();
    try {
      feed.sendWave();
    } finally {
      storage.gate.release();
    }
    long before = writes.get();
    await("a sink to write")
        .atMost(LIMIT)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .until(() -> writes.get() > before);
    pause(100);
  }

  void awaitThat(String what, Callable<Boolean> condition) {
    await(what)
        .atMost(LIMIT)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(50))
        .until(condition);
  }

  /** Waits, with no help given, until every file so far has loaded once and every task runs. */
  void settle() {

    sinks.forEach(this::awaitLoaded);
  }

  void awaitLoaded(Sink sink) {
    eventually(() -> {
      rig.api().assertNotFailed(first.sourceName(), sink.name());
      List<String> loaded =
          sink.database()
              .rows("SELECT COALESCE(archive, path) FROM blob2sql_files WHERE status = 'loaded'");
      assertThat(feed.sent().stream().filter(name -> !loaded.contains(name)))
          .as("the files that %s lacks", sink.name())
          .isEmpty();
      assertThat(loaded).hasSameSizeAs(feed.sent());
    });
  }

  /** {@code changed} is the number of versions that were replaced or deleted as they were read. */
  void finish(long changed) throws IOException {
    feed.sendRest();
    settle();
    for (Sink sink : sinks) {
      // Records that are sent or delivered again must have had their chance to do harm.
      awaitThat(sink.name() + " to catch up", () -> rig.hasCaughtUp(sink.name(), first.topic()));
      TestDatabase database = sink.database();
      assertThat(database.rows("SELECT file_id, starts_at FROM blob2sql_parts"))
          .as("parts left by %s", sink.name())
          .isEmpty();
      assertThat(
              database.rows(
                  "SELECT status, path, error FROM blob2sql_files WHERE status <> 'loaded'"))
          .as("the versions that %s did not load", sink.name())
          .hasSizeLessThanOrEqualTo((int) changed)
          .allMatch(row -> row.matches("rejected.*(deleted|newer version).*"));
      if (sink.mapped()) {
        workload.assertMatches(database);
      } else {
        workload.assertMatchesAutomaticStatements(database);
      }
    }
    settle();
  }

  private static void eventually(ThrowingRunnable check) {
    await()
        .atMost(LIMIT)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(300))
        .ignoreExceptions()
        .untilAsserted(check);
  }

  /** Removes the connectors, which a round that has failed leaves to the end of its rig. */
  void stopConnectors() {
    sinks.forEach(sink -> rig.insist(api -> sink.pipeline().close()));
  }

  @Override
  public void close() throws IOException {
    storage.close();
    for (Sink sink : sinks) {
      sink.cutter().close();
    }
  }
}
