package io.blob2sql.sink.sql;

import io.blob2sql.core.Text;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection and its dialect. Every statement is in a transaction that the caller ends. */
public final class Database implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  /** Well below SQL Server's 2,100 parameters. */
  private static final int LIST_LENGTH = 512;

  /** Reads the current row of a result. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Login login;
  private final Connection connection;
  private final Dialect dialect;

  private Database(Login login, Connection connection, Dialect dialect) {
    this.login = login;
    this.connection = connection;
    this.dialect = dialect;
  }

  public static Database open(Login login) throws SQLException {
    Connection connection = login.vendor().connect(login);
    try {
      Dialect dialect = login.vendor().detect(connection);
      connection.setAutoCommit(false);
      return new Database(login, connection, dialect);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  public Login login() {
    return login;
  }

  public Connection connection() {
    return connection;
  }

  public Dialect dialect() {
    return dialect;
  }

  public Fault classify(SQLException failure) {
    return classify(dialect, failure);
  }

  public static Fault classify(Dialect dialect, SQLException failure) {
    return failure instanceof FaultException known ? known.fault() : dialect.classify(failure);
  }

  public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters);
        ResultSet result = firstRows(statement)) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(reader.read(result));
      }
      return rows;
    }
  }

  /** A setting may come before the query. */
  private static ResultSet firstRows(PreparedStatement statement) throws SQLException {
    boolean hasRows = statement.execute();
    while (!hasRows && statement.getUpdateCount() >= 0) {
      hasRows = statement.getMoreResults();
    }
    return statement.getResultSet();
  }

  /**
   * Runs a query for some of an indexed column's values at a time. They are bound last, in place of
   * its {@code %s}.
   */
  public <T> List<T> queryIn(String sql, Collection<?> values, RowReader<T> reader, Object... first)
      throws SQLException {
    List<T> rows = new ArrayList<>();
    List<?> all = List.copyOf(values);
    for (int from = 0; from < all.size(); from += LIST_LENGTH) {
      List<?> some = all.subList(from, Math.min(all.size(), from + LIST_LENGTH));
      String marks = "?,".repeat(some.size() - 1) + "?";
      rows.addAll(
          query(
              dialect.byIndex(sql.formatted(marks)),
              reader,
              Stream.concat(Stream.of(first), some.stream()).toArray()));
    }
    return rows;
  }

  /** Returns how many rows the statement matched. */
  public int update(String sql, @Nullable Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters)) {
      return statement.executeUpdate();
    }
  }

  /** Runs a statement to its end, since an error can hide behind a result. */
  public void call(String sql, @Nullable Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(dialect.userStatement(sql), parameters)) {
      for (boolean rows = statement.execute(); rows || statement.getUpdateCount() >= 0; ) {
        if (rows) {
          try (ResultSet result = statement.getResultSet()) {
            while (result.next()) {
              LOG.trace("Passing over a row that the statement returned");
            }
          }
        }
        rows = statement.getMoreResults();
      }
    }
  }

  /** Runs SQL that has no parameters, whatever marks its text holds. */
  public void execute(String sql) throws SQLException {
    LOG.debug("Running {}", Text.printable(sql));
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  /** Commits, and runs DDL outside any transaction, as some databases demand. */
  public void define(List<String> statements) throws SQLException {
    dialect.commit(connection);
    connection.setAutoCommit(true);
    try {
      for (String sql : statements) {
        execute(sql);
      }
    } finally {
      if (!connection.isClosed()) {
        connection.setAutoCommit(false);
      }
    }
  }

  /**
   * The table of this name as written or, failing that, as the database reads it without quotes.
   */
  public @Nullable SqlTable describe(TableName name) throws SQLException {
    List<Object> parameters = new ArrayList<>();
    String sql = dialect.columnsQuery(name, parameters);
    List<SqlColumn> columns =
        query(sql, row -> dialect.interpret(ColumnFacts.read(row)), parameters.toArray());
    if (!columns.isEmpty()) {
      return new SqlTable(name, columns);
    }
    TableName folded = name.map(dialect::fold);
    return folded.equals(name) ? null : describe(folded);
  }

  /**
   * The name for a new table: as written or, if its schema is not spelled so, as the database reads
   * it without quotes. That is where {@link #describe} will look.
   */
  public TableName inKnownSchema(TableName name) throws SQLException {
    String schema = name.schema();
    boolean asWritten =
        schema == null
            || schema.equals(dialect.fold(schema))
            || !query(
                    "SELECT 1 FROM INFORMATION_SCHEMA.SCHEMATA WHERE SCHEMA_NAME = ?",
                    row -> true,
                    schema)
                .isEmpty();
    return asWritten ? name : name.map(dialect::fold);
  }

  /** Creates the table. It is no error if another task gets there first. */
  public SqlTable create(TableDefinition table) throws SQLException {
    Ddl ddl = new Ddl(dialect);
    String problem = "It is not there afterwards.";
    try {
      define(ddl.create(table));
      LOG.info("Created the table {}.", Text.printable(table.name().toString()));
    } catch (SQLException e) {
      if (e instanceof FaultException || isPassing(e)) {
        throw e;
      }
      problem = login.describe(e);
    }
    SqlTable created = describe(ddl.newName(table.name()));
    if (created == null) {
      throw FaultException.setup(
          "The table %s cannot be created. Let the account create tables, or have a DBA run what `blob2sql preview --ddl` prints. %s",
          table.name(), problem);
    }
    return created;
  }

  /** Whether the same statement may work later. */
  public boolean isPassing(SQLException failure) {
    return classify(failure) == Fault.OUTAGE || classify(failure) == Fault.CONFLICT;
  }

  public void commit() throws SQLException {
    dialect.commit(connection);
    dialect.afterTransaction(connection);
  }

  public void rollback() throws SQLException {
    dialect.rollback(connection);
    dialect.afterTransaction(connection);
  }

  private PreparedStatement prepare(String sql, @Nullable Object[] parameters) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    try {
      for (int i = 0; i < parameters.length; i++) {
        dialect.bind(
            statement,
            i + 1,
            parameters[i] instanceof Instant at ? at.atOffset(ZoneOffset.UTC) : parameters[i]);
      }
      return statement;
    } catch (SQLException | RuntimeException e) {
      statement.close();
      throw e;
    }
  }

  /** Cuts the connection, from any thread. */
  public void abort() {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      LOG.debug("The connection cannot be cut: {}", login.describe(e));
    }
  }

  /** Rolls back what is uncommitted. */
  @Override
  public void close() {
    try (connection) {
      if (!connection.getAutoCommit()) {
        dialect.rollback(connection);
      }
    } catch (SQLException e) {
      LOG.debug("The connection had ended already: {}", login.describe(e));
    }
  }
}
