package io.blob2sql.sink;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.load.Listener;
import io.blob2sql.sink.load.Loader;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A loader on an empty database of one engine. */
abstract class SinkFixture {
  static final String PAYMENTS =
      """
      tables:
        payment:
          rows: /
          columns:
            ref: ref
            amount: {path: amount, type: "decimal(9,2)"}
      """;

  final Engine engine;
  final Records records = new Records();
  final Map<String, String> settings = new HashMap<>();
  final List<String> deadLetters = new ArrayList<>();
  @TempDir Path folder;
  TestDatabase database;

  SinkFixture(Engine engine) {
    this.engine = engine;
  }

  @BeforeEach
  void connect() {
    System.setProperty(AllowedPaths.PROPERTY, folder.toString());
    database = engine.newDatabase(folder);
    settings.putAll(database.sinkSettings());
    settings.put("name", "test");
    settings.put("max.retries", "0");
    settings.put("mapping", PAYMENTS);
  }

  Loader loader() {
    return new Loader(
        new SinkConfig(settings).loadSettings(),
        new Listener() {
          @Override
          public void deadLetter(Map<SinkRecord, String> causes) {
            deadLetters.addAll(causes.values());
          }
        });
  }

  /** One batch, on a connection of its own, as after a restart. */
  void load(SinkRecord... batch) {
    load(List.of(batch));
  }

  void load(List<SinkRecord> batch) {
    try (Loader loader = loader()) {
      loader.load(batch);
    }
  }

  /** Each task loads its batches on a thread and a connection of its own. */
  void inParallel(List<List<List<SinkRecord>>> tasks) {
    tasks.stream()
        .map(batches ->
            CompletableFuture.runAsync(
                () -> {
                  try (Loader loader = loader()) {
                    batches.forEach(loader::load);
                  }
                },
                task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** Creates the tables as a DBA would, from the printed DDL. */
  void runDdlScript() throws SQLException {
    SinkConfig config = new SinkConfig(settings);
    try (Database admin = Database.open(config.login())) {
      String script =
          DdlScript.of(admin.dialect(), config.mapping(), config.copies(), config.records());
      admin.define(Arrays.stream(script.split(";\n")).filter(sql -> !sql.isBlank()).toList());
    }
  }

  static String payment(String ref, String amount) {
    return "{\"ref\": \"%s\", \"amount\": %s}\n".formatted(ref, amount);
  }

  List<String> rows(String query) {
    return database.rows(query);
  }

  List<String> ledger() {
    return rows("SELECT path, version, status FROM blob2sql_files ORDER BY id");
  }

  List<String> payments() {
    return rows("SELECT ref, amount FROM payment ORDER BY _file_id, _row");
  }

  String error(String path) {
    return database.scalar("SELECT error FROM blob2sql_files WHERE path = '" + path + "'");
  }

  long parts() {
    return database.count("SELECT COUNT(*) FROM blob2sql_parts");
  }

  String isTrue(String column) {
    return column + (engine.isTransactSql() ? " = 1" : "");
  }
}
