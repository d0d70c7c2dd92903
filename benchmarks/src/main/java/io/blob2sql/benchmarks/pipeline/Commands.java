package io.blob2sql.benchmarks.pipeline;

import static java.util.Objects.requireNonNull;

import io.blob2sql.testing.Checkout;
import io.blob2sql.testing.Command;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** The command line, with its JVM's start. */
final class Commands {
  private Commands() {}

  static void time(Workload statements, Workload large, Path folder) throws Exception {
    String mapping = statements.mappingFile().toString();
    String small = anyFile(statements);
    time("preview of one statement", "preview", small, "--mapping", mapping);
    time("preview of one statement, automatic tables", "preview", small);
    time("preview of large", "preview", anyFile(large), "--mapping", mapping);
    time(
        "preview of the statements",
        "preview",
        statements.files().toString(),
        "--mapping",
        mapping);
    time("infer of large", "infer", anyFile(large));
    time("demo", "demo");
    for (Engine engine : List.of(Engine.POSTGRESQL, Engine.H2)) {
      timeLoad(statements, engine, folder);
    }
  }

  private static void timeLoad(Workload statements, Engine engine, Path folder) throws Exception {
    AtomicReference<TestDatabase> next = new AtomicReference<>(newDatabase(engine, folder));
    new Timer(Map.of())
        .time(
            "load of the statements into " + engine,
            0,
            () ->
                Command.run(
                    command(
                            requireNonNull(next.get()),
                            "load",
                            statements.files().toString(),
                            "--mapping",
                            statements.mappingFile().toString())
                        .directory(folder.toFile())),
            () -> statements.assertMatches(next.getAndSet(newDatabase(engine, folder))));
  }

  private static TestDatabase newDatabase(Engine engine, Path folder) throws IOException {
    return engine.newDatabase(Files.createTempDirectory(folder, "database"));
  }

  static ProcessBuilder command(TestDatabase database, String... arguments) {
    ProcessBuilder command = command(arguments);
    command.command().addAll(List.of("--to", database.url(), "--user", database.user()));
    command.environment().put("BLOB2SQL_DB_PASSWORD", database.password());
    return command;
  }

  private static String anyFile(Workload workload) throws IOException {
    try (Stream<Path> paths = Files.walk(workload.files())) {
      return paths.filter(Files::isRegularFile).findAny().orElseThrow().toString();
    }
  }

  /** A command that rejects a file does not exit with 0. */
  private static void time(String label, String... arguments) throws Exception {
    new Timer(Map.of()).time(label, 1, () -> Command.run(command(arguments)), () -> {});
  }

  private static ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Checkout.root().resolve("blob2sql").toString());
    return new ProcessBuilder(command);
  }
}
