package io.blob2sql.sink.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.blob2sql.core.mapping.Table;
import io.blob2sql.sink.ledger.Counters;
import io.blob2sql.sink.ledger.OwnTables;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.FaultException;
import io.blob2sql.sink.sql.RowBuffer;
import io.blob2sql.sink.sql.SqlColumn;
import io.blob2sql.sink.sql.SqlTable;
import io.blob2sql.sink.sql.TableName;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A temporary table that holds a transaction's rows until all are there. It serves an upsert, and a
 * table whose foreign key needs parents that the row engine finishes after their children.
 */
public final class Stage {
  static final int EXTRA_COLUMNS = 3;

  private static final String EXTRAS =
      "f.id AS blob2sql_file, f.id AS blob2sql_order, f.modified AS blob2sql_modified";

  private final Database database;
  private final Dialect dialect;
  private final WriteMode mode;
  private final String target;
  private final List<SqlColumn> columns;
  private final List<String> names;
  private final List<String> key = new ArrayList<>();
  private final @Nullable String fileId;
  private final String name;
  private final String lock;

  /** Whether other tasks fill the same table. */
  private final boolean shared;

  private final Counters counters;
  private long order;
  private boolean hasTurn;
  private boolean keysRepeat;
  boolean filled;

  /** Commits. */
  Stage(TableSpec spec, SqlTable table, List<SqlColumn> columns, Output output)
      throws SQLException {
    database = output.database;
    dialect = database.dialect();
    mode = spec.mode();
    target = dialect.quote(table.name());
    this.columns = new ArrayList<>(columns);
    names = columns.stream().map(column -> dialect.quote(column.name())).toList();
    for (String column : spec.key()) {
      key.add(dialect.quote(table.require(column).name()));
    }
    SqlColumn link = table.column(Table.FILE_ID);
    fileId = link == null ? null : dialect.quote(link.name());
    SqlTable ledger = requireNonNull(database.describe(OwnTables.FILES.name()));
    this.columns.add(ledger.require("id").renamed(dialect.fold("blob2sql_file")));
    this.columns.add(ledger.require("id").renamed(dialect.fold("blob2sql_order")));
    this.columns.add(ledger.require("modified").renamed(dialect.fold("blob2sql_modified")));
    lock = lockOf(table.name().toString());
    counters = output.counters;
    counters.ensure(lock, 0);
    name = create(dialect.temporaryName("blob2sql_rows_" + output.nextStageNumber()), spec.name());
    shared = name.equals(lastingName(spec.name()));
  }

  /**
   * For an account that may not create temporary tables: a lasting one, which it need only fill.
   */
  public static String lastingDdl(Dialect dialect, String table) {
    return "CREATE TABLE %s AS SELECT t.*, %s %s"
        .formatted(lastingName(table), EXTRAS, from(dialect.quote(TableName.parse(table))));
  }

  /** The counter that those who merge into a table lock. */
  public static String lockOf(String table) {
    return "lock:" + OwnTables.hash(table);
  }

  private static String lastingName(String table) {
    return "blob2sql_stage_" + OwnTables.hash(table).substring(0, 12);
  }

  private static String from(String table) {
    return "FROM " + table + " t CROSS JOIN blob2sql_files f WHERE 1 = 0";
  }

  private String create(String temporary, String table) throws SQLException {
    try {
      database.define(
          List.of(
              dialect.createTemporary(temporary, list("t.", names) + ", " + EXTRAS, from(target))));
      return temporary;
    } catch (SQLException e) {
      if (database.isPassing(e)) {
        throw e;
      }
      if (database.describe(TableName.parse(lastingName(table))) == null) {
        throw FaultException.setup(
            "Rows for %s pass through a temporary table, which cannot be created. Grant that right, or have a DBA run: %s. %s",
            table, lastingDdl(dialect, table), database.login().describe(e));
      }
      return lastingName(table);
    }
  }

  RowBuffer buffer() {
    return dialect.buffer(name, columns);
  }

  /** Comes before a transaction's first rows. */
  void open(boolean takeTurnNow) throws SQLException {
    hasTurn = shared || takeTurnNow;
    if (hasTurn) {
      counters.lock(lock);
    }
  }

  /** Comes before the merge: two tasks that both found a key missing would both insert it. */
  void awaitTurn() throws SQLException {
    if (!hasTurn && mode != WriteMode.INSERT) {
      counters.lock(lock);
    }
  }

  /** Fills the last places of a row. */
  void label(@Nullable Object[] row, long documentId, OffsetDateTime modified) {
    row[row.length - 3] = documentId;
    row[row.length - 2] = ++order;
    row[row.length - 1] = modified;
  }

  /** The files of the table's rows that the merge may overwrite. */
  List<Long> filesOverwritten() throws SQLException {
    return fileId == null || mode == WriteMode.INSERT
        ? List.of()
        : database.query(
            "SELECT DISTINCT t.%s FROM %s t JOIN %s s ON %s"
                .formatted(fileId, target, probing(), sameKey()),
            row -> row.getLong(1));
  }

  /** Adds, by file, how many rows give way to a later one of the same file. */
  void countRepeats(Map<Long, Long> repeats) throws SQLException {
    String repeated = "1 FROM %s GROUP BY %s HAVING COUNT(*) > 1".formatted(name, list("", key));
    keysRepeat =
        mode != WriteMode.INSERT
            && !database.query(dialect.first(1, repeated), row -> true).isEmpty();
    if (keysRepeat) {
      database.query(
          "SELECT blob2sql_file, SUM(n - 1) FROM (SELECT blob2sql_file, COUNT(*) AS n FROM %s GROUP BY blob2sql_file, %s HAVING COUNT(*) > 1) r GROUP BY blob2sql_file"
              .formatted(name, list("", key)),
          row -> repeats.merge(row.getLong(1), row.getLong(2), Long::sum));
    }
  }

  /**
   * Follows {@link #countRepeats}, and moves the rows to their table. The database compares the
   * keys, by its own collation.
   */
  void merge() throws SQLException {
    String insert =
        "INSERT INTO %s (%s) SELECT %s FROM ".formatted(target, list("", names), list("s.", names));
    // So that identity columns count in the rows' order. Synapse has no such promise or clause.
    String ordered = dialect.enforcesKeys() ? " ORDER BY s.blob2sql_order" : "";
    if (mode == WriteMode.INSERT) {
      database.update(insert + name + " s" + ordered);
    } else {
      String winners =
          !keysRepeat
              ? probing()
              : "(SELECT * FROM (SELECT x.*, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY blob2sql_modified DESC, blob2sql_order DESC) AS blob2sql_rank FROM %s x) r WHERE blob2sql_rank = 1)"
                  .formatted(list("", key), name);
      List<String> changed = names.stream().filter(column -> !key.contains(column)).toList();
      if (!changed.isEmpty()) {
        database.update(dialect.update(target, winners, sameKey() + notNewer(), changed));
      }
      if (mode == WriteMode.UPSERT) {
        database.update(
            insert
                + "%s s LEFT JOIN %s t ON %s WHERE t.%s IS NULL"
                    .formatted(winners, target, sameKey(), key.get(0))
                + ordered);
      }
    }
    database.update("DELETE FROM " + name);
    filled = false;
  }

  private String probing() {
    return dialect.probing(name, "blob2sql_order");
  }

  private String sameKey() {
    return key.stream().map(column -> "t." + column + " = s." + column).collect(joining(" AND "));
  }

  private String notNewer() {
    return fileId == null
        ? ""
        : " AND NOT EXISTS (SELECT 1 FROM blob2sql_files f WHERE f.id = t.%s AND f.modified > s.blob2sql_modified)"
            .formatted(fileId);
  }

  private static String list(String prefix, List<String> columns) {
    return columns.stream().map(column -> prefix + column).collect(joining(", "));
  }
}
