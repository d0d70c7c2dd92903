package io.blob2sql.sink;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.auto.AutoTable;
import io.blob2sql.core.auto.Structure;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.ledger.History;
import io.blob2sql.sink.ledger.Ledger;
import io.blob2sql.sink.ledger.LedgerEntry;
import io.blob2sql.sink.ledger.OwnTables;
import io.blob2sql.sink.ledger.Status;
import io.blob2sql.sink.ledger.StoredFormat;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.SqlTable;
import io.blob2sql.sink.sql.TableName;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a pipeline's ledger from outside its tasks. */
public final class LedgerReader implements AutoCloseable {
  private final Database database;
  private final String pipeline;
  private @Nullable Ledger ledger;

  private LedgerReader(Database database, String pipeline) {
    this.database = database;
    this.pipeline = pipeline;
  }

  /** Connects as a sink with these settings would. */
  public static LedgerReader open(Map<String, String> sinkSettings) throws SQLException {
    SinkConfig config = new SinkConfig(sinkSettings);
    String pipeline = config.pipeline();
    Database database = Database.open(config.login());
    database.connection().setAutoCommit(true);
    return new LedgerReader(database, pipeline);
  }

  /** Whether a sink has created the ledger yet. */
  public boolean exists() throws SQLException {
    if (ledger == null) {
      StoredFormat.checkTables(database);
      if (database.describe(OwnTables.FILES.name()) != null) {
        ledger = new Ledger(database, pipeline);
      }
    }
    return ledger != null;
  }

  /** The entries of those of these versions that the ledger has. */
  public Map<SourceFile, LedgerEntry> find(Collection<SourceFile> files) throws SQLException {
    List<SourceFile> wanted = List.copyOf(files);
    Map<SourceFile, LedgerEntry> entries = new HashMap<>();
    List<History> histories = exists() ? requireNonNull(ledger).histories(wanted) : List.of();
    for (int i = 0; i < histories.size(); i++) {
      LedgerEntry entry = histories.get(i).find(wanted.get(i).version());
      if (entry != null) {
        entries.put(wanted.get(i), entry);
      }
    }
    return entries;
  }

  /** Those of these files of one store that need not be sent again. */
  public Set<SourceFile> finished(List<SourceFile> files) throws SQLException {
    if (files.isEmpty() || !exists()) {
      return Set.of();
    }
    Map<SourceFile, LedgerEntry> entries = find(files);
    Set<List<String>> archives = requireNonNull(ledger).finishedArchives(files.get(0).store());
    return files.stream()
        .filter(file ->
            entries.containsKey(file)
                ? entries.get(file).status().isFinal()
                : archives.contains(List.of(file.path(), file.version())))
        .collect(Collectors.toSet());
  }

  /** How many rows each automatic table under this root has now. Empty if there are none. */
  public Map<String, Long> automaticTables(String rootTable) throws SQLException {
    Map<String, Long> counts = new TreeMap<>();
    List<String> structures =
        exists()
            ? database.query(
                "SELECT structure, format FROM blob2sql_layouts WHERE LOWER(root_table) = LOWER(?)",
                row -> {
                  StoredFormat.checkLayout(rootTable, row.getInt(2));
                  return row.getString(1);
                },
                rootTable)
            : List.of();
    for (String structure : structures) {
      for (AutoTable table : Structure.parse(structure).tables()) {
        SqlTable found = database.describe(TableName.parse(table.name()));
        if (found != null) {
          counts.put(
              table.name(),
              database
                  .query(
                      "SELECT COUNT(*) FROM " + database.dialect().quote(found.name()),
                      row -> row.getLong(1))
                  .get(0));
        }
      }
    }
    return counts;
  }

  /** The revision of each rejected entry, by its id. */
  public Map<Long, Integer> rejections() throws SQLException {
    List<LedgerEntry> entries =
        exists() ? requireNonNull(ledger).withStatus(Status.REJECTED) : List.of();
    return entries.stream().collect(Collectors.toMap(LedgerEntry::id, LedgerEntry::revision));
  }

  public Database database() {
    return database;
  }

  @Override
  public void close() {
    database.close();
  }
}
