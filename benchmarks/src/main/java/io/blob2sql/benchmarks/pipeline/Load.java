package io.blob2sql.benchmarks.pipeline;

import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.TcpRelay;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Times a folder of files, from its arrival in a running pipeline to the last commit. */
final class Load {
  private static final int TASKS = Integer.getInteger("tasks", 2);

  /**
   * A request to Kafka carries one batch for each partition, so more of them make fewer requests.
   */
  private static final int PARTITIONS = Integer.getInteger("partitions", 4 * TASKS);

  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** What is done to the database, untimed. */
  interface Step {
    void run(TestDatabase database) throws Exception;
  }

  final Map<String, String> source = new HashMap<>(Map.of("poll.interval.ms", "250"));
  final Map<String, String> sink = new HashMap<>();
  Engine engine = Engine.POSTGRESQL;
  Duration roundTrip = Duration.ZERO;
  Step setUp = database -> {};
  Step whenRunning = database -> {};
  Step check;

  /** Whether each round finds the rows of the one before. */
  boolean keepsRows;

  /**
   * The rounds take these in turn. Several arrive under one name, as versions of the same files.
   */
  List<Path> inputs;

  private final Bench bench;
  private final long documents;
  private Timer timer;
  private int round;

  Load(Bench bench, Path files, long documents, Step check) {
    this.bench = bench;
    timer = bench.timer;
    this.documents = documents;
    this.check = check;
    inputs = List.of(files);
  }

  static Load of(Bench bench, Workload workload) {
    Load load = new Load(bench, workload.files(), workload.fileCount(), workload::assertMatches);
    load.sink.putAll(workload.sinkSettings());
    load.source.put("file.pattern", "*/" + workload.filePattern());
    return load;
  }

  Load into(Engine other) {
    engine = other;
    return this;
  }

  Load with(String sinkSetting, String value) {
    sink.put(sinkSetting, value);
    return this;
  }

  /** Its rounds take turns with those of these peers and limits. */
  Load beside(Timer.Entrant... others) {
    timer = timer.beside(others);
    return this;
  }

  double time(String label) throws Exception {
    bench.warmUp();
    return time(label, timer, 1);
  }

  /** Also prints the time for each value that is stored, not counting NULLs and links. */
  void timePerValue(String label) throws Exception {
    AtomicLong values = new AtomicLong();
    Step rows = check;
    check =
        database -> {
          rows.run(database);
          values.set(countValues(database));
        };
    double seconds = time(label);
    System.out.printf(
        Locale.ROOT,
        "  %,d values, %.2f microseconds each%n",
        values.get(),
        seconds * 1e6 / values.get());
  }

  private static long countValues(TestDatabase database) {
    return database
        .rows(
            """
            SELECT 'SELECT ' || string_agg('COUNT(' || quote_ident(column_name) || ')', ' + ') || ' FROM ' || quote_ident(table_name)
            FROM information_schema.columns
            WHERE table_schema = 'public' AND table_name !~ '^blob2sql_' AND column_name !~ '^_'
            GROUP BY table_name\
            """)
        .stream()
        .mapToLong(database::count)
        .sum();
  }

  /** Returns the median, in seconds. */
  double time(String label, Timer timer, int warmUps) throws Exception {
    Path inbox = bench.newFolder();
    TestDatabase database = newDatabase();
    setUp.run(database);
    Set<String> ownTables = Set.copyOf(tables(database));
    try (TcpRelay relay = roundTrip.isZero() ? null : new TcpRelay(database.url(), roundTrip);
        Pipeline pipeline = new Pipeline(bench.worker, database).fromFolder(inbox);
        Connection connection = database.connect()) {
      pipeline.source.putAll(source);
      pipeline.sink.putAll(sink);
      List.of(pipeline.source, pipeline.sink)
          .forEach(config -> config.put("tasks.max", "" + TASKS));
      pipeline.sink.put("connection.url", relay == null ? database.url() : relay.address());
      bench.createTopic(pipeline.topic(), PARTITIONS);
      pipeline.start().awaitCount("SELECT COUNT(*) FROM blob2sql_state", 4);
      pipeline.awaitThat(() -> bench.isAssigned(pipeline.sinkName(), TASKS));
      whenRunning.run(database);
      return timer.time(
          label,
          warmUps,
          () -> {
            Files.move(input(), inbox.resolve(arrivalName()));
            awaitCount(
                connection,
                "SELECT COUNT(*) FROM blob2sql_files WHERE status <> 'receiving'",
                documents * (keepsRows ? round + 1 : 1),
                () ->
                    bench.worker.api().assertNotFailed(pipeline.sourceName(), pipeline.sinkName()));
          },
          () -> {
            Files.move(inbox.resolve(arrivalName()), input());
            check.run(database);
            round++;
            if (inputs.size() > 1) {
              touch(input());
            }
            if (!keepsRows) {
              clear(database, ownTables);
            }
          });
    }
  }

  private Path input() {
    return inputs.get(round % inputs.size());
  }

  private String arrivalName() {
    return inputs.size() > 1 ? "versions" : "round" + round;
  }

  private TestDatabase newDatabase() throws IOException {
    TestDatabase created = engine.newDatabase(bench.newFolder());
    return engine == Engine.H2
        ? new TestDatabase(created.url() + ";AUTO_SERVER=TRUE", created.user(), created.password())
        : created;
  }

  private static void touch(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(2)));
      }
    }
  }

  /** Empties what the sink has filled, and leaves what it knows of its tables. */
  static void clear(TestDatabase database, Set<String> except) throws SQLException {
    for (String table : tables(database)) {
      if (!except.contains(table) && !table.matches("(?i)blob2sql_(?!files|parts|offsets).*")) {
        database.execute("TRUNCATE TABLE " + table);
      }
    }
  }

  private static List<String> tables(TestDatabase database) throws SQLException {
    List<String> names = new ArrayList<>();
    try (Connection connection = database.connect();
        ResultSet found =
            connection
                .getMetaData()
                .getTables(
                    connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
      while (found.next()) {
        names.add(found.getString("TABLE_NAME"));
      }
    }
    return names;
  }

  /** Spends at most a twentieth of the time on asking. {@code checkHealth} runs now and then. */
  static void awaitCount(Connection connection, String query, long least, Runnable checkHealth)
      throws SQLException, InterruptedException {
    long end = System.nanoTime() + LIMIT.toNanos();
    try (PreparedStatement count = connection.prepareStatement(query)) {
      for (int tries = 1; System.nanoTime() - end < 0; tries++) {
        long start = System.nanoTime();
        try (ResultSet result = count.executeQuery()) {
          if (result.next() && result.getLong(1) >= least) {
            return;
          }
        }
        if (tries % 500 == 0) {
          checkHealth.run();
        }
        Thread.sleep(Math.clamp((System.nanoTime() - start) * 20 / 1_000_000, 20, 100));
      }
    }
    throw new IllegalStateException("The input was not loaded within " + LIMIT);
  }
}
