package io.blob2sql.benchmarks.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.Command;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.Ports;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The status page's queries, on a PostgreSQL ledger of a million files. */
final class StatusPage {
  private static final String MULTIPLY =
      """
      CREATE TEMPORARY TABLE more AS SELECT f.*, n FROM blob2sql_files f, generate_series(10001, 1010000) n;
      UPDATE more SET id = n, path = 'statements/' || n || '.xml', path_hash = md5(n::text),
        sha256 = repeat(md5(n::text), 2), updated_at = now() - (1010000 - n) * interval '2 seconds';
      ALTER TABLE more DROP n;
      INSERT INTO blob2sql_files SELECT * FROM more\
      """;

  private StatusPage() {}

  static void time(Bench bench) throws Exception {
    Path files = Shape.JSON.resized(1, 1).write(bench.newFolder());
    TestDatabase database = Engine.POSTGRESQL.newDatabase(files);
    try (Pipeline pipeline = new Pipeline(bench.worker, database).fromFolder(files)) {
      pipeline.start().awaitFiles(1);
    }
    database.execute(MULTIPLY);
    database.execute("VACUUM ANALYZE blob2sql_files");
    ProcessBuilder status = Commands.command(database, "status");
    Timer timer = new Timer(Map.of());
    timer.time("status, a million files", 1, () -> Command.run(status), () -> {});
    status.command().addAll(List.of("--serve", "--port", "" + Ports.free()));
    Process server = status.start();
    try {
      String address =
          requireNonNull(server.inputReader(UTF_8).readLine()).replaceFirst(".*(http\\S+).*", "$1");
      Map<String, String> expected =
          new TreeMap<>(
              Map.of(
                  "totals",
                  "1000001",
                  "files",
                  "1010000.xml",
                  "files?name=10001.xml",
                  "/10001.xml",
                  "periods?range=month",
                  "43200"));
      for (Map.Entry<String, String> query : expected.entrySet()) {
        timer.time(
            "status page: " + query.getKey(),
            1,
            () -> {
              try (InputStream answer = URI.create(address + query.getKey()).toURL().openStream()) {
                assertThat(new String(answer.readAllBytes(), UTF_8)).contains(query.getValue());
              }
            },
            () -> {});
      }
    } finally {
      server.destroy();
    }
  }
}
