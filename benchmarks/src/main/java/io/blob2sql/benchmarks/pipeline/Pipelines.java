package io.blob2sql.benchmarks.pipeline;

import static java.util.Objects.requireNonNull;

import io.blob2sql.benchmarks.engine.RowEngines;
import io.blob2sql.core.Suggestions;
import io.blob2sql.testing.Folders;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.workloads.Workload;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Times whole pipelines beside their peers and limits, and checks every result.
 *
 * <p>Arguments name the timings to run. The system properties seed, rounds, warmups and tasks
 * change the input, the numbers of rounds and tasks.max.
 */
public final class Pipelines {
  private static final List<String> TARGETS =
      List.of(
          "statements", "automatic", "large", "mysql", "flat", "channels", "engine", "commands");

  private interface Timing {
    void run(Bench bench) throws Exception;
  }

  private Pipelines() {}

  public static void main(String[] args) throws Exception {
    Map<String, Timing> timings = timings();
    List<String> names = args.length == 0 ? TARGETS : List.of(args);
    for (String name : names) {
      if (!timings.containsKey(name)) {
        throw new IllegalArgumentException(Suggestions.forName(name, timings.keySet()));
      }
    }
    try (Bench bench = new Bench()) {
      for (String name : names) {
        requireNonNull(timings.get(name)).run(bench);
      }
    }
    System.exit(0);
  }

  private static Map<String, Timing> timings() {
    Map<String, Timing> all = new LinkedHashMap<>();
    all.put("statements", Pipelines::statements);
    all.put(
        "automatic",
        bench -> Features.automatic(bench).timePerValue("statements, automatic tables"));
    all.put("large", bench -> Load.of(bench, bench.workload("large")).time("large"));
    all.put("mysql", Pipelines::mySql);
    all.put("flat", bench -> new FlatRecords(bench).time());
    all.put("channels", bench -> new Channels(bench).time());
    all.put(
        "engine", bench -> new RowEngines(bench.workload("statements"), bench.newFolder()).time());
    all.put(
        "commands",
        bench ->
            Commands.time(
                bench.workload("statements"), bench.workload("large"), bench.newFolder()));
    all.put("h2", Pipelines::h2);
    all.put("features", bench -> new Features(bench).timeAll());
    all.put("shapes", Pipelines::shapes);
    all.put("status", StatusPage::time);
    all.put("events", Events::time);
    all.put("scale", bench -> new Scale(bench).timeAll());
    return all;
  }

  private static void statements(Bench bench) throws Exception {
    Workload statements = bench.workload("statements");
    Peers peers = new Peers(statements);
    Load.of(bench, statements)
        .beside(peers.xmlTable(), peers.copy())
        .timePerValue("statements into PostgreSQL");
  }

  private static void mySql(Bench bench) throws Exception {
    Workload statements = bench.workload("statements");
    Load.of(bench, statements)
        .into(Engine.MYSQL_STOCK)
        .time("statements into MySQL, local_infile off");
    for (Engine engine : List.of(Engine.MYSQL, Engine.MARIADB)) {
      Load.of(bench, statements)
          .into(engine)
          .beside(new Peers(statements).loadData(engine, bench.folder))
          .time("statements into " + engine);
    }
  }

  private static void h2(Bench bench) throws Exception {
    Workload statements = bench.workload("statements");
    Load.of(bench, statements)
        .into(Engine.H2)
        .beside(new Peers(statements).csvRead(bench.folder))
        .time("statements into H2");
  }

  private static void shapes(Bench bench) throws Exception {
    for (Shape shape : Shape.ALL) {
      if (Bench.wants(shape.name())) {
        Path files = shape.write(bench.newFolder());
        shape.load(bench, files).time(shape.label(files));
        Folders.delete(files);
      }
    }
  }
}
