package io.blob2sql.sink.dialect.mysql;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.Text;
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
import io.blob2sql.sink.sql.StreamedBytes;
import io.blob2sql.sink.sql.StreamedText;
import io.blob2sql.sink.sql.TableName;
import io.blob2sql.sink.sql.UncheckedSqlException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL 8 and later, and MariaDB. */
final class MySqlDialect implements Dialect {
  /** Three such columns fit in an index. */
  private static final int KEY_LENGTH = 255;

  private static final int LONGEST_VARCHAR = 4_000;
  private static final Pattern INFILE = Pattern.compile("(?i)\\bINFILE\\b");

  private final boolean mariaDb;
  private final boolean loadsData;
  private final long packetBytes;

  MySqlDialect(boolean mariaDb, boolean loadsData, long packetBytes) {
    this.mariaDb = mariaDb;
    this.loadsData = loadsData;
    this.packetBytes = packetBytes;
  }

  /** The driver sends a server any local file that the statement's text seems to name. */
  static boolean mayNameFile(String sql) {
    return INFILE.matcher(sql).find();
  }

  @Override
  public String quote(String name) {
    if (name.indexOf('\'') >= 0 && mayNameFile(name)) {
      throw new UncheckedSqlException(
          FaultException.setup("The name %s could be taken for a command.", name));
    }
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  public String newName(String name) throws FaultException {
    return Sql.checkLength(name, name.length(), 64, "characters");
  }

  @Override
  public String sqlType(ColumnType type, boolean key) {
    return switch (type.kind()) {
      case TEXT -> text(type.size(), key);
      // MySQL's JSON type would turn exact decimals into doubles. Its JSON functions take text.
      case XML, JSON -> "LONGTEXT";
      case TIME -> "TIME(6)";
      case TIMESTAMP, TIMESTAMPTZ -> "DATETIME(6)";
      case UUID -> "CHAR(36)";
      case BINARY -> key ? "VARBINARY(" + KEY_LENGTH + ")" : "LONGBLOB";
      default -> type.toString().toUpperCase(Locale.ROOT);
    };
  }

  private String text(int size, boolean key) {
    if (key) {
      return "VARCHAR(" + (size == 0 ? KEY_LENGTH : size) + ")";
    }
    return size == 0 || size > LONGEST_VARCHAR ? "LONGTEXT" : "VARCHAR(" + size + ")";
  }

  @Override
  public int width() {
    return 150;
  }

  @Override
  public String selectShared(String columns, String table, String condition) {
    return "SELECT %s FROM %s WHERE %s LOCK IN SHARE MODE".formatted(columns, table, condition);
  }

  @Override
  public String renameTable(TableName from, TableName to) {
    return "RENAME TABLE " + quote(from) + " TO " + quote(to);
  }

  /** A comment holds only the characters of three-byte UTF-8, and must not look like a command. */
  @Override
  public String literal(String text) {
    return Dialect.super.literal(
        INFILE
            .matcher(text)
            .replaceAll("$0_")
            .replaceAll("[^\\x{0}-\\x{FFFF}]", "?")
            .replace("\\", "\\\\"));
  }

  @Override
  public String inlineComment(String text) {
    return " COMMENT " + literal(Text.printable(text, COMMENT_LENGTH));
  }

  @Override
  public @Nullable String comment(TableName table, @Nullable String column, String text) {
    return column == null ? "ALTER TABLE " + quote(table) + inlineComment(text) : null;
  }

  @Override
  public String tableOptions() {
    // The default collation takes a for A, and utf8mb4_bin ignores trailing spaces.
    return " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE="
        + (mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin");
  }

  @Override
  public String columnsQuery(TableName table, List<Object> parameters) {
    String schema = requireNonNullElse(table.schema(), "");
    parameters.addAll(List.of(schema, table.table(), schema, table.table()));
    return """
    SELECT COLUMN_NAME, DATA_TYPE, CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, NUMERIC_SCALE,
      DATETIME_PRECISION, IS_NULLABLE = 'YES', COLUMN_DEFAULT IS NOT NULL OR EXTRA LIKE '%auto_increment%',
      COALESCE(GENERATION_EXPRESSION, '') = '',
      CONCAT(COLUMN_TYPE, (
        SELECT IF(e.TRANSACTIONS = 'NO', ' untransacted', '')
        FROM information_schema.TABLES t LEFT JOIN information_schema.ENGINES e ON e.ENGINE = t.ENGINE
        WHERE t.TABLE_SCHEMA = COALESCE(NULLIF(?, ''), DATABASE()) AND t.TABLE_NAME = ?))
    FROM information_schema.COLUMNS
    WHERE TABLE_SCHEMA = COALESCE(NULLIF(?, ''), DATABASE()) AND TABLE_NAME = ?
    ORDER BY ORDINAL_POSITION\
    """;
  }

  @Override
  public SqlColumn interpret(ColumnFacts facts) {
    if (facts.detail().endsWith(" untransacted")) {
      throw new UncheckedSqlException(
          FaultException.setup(
              "The table with the column %s has an engine that cannot roll back. Change it to InnoDB.",
              facts.name()));
    }
    return switch (facts.typeName()) {
      case "tinyint" ->
          facts.detail().startsWith("tinyint(1)")
              ? SqlColumn.of(facts, Kind.BOOLEAN)
              : integer(facts, 8);
      case "smallint" -> integer(facts, 16);
      case "mediumint" -> integer(facts, 24);
      case "int" -> integer(facts, 32);
      case "bigint" ->
          isUnsigned(facts)
              ? SqlColumn.of(facts, new ColumnType(Kind.DECIMAL, 20, 0))
              : SqlColumn.of(facts, Kind.BIGINT);
      case "bit" -> SqlColumn.of(facts, facts.precision() == 1 ? Kind.BOOLEAN : Kind.BIGINT);
      case "year" -> SqlColumn.ranged(facts, 1901, 2155);
      case "decimal" -> SqlColumn.of(facts, facts.decimal());
      case "float" -> unrounded(SqlColumn.real(facts).finite());
      case "double" -> unrounded(SqlColumn.of(facts, Kind.DOUBLE).finite());
      case "date", "time" -> SqlColumn.of(facts, ColumnType.parse(facts.typeName()));
      case "datetime" -> SqlColumn.of(facts, Kind.TIMESTAMP);
      case "timestamp" -> SqlColumn.of(facts, Kind.TIMESTAMPTZ);
      case "json" -> withinPacket(SqlColumn.of(facts, Kind.JSON));
      case "binary" -> SqlColumn.fixedBinary(facts);
      case "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
          withinPacket(SqlColumn.of(facts, facts.sized(Kind.BINARY)));
      case "longtext", "mediumtext" -> withinPacket(SqlColumn.of(facts, facts.sized(Kind.TEXT)));
      default -> SqlColumn.of(facts, facts.sized(Kind.TEXT));
    };
  }

  private static boolean isUnsigned(ColumnFacts facts) {
    return facts.detail().contains("unsigned");
  }

  private static SqlColumn integer(ColumnFacts facts, int bits) {
    long half = 1L << (bits - 1);
    return isUnsigned(facts)
        ? SqlColumn.ranged(facts, 0, 2 * half - 1)
        : SqlColumn.ranged(facts, -half, half - 1);
  }

  /** {@code DOUBLE(10,2)} rounds without a warning. */
  private static SqlColumn unrounded(SqlColumn column) {
    ColumnFacts facts = column.facts();
    return facts.detail().contains(",")
        ? column.refusing(
            value ->
                BigDecimal.valueOf((Double) value).stripTrailingZeros().scale() > facts.scale(),
            "would be rounded by the column")
        : column;
  }

  /** A larger value could not be sent, or if LOAD DATA took it, could not be read back. */
  private SqlColumn withinPacket(SqlColumn column) {
    long most = packetBytes - MySqlInserts.STATEMENT_BYTES;
    return column.refusing(
        value ->
            !(value instanceof String text && 3L * text.length() < most) && bytesOf(value) > most,
        "is larger than the server's max_allowed_packet of %d bytes. Raise that setting"
            .formatted(packetBytes));
  }

  private static long bytesOf(Object value) {
    if (value instanceof StreamedText text) {
      return text.utf8Length();
    }
    if (value instanceof StreamedBytes bytes) {
      return bytes.length();
    }
    return value instanceof byte[] bytes
        ? bytes.length
        : new StreamedText(() -> new StringReader(value.toString())).utf8Length();
  }

  @Override
  public RowBuffer buffer(String table, List<SqlColumn> columns) {
    return loadsData
        ? LoadData.buffer(this, table, columns)
        : new ObjectRows(new MySqlInserts(this, table, columns, packetBytes));
  }

  @Override
  public boolean grantsTemporaryTables() {
    return false;
  }

  @Override
  public String createTemporary(String name, String columns, String from) {
    return "CREATE TEMPORARY TABLE %s ENGINE=InnoDB AS SELECT %s %s".formatted(name, columns, from);
  }

  @Override
  public String update(String table, String source, String join, List<String> columns) {
    return "UPDATE %s t JOIN %s s ON %s SET %s"
        .formatted(table, source, join, Sql.assignments("t.", columns));
  }

  @Override
  public void bind(PreparedStatement statement, int index, @Nullable Object value)
      throws SQLException {
    // Times go as text, so that the driver brings no time zone into them.
    switch (value) {
      case String text -> statement.setString(index, text);
      case Long number -> statement.setLong(index, number);
      case OffsetDateTime instant ->
          bind(statement, index, instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
      case LocalDateTime time ->
          statement.setString(index, time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
      case LocalDate _, LocalTime _, UUID _ -> statement.setString(index, String.valueOf(value));
      case null, default -> Dialect.super.bind(statement, index, value);
    }
  }

  @Override
  public Instant instant(ResultSet row, int column) throws SQLException {
    return LocalDateTime.parse(row.getString(column).replace(' ', 'T')).toInstant(ZoneOffset.UTC);
  }

  @Override
  public Fault classify(SQLException failure) {
    return switch (failure.getErrorCode()) {
      // A lock wait ran out, or a table changed under the statement.
      case 1205, 1412 -> Fault.CONFLICT;
      // Full disk or table, too many connections, shutting down, read-only, or killed.
      case 1021, 1030, 1040, 1053, 1114, 1203, 1226, 1290, 1317, 1792, 1836, 1927, 4031 ->
          Fault.OUTAGE;
      // A row that is too large, a wrong or cut value, a failed CHECK, or JSON that is too deep.
      case 1118, 1153, 1265, 1292, 1300, 1301, 1366, 3157, 3819, 3854, 3988 -> Fault.DATA;
      default -> Fault.ofState(failure);
    };
  }
}
