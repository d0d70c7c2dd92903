package io.blob2sql.sink.ledger;

import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.FaultException;
import java.sql.SQLException;

/** The named numbers in {@code blob2sql_state}: the stored format, the next id, and locks. */
public final class Counters {

  private static final String NEXT_ID = "next_id";
  private static final String EVERYTHING = "lock";
  private static final int ID_BLOCK = 1_000;

  private final Database database;
  private long nextId;
  private long idLimit;

  /** Commits. */
  public Counters(Database database) throws SQLException {
    this.database = database;
    ensure(StoredFormat.COUNTER, StoredFormat.TABLES);
    ensure(EVERYTHING, 0);
    ensure(
        NEXT_ID,
        database.query("SELECT MAX(id) FROM blob2sql_files", row -> row.getLong(1)).get(0) + 1);
  }

  /** Adds the counter if it is missing, and commits. */
  public void ensure(String name, long first) throws SQLException {
    if (database
        .query("SELECT amount FROM blob2sql_state WHERE name = ?", row -> true, name)
        .isEmpty()) {
      OwnTables.write(
          database,
          _ ->
              database.update(
                  "INSERT INTO blob2sql_state (name, amount) VALUES (?, ?)", name, first));
    }
    database.commit();
  }

  /** Starts a transaction. Where keys stop nothing, its fence is that it runs alone. */
  public void begin() throws SQLException {
    if (!database.dialect().enforcesKeys()) {
      lock(EVERYTHING);
    }
  }

  /** Keeps out whoever locks the same counter, until the transaction ends. */
  public void lock(String name) throws SQLException {
    lock(database, name);
  }

  public static void lock(Database database, String name) throws SQLException {
    add(database, name, 1);
  }

  /** Makes sure of {@code count} ids. It commits, so it must come before a transaction. */
  public void reserveIds(int count) throws SQLException {
    if (idLimit - nextId < count) {
      long block = 4L * count + ID_BLOCK;
      add(database, NEXT_ID, block);
      long limit = read(database, NEXT_ID);
      database.commit();
      idLimit = limit;
      nextId = limit - block;
    }
  }

  public long nextId() {
    if (nextId == idLimit) {
      throw new IllegalStateException("No id is reserved");
    }
    return nextId++;
  }

  private static void add(Database database, String name, long amount) throws SQLException {
    if (database.update(
            "UPDATE blob2sql_state SET amount = amount + ? WHERE name = ?", amount, name)
        == 0) {
      throw FaultException.setup("blob2sql_state has lost its row %s.", name);
    }
  }

  /** Where keys stop nothing, two tasks may both have added the row. */
  static long read(Database database, String name) throws SQLException {
    return database
        .query("SELECT MAX(amount) FROM blob2sql_state WHERE name = ?", row -> row.getLong(1), name)
        .get(0);
  }
}
