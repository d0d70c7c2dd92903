package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Workloads that are split by the source or turned into rows by {@code Explode}. */
class ExplodedWorkloadsIT {
  /** 1 is the whole 200 MB file. */
  private static final double LARGE_SCALE =
      Double.parseDouble(System.getProperty("blob2sql.large.scale", "0.01"));

  private static final String ENTRY = "/Document/BkToCstmrStmt/Stmt/Ntry";

  @TempDir Path folder;
  private final TestDatabase database = PostgresServer.shared().newDatabase();

  /** Gives the sink a transform that makes the rows of one of the workload's tables. */
  private static void explode(Pipeline pipeline, Workload workload, String name, String output) {
    JsonNode table =
        new ObjectMapper()
            .valueToTree(
                new Load(LoadSettings.builder().build()).loadFromString(workload.mapping()))
            .at("/tables/" + name);
    pipeline.sink.putAll(
        Map.of(
            "transforms",
            "x",
            "transforms.x.type",
            "io.blob2sql.transforms.Explode$Value",
            "transforms.x.rows",
            table.required("rows").asText(),
            "transforms.x.columns",
            table.required("columns").toString(),
            "transforms.x.output",
            output));
  }

  @Test
  void ordersMatchThroughExplodeIntoTablesMadeFromItsSchemas() {
    Workload orders = Workload.generate("orders", Cluster.seed(), 0.05, folder);
    try (Pipeline items = new Pipeline(Cluster.WORKER, database).fromFolder(orders.files());
        Pipeline lines = new Pipeline(Cluster.WORKER, database)) {
      Map.of(items, "item", lines, "item_order")
          .forEach((pipeline, table) -> {
            explode(pipeline, orders, table, "array");
            pipeline.sink.putAll(
                Map.of(
                    "topics",
                    items.topic(),
                    "table.name.format",
                    table,
                    "transforms.x.embedded.xml",
                    "/Orders"));
            pipeline.startSink();
          });
      items.startSource();
      for (Pipeline pipeline : List.of(items, lines)) {
        pipeline.awaitCount(
            "SELECT COUNT(*) FROM blob2sql_files WHERE pipeline = '" + pipeline.sinkName() + "'",
            orders.fileCount());
      }
    }
    orders.assertMatches(database);
  }

  @Test
  void aSplitLargeFileMatchesInOurSinkAsOneFile() {
    Workload large = Workload.generate("large", Cluster.seed(), LARGE_SCALE, folder);
    try (Pipeline pipeline =
        new Pipeline(Cluster.WORKER, database).fromFolder(large.files()).reading(large)) {
      pipeline.source.put("split.path", ENTRY);
      pipeline.start().awaitFiles(1);
    }
    assertThat(database.rows("SELECT status, row_count, error FROM blob2sql_files"))
        .containsExactly("loaded|" + large.rowCount() + "|null");
    large.assertMatches(database);
  }

  /** One record is one row, so each level has a source that splits there. */
  @Test
  void aSplitLargeFileMatchesInDebeziumsSink() {
    Workload large = Workload.generate("large", Cluster.seed(), LARGE_SCALE, folder);
    try (Pipeline entries = debezium(large, "entry");
        Pipeline transactions = debezium(large, "transaction");
        Pipeline statements = debezium(large, "statement")) {
      entries.source.put("split.path", ENTRY);
      transactions.source.put("split.path", ENTRY + "/NtryDtls/TxDtls");
      // Every entry's record repeats its statement.
      statements.sink.putAll(
          Map.of(
              "topics", entries.topic(),
              "insert.mode", "upsert",
              "primary.key.mode", "record_value",
              "primary.key.fields", "statement_id",
              "use.reduction.buffer", "true"));
      statements.startSink();
      entries.start();
      transactions.start();
      for (Pipeline pipeline : List.of(statements, entries, transactions)) {
        String table = pipeline.sink.get("collection.name.format");
        pipeline.awaitCount("SELECT COUNT(*) FROM " + table, large.rowCount(table));
      }
    }
    large.assertMatches(database);
  }

  private Pipeline debezium(Workload workload, String table) {
    Pipeline pipeline = Debezium.pipeline(database).fromFolder(workload.files());
    explode(pipeline, workload, table, "row");
    pipeline.sink.putAll(Map.of("collection.name.format", table, "schema.evolution", "basic"));
    return pipeline;
  }
}
