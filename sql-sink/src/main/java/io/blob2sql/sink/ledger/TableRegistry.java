package io.blob2sql.sink.ledger;

import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.FaultException;
import io.blob2sql.sink.sql.TableName;
import java.sql.SQLException;
import java.util.List;

/** Which pipelines fill each table, and whether blob2sql created it, in {@code blob2sql_tables}. */
public final class TableRegistry {
  private record Use(String table, String pipeline, boolean created) {}

  private final Database database;
  private final String pipeline;
  private final boolean named;

  /** {@code named} says whether {@code pipeline.name} was set, rather than left to its default. */
  public TableRegistry(Database database, String pipeline, boolean named) {
    this.database = database;
    this.pipeline = pipeline;
    this.named = named;
  }

  /**
   * Comes before CREATE TABLE, so that a crash between the two leaves no table unclaimed. Commits.
   */
  public void creating(TableName table) throws SQLException {
    List<Use> uses = uses(table);
    if (!uses.equals(List.of(new Use(table.toString(), pipeline, true)))) {
      forget(table);
      add(table, true);
    }
  }

  /** Commits. */
  public void forget(TableName table) throws SQLException {
    for (Use use : uses(table)) {
      database.update(
          "DELETE FROM blob2sql_tables WHERE id = ?", OwnTables.hash(use.table(), use.pipeline()));
    }
    database.commit();
  }

  /**
   * Registers this pipeline, commits, and returns whether blob2sql created the table. A renamed
   * connector would be a new pipeline and load every file again, so that must be asked for.
   */
  public boolean join(TableName table) throws SQLException {
    List<Use> uses = uses(table);
    if (uses.stream().noneMatch(use -> use.pipeline().equals(pipeline))) {
      if (!uses.isEmpty() && !named) {
        throw FaultException.setup(
            "The table %s is filled by the pipeline \"%s\". To go on with its files, set pipeline.name to that. To add this connector's files beside them, set pipeline.name to \"%s\".",
            table, uses.get(0).pipeline(), pipeline);
      }
      add(table, false);
    }
    database.commit();
    return uses.stream().anyMatch(Use::created);
  }

  private void add(TableName table, boolean created) throws SQLException {
    OwnTables.write(
        database,
        _ ->
            database.update(
                "INSERT INTO blob2sql_tables (id, table_name, pipeline, created) VALUES (?, ?, ?, ?)",
                OwnTables.hash(table.toString(), pipeline),
                table.toString(),
                pipeline,
                created));
    database.commit();
  }

  /** Compared here, since databases differ in what they take for the same text. */
  private List<Use> uses(TableName table) throws SQLException {
    return database
        .query(
            "SELECT table_name, pipeline, created FROM blob2sql_tables",
            row -> new Use(row.getString(1), row.getString(2), row.getBoolean(3)))
        .stream()
        .filter(use -> use.table().equals(table.toString()))
        .toList();
  }
}
