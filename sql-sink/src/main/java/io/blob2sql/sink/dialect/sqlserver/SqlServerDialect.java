package io.blob2sql.sink.dialect.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import io.blob2sql.core.Text;
import io.blob2sql.core.value.ColumnType;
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
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQL Server and Azure SQL, written by bulk copy. */
public class SqlServerDialect implements Dialect {
  private static final int LONGEST_NVARCHAR = 4_000;

  /** Three such columns fit in an index. */
  private static final int KEY_LENGTH = 255;

  private static final String KEY_COLLATION = "Latin1_General_100_BIN2";
  private static final Pattern CALL = Pattern.compile("(?is)\\s*(CALL\\s.*\\))[\\s;]*");

  @Override
  public int fractionDigits() {
    return 7;
  }

  @Override
  public String quote(String name) {
    return '[' + name.replace("]", "]]") + ']';
  }

  @Override
  public String newName(String name) throws FaultException {
    return Sql.checkLength(name, name.length(), 128, "characters");
  }

  @Override
  public String sqlType(ColumnType type, boolean key) {
    return switch (type.kind()) {
      case TEXT ->
          key
              ? "nvarchar("
                  + (type.size() == 0 ? KEY_LENGTH : Math.min(type.size(), LONGEST_NVARCHAR))
                  + ") COLLATE "
                  + KEY_COLLATION
              : "nvarchar("
                  + (type.size() == 0 || type.size() > LONGEST_NVARCHAR ? "max" : type.size())
                  + ")";
      case JSON -> "nvarchar(max)";
      case DOUBLE -> "float";
      case BOOLEAN -> "bit";
      case TIME -> "time(7)";
      case TIMESTAMP -> "datetime2(7)";
      case TIMESTAMPTZ -> "datetimeoffset(7)";
      case UUID -> "uniqueidentifier";
      case BINARY -> key ? "varbinary(" + KEY_LENGTH + ")" : "varbinary(max)";
      default -> type.toString();
    };
  }

  @Override
  public String columnsQuery(TableName table, List<Object> parameters) {
    parameters.add(quote(table));

    // An alias type goes by its base type, also where the account may not see the alias.
    return """
    SELECT c.name, COALESCE(u.name, b.name, 'clr'), c.max_length, c.precision, c.scale, c.scale, c.is_nullable,
      CASE WHEN c.default_object_id <> 0 THEN 1 ELSE 0 END,
      CASE WHEN c.is_identity = 1 OR c.is_computed = 1 OR u.name = 'timestamp'%2$s THEN 0 ELSE 1 END,
      CONCAT(CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int), ' ', c.collation_name)
    FROM %1$s.columns c
    LEFT JOIN %1$s.types u ON u.user_type_id = c.user_type_id AND u.is_user_defined = 0
    LEFT JOIN %1$s.types b ON b.user_type_id = c.system_type_id
    WHERE c.object_id = OBJECT_ID(?)
    ORDER BY c.column_id\
    """
        .formatted(catalog(table), orGenerated());
  }

  /** The system schema of the table's database. Its views and procedures know no other database. */
  private String catalog(TableName table) {
    List<String> parts = table.parts();
    return (parts.size() < 3 ? "" : quote(parts.get(parts.size() - 3)) + ".") + "sys";
  }

  /** The condition for the period columns of a temporal table. */
  protected String orGenerated() {
    return " OR c.generated_always_type <> 0";
  }

  @Override
  public SqlColumn interpret(ColumnFacts facts) {
    return SqlServerColumns.interpret(facts);
  }

  /** Every collation ignores trailing spaces, so two keys would become one row. */
  @Override
  public SqlColumn asKey(SqlColumn column) {
    return column.facts().detail().endsWith(" " + KEY_COLLATION)
            && column.facts().typeName().equals("nvarchar")
        ? column.refusing(
            value -> value.toString().endsWith(" "),
            "ends in a space, which the database ignores when it compares keys")
        : column;
  }

  @Override
  public RowBuffer buffer(String table, List<SqlColumn> columns) {
    return new ObjectRows(new SqlServerWriter(this, table, columns));
  }

  /** Whether a bulk copy can fill the column. */
  protected boolean copies(SqlColumn column) {
    return true;
  }

  /** By default a bulk copy skips checks and triggers, and stops after a minute. */
  protected SQLServerBulkCopyOptions bulkOptions() throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setCheckConstraints(true);
    options.setFireTriggers(true);

    options.setBulkCopyTimeout(0);
    return options;
  }

  @Override
  public String selectShared(String columns, String table, String condition) {
    // Synapse takes no such hint, and its transactions take turns anyway.
    return "SELECT %s FROM %s%s WHERE %s"
        .formatted(columns, table, enforcesKeys() ? " WITH (REPEATABLEREAD)" : "", condition);
  }

  @Override
  public String addColumns(TableName table, List<String> definitions) {
    return "ALTER TABLE " + quote(table) + " ADD " + String.join(", ", definitions);
  }

  @Override
  public String dropColumns(TableName table, List<String> columns) {
    return Sql.dropListed(this, table, columns);
  }

  @Override
  public String renameTable(TableName from, TableName to) {
    return "EXEC %s %s, %s".formatted(renamer(from), literal(quote(from)), literal(to.table()));
  }

  @Override
  public String renameColumn(TableName table, String from, String to) {
    return "EXEC %s %s, %s, 'COLUMN'"
        .formatted(renamer(table), literal(quote(table) + "." + quote(from)), literal(to));
  }

  protected String renamer(TableName table) {
    return catalog(table) + ".sp_rename";
  }

  @Override
  public String literal(String text) {
    return "N" + Dialect.super.literal(text);
  }

  @Override
  public @Nullable String comment(TableName table, @Nullable String column, String text) {
    // A procedure takes no expression, and a batch of its own keeps the variable to itself.
    String call =
        "DECLARE @s sysname = OBJECT_SCHEMA_NAME(OBJECT_ID(%s)); EXEC sp_addextendedproperty 'MS_Description', %s, 'SCHEMA', @s, 'TABLE', %s%s"
            .formatted(
                literal(quote(table)),
                literal(Text.printable(text, COMMENT_LENGTH)),
                literal(table.table()),
                column == null ? "" : ", 'COLUMN', " + literal(column));
    return "EXEC %s.sp_executesql %s".formatted(catalog(table), literal(call));
  }

  @Override
  public String temporaryName(String name) {
    return "#" + name;
  }

  @Override
  public String first(int rows, String query) {
    return "SELECT TOP " + rows + " " + query;
  }

  @Override
  public String createTemporary(String name, String columns, String from) {
    return "SELECT %s INTO %s %s".formatted(columns, name, from);
  }

  @Override
  public String update(String table, String source, String join, List<String> columns) {
    return "UPDATE t SET %s FROM %s t JOIN %s s ON %s"
        .formatted(Sql.assignments("", columns), table, source, join);
  }

  /** The usual collations ignore case. */
  @Override
  public String exactly(String column) {
    return column + " COLLATE " + KEY_COLLATION;
  }

  /**
   * The driver's commit closes only the innermost transaction. With implicit transactions, the
   * server does not report a procedure or trigger that has left one open, so nothing would be
   * committed.
   */
  @Override
  public void afterTransaction(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet open = statement.executeQuery("SELECT @@TRANCOUNT")) {
      if (open.next() && open.getInt(1) > 0) {
        throw new FaultException(
            Fault.DATA,
            "after.load.sql or a trigger began a transaction and left it open. Give each BEGIN TRANSACTION its COMMIT.");
      }
    }
  }

  /** T-SQL lacks the standard's CALL, and the driver's escape has it. */
  @Override
  public String userStatement(String sql) {
    Matcher call = CALL.matcher(sql);
    return call.matches() ? "{" + call.group(1) + "}" : sql;
  }

  @Override
  public void bind(PreparedStatement statement, int index, @Nullable Object value)
      throws SQLException {
    // The parameter for a document may well be of type xml.
    SqlServerValues.bind(
        statement,
        index,
        value instanceof StreamedText text
            ? SqlServerValues.withoutDeclaration(text.open())
            : value);
  }

  @Override
  public Fault classify(SQLException failure) {
    return SqlServerErrors.classify(failure);
  }
}
