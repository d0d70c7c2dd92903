package io.blob2sql.sink.dialect.postgresql;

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
import io.blob2sql.sink.sql.TextRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL, written by COPY. */
final class PostgresDialect implements Dialect {
  private static final TextRows.Format COPY = new TextRows.Format("\\x", true, false);
  private static final int LONGEST_VARCHAR = 10_485_760;

  /** The driver holds a parameter in memory several times over. */
  private static final int LONGEST_PARAMETER = 40_000_000;

  @Override
  public boolean scansWaitForWriters() {
    return false;
  }

  /** Until autovacuum has analyzed a table that grows fast, each look-up would read all of it. */
  @Override
  public String byIndex(String query) {
    return "SET LOCAL enable_seqscan = off; " + query + "; SET LOCAL enable_seqscan TO DEFAULT";
  }

  @Override
  public boolean storesNul() {
    return false;
  }

  @Override
  public String selectShared(String columns, String table, String condition) {
    return "SELECT %s FROM %s WHERE %s FOR SHARE".formatted(columns, table, condition);
  }

  /** With E, it means the same whatever standard_conforming_strings is. */
  @Override
  public String literal(String text) {
    return "E" + Dialect.super.literal(text.replace("\\", "\\\\"));
  }

  @Override
  public String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  public String newName(String name) throws FaultException {
    if (name.matches("[xc]m(in|ax)|ctid|tableoid")) {
      throw FaultException.setup(
          "PostgreSQL keeps the name %s for a column of its own. Choose another.", name);
    }
    return Sql.checkLength(name, name.getBytes(UTF_8).length, 63, "bytes");
  }

  @Override
  public String sqlType(ColumnType type, boolean key) {
    return switch (type.kind()) {
      case TEXT ->
          type.size() == 0 || type.size() > LONGEST_VARCHAR
              ? "text"
              : "varchar(" + type.size() + ")";
      case DECIMAL -> "numeric(" + type.size() + "," + type.scale() + ")";
      case DOUBLE -> "double precision";
      case BINARY -> "bytea";
      case JSON -> "jsonb";
      default -> type.toString();
    };
  }

  @Override
  public String columnsQuery(TableName table, List<Object> parameters) {
    parameters.add(quote(table));
    return """
    SELECT column_name, udt_name, character_maximum_length, numeric_precision, numeric_scale,
      datetime_precision, is_nullable = 'YES',
      column_default IS NOT NULL OR is_identity = 'YES' OR domain_name IS NOT NULL,
      is_generated = 'NEVER' AND identity_generation IS DISTINCT FROM 'ALWAYS', ''
    FROM information_schema.columns, pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.oid = to_regclass(?) AND table_schema = n.nspname AND table_name = c.relname
    ORDER BY ordinal_position\
    """;
  }

  @Override
  public SqlColumn interpret(ColumnFacts facts) {
    return switch (facts.typeName()) {
      case "int2" -> SqlColumn.ranged(facts, Short.MIN_VALUE, Short.MAX_VALUE);
      case "int4" -> SqlColumn.of(facts, Kind.INT);
      case "int8" -> SqlColumn.of(facts, Kind.BIGINT);
      case "numeric" -> numeric(facts);
      case "money" -> SqlColumn.of(facts, new ColumnType(Kind.DECIMAL, 18, 2));
      case "float4" -> SqlColumn.real(facts);
      case "float8" -> SqlColumn.of(facts, Kind.DOUBLE);
      case "bool" -> SqlColumn.of(facts, Kind.BOOLEAN);
      case "bytea" -> SqlColumn.of(facts, Kind.BINARY);
      case "json", "jsonb" -> SqlColumn.of(facts, Kind.JSON);
      case "date", "time", "timestamp", "timestamptz", "uuid", "xml" ->
          SqlColumn.of(facts, ColumnType.parse(facts.typeName()));
      case "name" ->
          SqlColumn.of(facts, Kind.TEXT)
              .refusing(
                  value -> value.toString().getBytes(UTF_8).length > 63,
                  "is longer than the 63 bytes of the column");
      // The server reads any other type from its text, and refuses what it cannot.
      default -> SqlColumn.of(facts, facts.sized(Kind.TEXT));
    };
  }

  /** The catalog shows a negative scale, which rounds to tens or more, as one above 1,000. */
  private static SqlColumn numeric(ColumnFacts facts) {
    if (facts.scale() <= 1_000) {
      return SqlColumn.of(facts, facts.decimal());
    }
    int scale = facts.scale() - 2_048;
    return SqlColumn.of(facts, Kind.DECIMAL)
        .refusing(
            value ->
                ((BigDecimal) value).signum() != 0
                    && ((BigDecimal) value).stripTrailingZeros().scale() > scale,
            "would be rounded by the column");
  }

  @Override
  public RowBuffer buffer(String table, List<SqlColumn> columns) {
    String copy = "COPY %s (%s) FROM STDIN".formatted(table, Sql.names(this, columns));
    return new TextRows(
        COPY,
        (connection, rows, count) -> {
          try {
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn(copy, rows);
          } catch (IOException e) {
            throw new FaultException(Fault.OUTAGE, String.valueOf(e.getMessage()));
          }
        });
  }

  /** COPY would take the bytes as hex digits, and parameters go as they are. */
  @Override
  public RowBuffer binaryBuffer(String table, List<SqlColumn> columns) {
    return ObjectRows.batched(Sql.insert(this, table, columns, 1), this::bind);
  }

  @Override
  public String createTemporary(String name, String columns, String from) {
    return "CREATE TEMPORARY TABLE %s ON COMMIT DELETE ROWS AS SELECT %s %s"
        .formatted(name, columns, from);
  }

  /**
   * The planner takes the condition to keep few rows. Otherwise it reads all of a table of millions
   * for each batch.
   */
  @Override
  public String probing(String table, String column) {
    return "(SELECT * FROM %1$s WHERE %2$s = %2$s + 0)".formatted(table, column);
  }

  @Override
  public String update(String table, String source, String join, List<String> columns) {
    return "UPDATE %s t SET %s FROM %s s WHERE %s"
        .formatted(table, Sql.assignments("", columns), source, join);
  }

  /** Text goes without a type, so that it suits a parameter or a column of any. */
  @Override
  public void bind(PreparedStatement statement, int index, @Nullable Object value)
      throws SQLException {
    if (value instanceof StreamedText text) {
      if (text.utf8Length() > LONGEST_PARAMETER) {
        throw new FaultException(
            Fault.DATA,
            "The file is over 40 MB, too large to bind as :document. Load it into raw.table, and find it there by :file_id.");
      }
      bind(statement, index, text.readAll());
    } else if (value instanceof String) {
      statement.setObject(index, value, Types.OTHER);
    } else {
      Dialect.super.bind(statement, index, value);
    }
  }

  @Override
  public Fault classify(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    if (state.equals("55P03")) {
      return Fault.CONFLICT;
    }
    // Out of resources, shut down or cancelled, failing storage, or a standby that is read-only.
    if (state.matches("(53|57|58).*|25006|25P03")) {
      return Fault.OUTAGE;
    }
    // A row past a limit, or a function's RAISE.
    return state.matches("(54|P0).*") ? Fault.DATA : Fault.ofState(failure);
  }
}
