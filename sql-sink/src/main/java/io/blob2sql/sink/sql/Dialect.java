package io.blob2sql.sink.sql;

import io.blob2sql.core.value.ColumnType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between databases. An instance serves one connection, or none to print DDL. */
public interface Dialect extends Alterations {

  /** How many decimals of a second its finest types keep. */
  default int fractionDigits() {
    return 6;
  }

  /** False if a unique key stops nothing, so that writers must take turns. */
  default boolean enforcesKeys() {
    return true;
  }

  /** Whether a DELETE waits for the uncommitted rows that it only passes over. */
  default boolean scansWaitForWriters() {
    return true;
  }

  default boolean storesNul() {
    return true;
  }

  /** The most columns of long text that are sure to fit in a row. */
  default int width() {
    return 300;
  }

  /**
   * A query whose rows nobody may change, and others may still read so, until its transaction ends.
   */
  String selectShared(String columns, String table, String condition);

  @Override
  default String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  default String quote(TableName name) {
    return name.map(this::quote).toString();
  }

  /** The name that the database looks for when it is written without quotes. */
  default String fold(String name) {
    return name;
  }

  /**
   * The spelling of a new table or column.
   *
   * @throws FaultException if the database would shorten or refuse it
   */
  String newName(String name) throws FaultException;

  /** The SQL for a type. A key's text compares exactly, and is short enough for an index. */
  String sqlType(ColumnType type, boolean key);

  /** What follows the column list of a new table. */
  default String tableOptions() {
    return "";
  }

  /**
   * Gives the {@link ColumnFacts} of a table in order, and no rows if there is no such table.
   *
   * @param parameters takes the values to bind
   */
  String columnsQuery(TableName table, List<Object> parameters);

  SqlColumn interpret(ColumnFacts facts);

  /** A query for its first rows only. {@code query} is what follows SELECT. */
  default String first(int rows, String query) {
    return "SELECT " + query + " LIMIT " + rows;
  }

  /** A text column of the sink's own tables, for a comparison that heeds case. */
  default String exactly(String column) {
    return column;
  }

  /** The column with whatever more it must check as part of a key. */
  default SqlColumn asKey(SqlColumn column) {
    return column;
  }

  /** The fastest way into a table, whose name is quoted already. */
  RowBuffer buffer(String table, List<SqlColumn> columns);

  /** For a few rows at a time that are mostly binary. */
  default RowBuffer binaryBuffer(String table, List<SqlColumn> columns) {
    return buffer(table, columns);
  }

  /** Whether an ordinary account may create temporary tables. */
  default boolean grantsTemporaryTables() {
    return true;
  }

  /** How statements refer to a temporary table. */
  default String temporaryName(String name) {
    return name;
  }

  /** Creates an empty temporary table with the columns of {@code SELECT columns from}. */
  String createTemporary(String name, String columns, String from);

  /**
   * A temporary table, to be joined to a far larger one by its index. The column is a number that
   * is never NULL.
   */
  default String probing(String table, String column) {
    return table;
  }

  /** Sets the quoted columns of {@code table t} to those of {@code source s}, where they join. */
  String update(String table, String source, String join, List<String> columns);

  /** A user's statement as the driver takes it. */
  default String userStatement(String sql) {
    return sql;
  }

  /** A query that must use an index, however small the database takes its table to be. */
  default String byIndex(String query) {
    return query;
  }

  default void commit(Connection connection) throws SQLException {
    connection.commit();
  }

  default void rollback(Connection connection) throws SQLException {
    connection.rollback();
  }

  /** Follows each commit and rollback. */
  default void afterTransaction(Connection connection) throws SQLException {}

  /** Binds null, a value of a {@link ColumnType}'s class, or a {@link StreamedText}. */
  default void bind(PreparedStatement statement, int index, @Nullable Object value)
      throws SQLException {
    if (value instanceof StreamedText text) {
      statement.setCharacterStream(index, text.open());
    } else if (value instanceof StreamedBytes bytes) {
      statement.setBinaryStream(index, bytes.open(), bytes.length());
    } else {
      statement.setObject(index, value);
    }
  }

  /** Reads a column that was created as {@code timestamptz}. */
  default Instant instant(ResultSet row, int column) throws SQLException {
    return row.getObject(column, OffsetDateTime.class).toInstant();
  }

  Fault classify(SQLException failure);
}
