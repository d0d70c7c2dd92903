package io.blob2sql.sink.auto;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.auto.AutoColumn;
import io.blob2sql.core.auto.AutoTable;
import io.blob2sql.core.auto.Structure;
import io.blob2sql.core.mapping.Table;
import io.blob2sql.core.value.ColumnType;
import io.blob2sql.core.value.ColumnType.Kind;
import io.blob2sql.sink.ledger.OwnTables;
import io.blob2sql.sink.ledger.RowCounts;
import io.blob2sql.sink.sql.Ddl;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.FaultException;
import io.blob2sql.sink.sql.TableDefinition;
import io.blob2sql.sink.sql.TableDefinition.ColumnDefinition;
import io.blob2sql.sink.sql.TableName;
import io.blob2sql.sink.table.TableSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The SQL that takes automatic tables, and the rows in them, from one structure to the next. */
final class Migration {
  final List<Step> steps = new ArrayList<>();

  /** The names that tables get, in the database's spelling. */
  final List<TableName> newTables = new ArrayList<>();

  /** The first thing that is more than an addition, in words. */
  @Nullable String reshaping;

  boolean widensKey;

  /** A column with decimals that becomes text. */
  @Nullable String respellsDecimals;

  private final List<String> key;
  private final Dialect dialect;
  private final Ddl ddl;
  private final Structure next;
  private final Map<String, AutoTable> oldTables = new HashMap<>();
  private final Map<String, AutoTable> nextTables = new HashMap<>();
  private final Map<String, AutoColumn> oldColumns = new HashMap<>();
  private int temporaries;

  /** {@code old} is null if there are no tables yet. The key is the root table's. */
  Migration(Dialect dialect, @Nullable Structure old, Structure next, List<String> key)
      throws FaultException {
    this.dialect = dialect;
    this.next = next;
    this.key = key;
    ddl = new Ddl(dialect);
    for (AutoTable table : old == null ? List.<AutoTable>of() : old.tables()) {
      oldTables.put(table.field().path(), table);
      table.columns().forEach(column -> oldColumns.put(column.identity(), column));
    }
    next.tables().forEach(table -> nextTables.put(table.field().path(), table));
    renameTables();
    for (AutoTable table : next.tables()) {
      if (before(table) == null) {
        create(table);
      }
    }
    for (AutoTable table : next.tables()) {
      AutoTable before = before(table);
      if (before != null) {
        alter(before, table);
      }
    }
  }

  /** What a table's rows hold, beside their links. */
  static List<ColumnDefinition> columns(AutoTable table) {
    List<ColumnDefinition> columns = new ArrayList<>();
    table.columns().forEach(column -> columns.add(definition(column, column.name())));
    if (table.hasRest()) {
      columns.add(new ColumnDefinition(AutoTable.REST, ColumnType.of(Kind.JSON), false));
    }
    return columns;
  }

  private static ColumnDefinition definition(AutoColumn column, String name) {
    return new ColumnDefinition(name, column.type(), false, column.field().path());
  }

  private @Nullable AutoTable before(AutoTable table) {
    return oldTables.get(table.field().path());
  }

  private void renameTables() throws FaultException {
    Map<String, String> renames = new LinkedHashMap<>();
    for (AutoTable table : next.tables()) {
      AutoTable before = before(table);
      if (before != null && !before.name().equals(table.name())) {
        renames.put(before.name(), table.name());
        newTables.add(name(table.name()));
        reshapes("the table %s would be renamed to %s".formatted(before.name(), table.name()));
      }
    }
    for (Map.Entry<String, String> rename : inSafeOrder(renames)) {
      TableName to = name(rename.getValue());
      steps.add(new Step(dialect.renameTable(name(rename.getKey()), to), to.toString(), "", true));
      steps.add(Step.change(RowCounts.rename(dialect, rename.getKey(), rename.getValue())));
    }
  }

  /** A name that another gives up only later is reached by way of a temporary one. */
  private List<Map.Entry<String, String>> inSafeOrder(Map<String, String> renames) {
    List<Map.Entry<String, String>> first = new ArrayList<>();
    List<Map.Entry<String, String>> then = new ArrayList<>();
    renames.forEach((from, to) -> {
      String via =
          renames.containsKey(to) ? to.substring(0, to.lastIndexOf('.') + 1) + temporary(to) : to;
      first.add(Map.entry(from, via));
      if (!via.equals(to)) {
        then.add(Map.entry(via, to));
      }
    });
    first.addAll(then);
    return first;
  }

  private String temporary(String name) {
    return "_new_" + OwnTables.hash(name).substring(0, 8) + "_" + ++temporaries;
  }

  private void create(AutoTable table) throws FaultException {
    List<ColumnDefinition> columns = columns(table);
    TableDefinition definition =
        TableSpec.definition(
            table.name(),
            table.parent() != null,
            columns,
            table.parent() == null ? key : List.of());
    TableName name = name(table.name());
    newTables.add(name);
    steps.add(new Step(ddl.create(definition).get(0), name.toString(), "", true));
    comment(dialect.comment(name, null, table.field().path()));
    comment(name, columns);
    AutoTable source = table.parent();
    while (source != null && before(source) == null) {
      source = source.parent();
    }
    if (source != null) {
      promote(table, source);
    }
  }

  /** The field's one occurrence in each row of its former table becomes a row with that number. */
  private void promote(AutoTable table, AutoTable source) throws FaultException {
    String under = table.field().path() + "/";
    String links = Table.FILE_ID + ", " + Table.ROW;
    List<String> signs = new ArrayList<>();
    for (AutoColumn column : requireNonNull(before(source)).columns()) {
      if ((column.field().path() + "/").startsWith(under)) {
        signs.add("s." + quote(column.name()) + " IS NOT NULL");
      }
    }
    for (AutoTable child : oldTables.values()) {
      if (Objects.equals(child.parent(), before(source))
          && child.field().path().startsWith(under)) {
        signs.add(
            "EXISTS (SELECT 1 FROM %s c WHERE c._file_id = s._file_id AND c._parent_row = s._row)"
                .formatted(quoted(requireNonNull(nextTables.get(child.field().path())))));
      }
    }
    if (signs.isEmpty()) {
      return;
    }
    reshapes(
        "%s now repeats, so its values would move to a table of their own"
            .formatted(table.field().path()));
    StringBuilder into = new StringBuilder(links + ", " + Table.PARENT_ROW + ", " + Table.INDEX);
    StringBuilder values = new StringBuilder(links + ", " + Table.ROW + ", 1");
    for (AutoColumn column : table.columns()) {
      AutoColumn old = oldColumns.get(column.identity());
      if (old != null) {
        into.append(", ").append(quote(column.name()));
        values.append(", ").append(converted(old, column));
      }
    }
    // One statement for each sign, since a database can join an EXISTS only where it stands alone.
    List<String> conditions =
        new ArrayList<>(signs.stream().filter(sign -> sign.startsWith("EXISTS")).toList());
    signs.removeAll(conditions);
    if (!signs.isEmpty()) {
      conditions.add(0, "(" + String.join(" OR ", signs) + ")");
    }
    for (int i = 0; i < conditions.size(); i++) {
      String unseen =
          i == 0
              ? ""
              : " AND NOT EXISTS (SELECT 1 FROM %s n WHERE n._file_id = s._file_id AND n._row = s._row)"
                  .formatted(quoted(table));
      steps.add(
          Step.change(
              "INSERT INTO %s (%s) SELECT %s FROM %s s WHERE %s%s"
                  .formatted(
                      quoted(table), into, values, quoted(source), conditions.get(i), unseen)));
    }
    steps.add(Step.change(RowCounts.add(dialect, table.name(), quoted(table))));
  }

  private void alter(AutoTable before, AutoTable table) throws FaultException {
    TableName name = name(table.name());
    Set<AutoColumn> dropped = new LinkedHashSet<>(before.columns());
    Map<String, String> renames = new LinkedHashMap<>();
    List<ColumnDefinition> added = new ArrayList<>();
    for (AutoColumn column : table.columns()) {
      AutoColumn old = oldColumns.get(column.identity());
      if (old == null) {
        added.add(definition(column, column.name()));
      } else if (!old.type().equals(column.type())) {
        reshapes(
            "the column %s.%s would widen from %s to %s"
                .formatted(table.name(), old.name(), old.type(), column.type()));
        widensKey |= table.parent() == null && key.contains(old.name());
        String wider = temporary(column.name());
        add(name, List.of(definition(column, wider)));
        steps.add(
            Step.change(
                "UPDATE %s SET %s = %s WHERE %s IS NOT NULL"
                    .formatted(
                        quoted(table), quote(wider), converted(old, column), quote(old.name()))));
        renames.put(wider, column.name());
      } else {
        dropped.remove(old);
        if (!old.name().equals(column.name())) {
          reshapes(
              "the column %s.%s would be renamed to %s"
                  .formatted(table.name(), old.name(), column.name()));
          renames.put(old.name(), column.name());
        }
      }
    }
    if (!dropped.isEmpty()) {
      List<String> names = new ArrayList<>();
      for (AutoColumn column : dropped) {
        names.add(dialect.newName(column.name()));
      }
      steps.add(new Step(dialect.dropColumns(name, names), name.toString(), names.get(0), false));
    }
    for (Map.Entry<String, String> rename : inSafeOrder(renames)) {
      String to = dialect.newName(rename.getValue());
      steps.add(
          new Step(
              dialect.renameColumn(name, dialect.newName(rename.getKey()), to),
              name.toString(),
              to,
              true));
    }
    if (table.hasRest() && !before.hasRest()) {
      added.add(columns(table).get(table.columns().size()));
    }
    add(name, added);
  }

  private void add(TableName table, List<ColumnDefinition> columns) throws FaultException {
    if (!columns.isEmpty()) {
      steps.add(
          new Step(
              ddl.addColumns(table, columns),
              table.toString(),
              dialect.newName(columns.get(0).name()),
              true));
      comment(table, columns);
    }
  }

  private void comment(TableName table, List<ColumnDefinition> columns) throws FaultException {
    StringJoiner statements = new StringJoiner(";\n");
    for (ColumnDefinition column : columns) {
      String sql =
          column.comment().isEmpty()
              ? null
              : dialect.comment(table, dialect.newName(column.name()), column.comment());
      if (sql != null) {
        statements.add(sql);
      }
    }
    comment(statements.length() == 0 ? null : statements.toString());
  }

  private void comment(@Nullable String sql) {
    if (sql != null) {
      steps.add(Step.change(sql));
    }
  }

  /**
   * The old column's values as a loader would now write them. A decimal loses its trailing zeros.
   */
  private String converted(AutoColumn old, AutoColumn column) throws FaultException {
    String value = quote(old.name());
    if (column.type().kind() != Kind.TEXT || old.type().kind() == Kind.TEXT) {
      return value;
    }
    if (old.type().kind() == Kind.BOOLEAN) {
      return "CASE WHEN CONCAT(%1$s, '') IN ('1', 't', 'TRUE') THEN 'true' WHEN %1$s IS NOT NULL THEN 'false' END"
          .formatted(value);
    }
    respellsDecimals = old.type().scale() == 0 ? respellsDecimals : old.name();
    String text = "CONCAT(" + value + ", '')";
    for (String trailing : old.type().scale() == 0 ? List.<String>of() : List.of("0", ".")) {
      text = "REPLACE(RTRIM(REPLACE(%1$s, '%2$s', ' ')), ' ', '%2$s')".formatted(text, trailing);
    }
    return "CASE WHEN " + value + " IS NOT NULL THEN " + text + " END";
  }

  private void reshapes(String what) {
    reshaping = requireNonNullElse(reshaping, what);
  }

  private TableName name(String table) throws FaultException {
    return ddl.newName(TableName.parse(table));
  }

  private String quoted(AutoTable table) throws FaultException {
    return dialect.quote(name(table.name()));
  }

  private String quote(String column) throws FaultException {
    return dialect.quote(dialect.newName(column));
  }
}
