package io.blob2sql.sink.table;

import io.blob2sql.sink.ledger.Counters;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Fault;
import io.blob2sql.sink.sql.RowBuffer;
import io.blob2sql.sink.sql.SqlTable;
import io.blob2sql.sink.sql.UncheckedSqlException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one transaction after another, on their way to every table. Rows come a document at a
 * time, and those of a small document can be taken back until it ends.
 */
public final class Output implements AutoCloseable {
  /** Between documents, this much is worth a round trip if the database is idle. */
  private static final long SHIPMENT_BYTES = 1 << 20;

  /** At this much, rows go even in mid-document. */
  private static final long MOST_BYTES = 6 << 20;

  final Database database;
  final Counters counters;
  final TablePolicy policy;
  final Shipper shipper;
  long documentId;
  OffsetDateTime modified = Instant.EPOCH.atOffset(ZoneOffset.UTC);

  private final Tables tables;
  private final Set<Target> targets = new LinkedHashSet<>();
  private final List<Target> inDocument = new ArrayList<>();
  private final Set<Long> documents = new HashSet<>();
  private final Map<Long, Long> repeats = new HashMap<>();
  private long buffered;
  private long bufferedBeforeDocument;
  private boolean partlySent;
  private boolean counting;
  private boolean hasStages;
  private int stages;

  public Output(Database database, Counters counters, Tables tables, TablePolicy policy) {
    this.database = database;
    this.counters = counters;
    this.tables = tables;
    this.policy = policy;
    shipper = new Shipper(database.connection());
  }

  public Database database() {
    return database;
  }

  public Counters counters() {
    return counters;
  }

  public TablePolicy policy() {
    return policy;
  }

  public Tables tables() {
    return tables;
  }

  /** Binds a spec, with whatever DDL that takes. Parents must come first. Commits. */
  public Target prepare(TableSpec spec) throws SQLException {
    SqlTable table = tables.prepare(spec);
    return register(
        new Target(
            spec, table, spec.mode() != WriteMode.INSERT || awaitsParent(spec, table), this));
  }

  /** Binds a spec in mid-transaction, or returns null if that takes {@link #prepare}. */
  public @Nullable Target bindNow(TableSpec spec) throws SQLException {
    SqlTable table = tables.ready(spec);
    try {
      return table == null || spec.mode() != WriteMode.INSERT
          ? null
          : register(new Target(spec, table, false, this));
    } catch (TableMismatch mayBeOutOfDate) {
      return null;
    }
  }

  /** Lets go of a target whose rows are all {@link #flush flushed}. */
  public void release(Target target) {
    targets.remove(target);
  }

  private Target register(Target target) {
    targets.add(target);
    hasStages |= target.stage != null;
    return target;
  }

  private boolean awaitsParent(TableSpec spec, SqlTable table) throws SQLException {
    if (spec.parent() == null
        || spec.parent().columns().isEmpty()
        || !database.dialect().enforcesKeys()) {
      return false;
    }
    Connection connection = database.connection();
    DatabaseMetaData catalog = connection.getMetaData();
    String schema = table.name().schema();
    boolean hasSchemas = catalog.supportsSchemasInTableDefinitions();
    try (ResultSet keys =
        catalog.getImportedKeys(
            hasSchemas || schema == null ? connection.getCatalog() : schema,
            schema == null ? connection.getSchema() : schema,
            table.name().table())) {
      while (keys.next()) {
        String referenced = keys.getString("PKTABLE_NAME");
        if (targets.stream()
            .anyMatch(other -> other.table.name().table().equalsIgnoreCase(referenced))) {
          return true;
        }
      }
    }
    return false;
  }

  int nextStageNumber() {
    return ++stages;
  }

  /** Opens a document, whose id goes in {@code _file_id}. */
  public void start(long id, Instant lastModified) {
    documentId = id;
    if (hasStages) {
      modified = lastModified.atOffset(ZoneOffset.UTC);
      documents.add(id);
    }
    bufferedBeforeDocument = buffered;
    partlySent = false;
  }

  /** While this is on, rows are only counted, and as many are then left out of each table. */
  public void setCounting(boolean on) {
    counting = on;
  }

  public boolean isCounting() {
    return counting;
  }

  void join(Target target) {
    target.inDocument = true;
    target.buffer.mark();
    inDocument.add(target);
  }

  void buffered(long bytes) {
    buffered += bytes;
    if (buffered > MOST_BYTES) {
      partlySent = true;
      try {
        ship();
      } catch (SQLException e) {
        throw new UncheckedSqlException(e);
      }
    }
  }

  /** The open document's rows so far, by table. */
  public Map<String, Long> rowCounts() {
    Map<String, Long> counts = new TreeMap<>();
    inDocument.forEach(target -> counts.merge(target.spec.name(), target.count, Long::sum));
    return counts;
  }

  /** Keeps the open document's rows. */
  public void end() throws SQLException {
    closeDocument();
    if (buffered > MOST_BYTES / 2 || (buffered > SHIPMENT_BYTES && shipper.isIdle())) {
      ship();
    }
  }

  /** Takes the open document's rows back. Returns false if only a rollback can. */
  public boolean drop() {
    inDocument.forEach(target -> target.buffer.reset());
    buffered = bufferedBeforeDocument;
    closeDocument();
    return !partlySent;
  }

  private void closeDocument() {
    for (Target target : inDocument) {
      target.inDocument = false;
      target.count = 0;
      target.skip = 0;
    }
    inDocument.clear();
    counting = false;
  }

  private void ship() throws SQLException {
    List<RowBuffer.Shipment> shipments = new ArrayList<>();
    for (Target target : targets) {
      if (target.buffer.bytes() > 0) {
        Stage stage = target.stage;
        if (stage != null && !stage.filled) {
          boolean takeTurnNow = childrenCouldBlockMerges();
          shipments.add(_ -> stage.open(takeTurnNow));
          stage.filled = true;
        }
        shipments.add(target.buffer.take());
      }
    }
    buffered = 0;
    if (!shipments.isEmpty()) {
      shipper.send(shipments);
    }
  }

  /** Such rows of a task that waits for its turn would deadlock the task that deletes orphans. */
  private boolean childrenCouldBlockMerges() {
    return database.dialect().scansWaitForWriters()
        && targets.stream()
            .anyMatch(target -> target.stage == null && target.spec.parent() != null);
  }

  /** Puts every row in its table. Afterwards the connection is the caller's. */
  public void flush() throws SQLException {
    partlySent |= !inDocument.isEmpty();
    ship();
    shipper.awaitIdle();
    bufferedBeforeDocument = 0;
    if (hasStages) {
      new Merge(database, targets).run(documents, repeats);
      documents.clear();
      documents.add(documentId);
    }
  }

  /** By file, how many flushed rows gave way to a later one of that file. Asking forgets them. */
  public Map<Long, Long> takeRepeats() {
    Map<Long, Long> taken = Map.copyOf(repeats);
    repeats.clear();
    return taken;
  }

  /** Waits until the connection is the caller's. */
  public void awaitIdle() throws SQLException {
    shipper.awaitIdle();
  }

  /** Deletes the rows that a file has in these tables. */
  public void deleteFile(long id, Collection<String> tableNames) throws SQLException {
    shipper.awaitIdle();
    new Merge(database, targets).deleteFile(id, tableNames);
  }

  /** Forgets everything since the last commit, and rolls back. */
  public void rollback() throws SQLException {
    try {
      shipper.awaitIdle();
    } catch (SQLException e) {
      if (database.classify(e) == Fault.OUTAGE) {
        throw e;
      }
    }
    closeDocument();
    for (Target target : targets) {
      target.buffer.take();
      target.forgetLookups();
      if (target.stage != null) {
        target.stage.filled = false;
      }
    }
    buffered = 0;
    documents.clear();
    repeats.clear();
    database.rollback();
  }

  @Override
  public void close() {
    shipper.close();
  }
}
