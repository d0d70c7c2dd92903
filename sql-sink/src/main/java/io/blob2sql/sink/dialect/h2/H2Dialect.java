package io.blob2sql.sink.dialect.h2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.value.ColumnType;
import io.blob2sql.core.value.ColumnType.Kind;
import io.blob2sql.sink.sql.ColumnFacts;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.Fault;
import io.blob2sql.sink.sql.FaultException;
import io.blob2sql.sink.sql.ObjectRows;
import io.blob2sql.sink.sql.RowBuffer;
import io.blob2sql.sink.sql.Sql;
import io.blob2sql.sink.sql.SqlColumn;
import io.blob2sql.sink.sql.StreamedText;
import io.blob2sql.sink.sql.TableName;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.api.ErrorCode;
import org.jspecify.annotations.Nullable;

/** H2, written by batches of INSERT. */
final class H2Dialect implements Dialect {
  /**
   * A lock for each database. If a commit writes the file in the middle of a rollback, H2 restores
   * a row twice, the second time over what another task has done to it since.
   */
  private static final Map<String, Object> ENDINGS = new ConcurrentHashMap<>();

  private final Object ending;
  private final boolean foldsUp;
  private final boolean foldsDown;

  H2Dialect(String database, boolean foldsUp, boolean foldsDown) {
    ending = ENDINGS.computeIfAbsent(database, _ -> new Object());
    this.foldsUp = foldsUp;
    this.foldsDown = foldsDown;
  }

  @Override
  public int fractionDigits() {
    return 9;
  }

  @Override
  public void commit(Connection connection) throws SQLException {
    synchronized (ending) {
      connection.commit();
    }
  }

  @Override
  public void rollback(Connection connection) throws SQLException {
    synchronized (ending) {
      connection.rollback();
    }
  }

  /** H2 has no share locks, so its loads take turns. */
  @Override
  public String selectShared(String columns, String table, String condition) {
    return "SELECT %s FROM %s WHERE %s FOR UPDATE".formatted(columns, table, condition);
  }

  @Override
  public String addColumns(TableName table, List<String> definitions) {
    return "ALTER TABLE " + quote(table) + " ADD (" + String.join(", ", definitions) + ")";
  }

  @Override
  public String dropColumns(TableName table, List<String> columns) {
    return Sql.dropListed(this, table, columns);
  }

  @Override
  public String fold(String name) {
    return foldsUp
        ? name.toUpperCase(Locale.ROOT)
        : foldsDown ? name.toLowerCase(Locale.ROOT) : name;
  }

  /** Folded, so that queries need no quotes. */
  @Override
  public String newName(String name) throws FaultException {
    return Sql.checkLength(fold(name), name.length(), 256, "characters");
  }

  @Override
  public String sqlType(ColumnType type, boolean key) {
    return switch (type.kind()) {
      // H2 counts an emoji twice. The row engine has checked the length already.
      case TEXT -> type.size() == 0 ? "VARCHAR" : "VARCHAR(" + 2L * type.size() + ")";
      case XML, JSON -> "CLOB";
      case DECIMAL -> "NUMERIC(" + type.size() + "," + type.scale() + ")";
      case DOUBLE -> "DOUBLE PRECISION";
      case TIME -> "TIME(9)";
      case TIMESTAMP -> "TIMESTAMP(9)";
      case TIMESTAMPTZ -> "TIMESTAMP(9) WITH TIME ZONE";
      case BINARY -> key ? "VARBINARY" : "BLOB";
      default -> type.toString().toUpperCase(Locale.ROOT);
    };
  }

  @Override
  public String columnsQuery(TableName table, List<Object> parameters) {
    parameters.add(table.table());
    parameters.add(requireNonNullElse(table.schema(), ""));
    return """
    SELECT COLUMN_NAME, DATA_TYPE, CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, NUMERIC_SCALE,
      DATETIME_PRECISION, IS_NULLABLE = 'YES', COLUMN_DEFAULT IS NOT NULL OR IS_IDENTITY = 'YES',
      IS_GENERATED = 'NEVER' AND IDENTITY_GENERATION IS DISTINCT FROM 'ALWAYS', ''
    FROM INFORMATION_SCHEMA.COLUMNS
    WHERE TABLE_NAME = ? AND TABLE_SCHEMA = COALESCE(NULLIF(?, ''), CURRENT_SCHEMA)
    ORDER BY ORDINAL_POSITION\
    """;
  }

  @Override
  public SqlColumn interpret(ColumnFacts facts) {
    return switch (facts.typeName()) {
      case "tinyint" -> SqlColumn.ranged(facts, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case "smallint" -> SqlColumn.ranged(facts, Short.MIN_VALUE, Short.MAX_VALUE);
      case "integer" -> SqlColumn.of(facts, Kind.INT);
      case "numeric" -> SqlColumn.of(facts, facts.decimal());
      case "decfloat" ->
          SqlColumn.of(facts, Kind.DECIMAL)
              .refusing(
                  value ->
                      ((BigDecimal) value).stripTrailingZeros().precision() > facts.precision(),
                  "would be rounded by the column");
      case "real" -> SqlColumn.real(facts);
      case "double precision" -> SqlColumn.of(facts, Kind.DOUBLE);
      case "timestamp with time zone" -> SqlColumn.of(facts, Kind.TIMESTAMPTZ);
      case "binary" -> SqlColumn.fixedBinary(facts);
      case "binary varying", "binary large object" -> SqlColumn.of(facts, facts.sized(Kind.BINARY));
      case "bigint", "boolean", "date", "time", "timestamp", "uuid", "json" ->
          SqlColumn.of(facts, ColumnType.parse(facts.typeName()));
      default -> SqlColumn.of(facts, facts.sized(Kind.TEXT));
    };
  }

  @Override
  public RowBuffer buffer(String table, List<SqlColumn> columns) {
    return ObjectRows.batched(
        Sql.insert(this, table, columns, 1),
        (statement, index, value) ->
            bind(
                statement,
                index,
                columns.get(index - 1).kind() == Kind.JSON ? json(value) : value));
  }

  /** A JSON column parses bytes, but would take text for one JSON string. */
  private static byte @Nullable [] json(@Nullable Object value) {
    return value == null
        ? null
        : (value instanceof StreamedText text ? text.readAll() : value.toString()).getBytes(UTF_8);
  }

  @Override
  public String createTemporary(String name, String columns, String from) {
    return "CREATE CACHED LOCAL TEMPORARY TABLE %s AS SELECT %s %s".formatted(name, columns, from);
  }

  @Override
  public String update(String table, String source, String join, List<String> columns) {
    return "MERGE INTO %s t USING %s s ON (%s) WHEN MATCHED THEN UPDATE SET %s"
        .formatted(table, source, join, Sql.assignments("", columns));
  }

  @Override
  public Fault classify(SQLException failure) {
    return switch (failure.getErrorCode()) {
      case ErrorCode.LOCK_TIMEOUT_1, ErrorCode.CONCURRENT_UPDATE_1 -> Fault.CONFLICT;
      case ErrorCode.CONNECTION_BROKEN_1,
          ErrorCode.DATABASE_IS_CLOSED,
          ErrorCode.DATABASE_CALLED_AT_SHUTDOWN,
          ErrorCode.DATABASE_ALREADY_OPEN_1,
          ErrorCode.IO_EXCEPTION_1,
          ErrorCode.IO_EXCEPTION_2 ->
          Fault.OUTAGE;
      case ErrorCode.INVALID_VALUE_2, ErrorCode.INVALID_VALUE_PRECISION -> Fault.DATA;
      default -> Fault.ofState(failure);
    };
  }
}
