package io.blob2sql.sink;

import io.blob2sql.core.auto.AutoColumn;
import io.blob2sql.core.auto.AutoTable;
import io.blob2sql.core.auto.Structure;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Login;
import io.blob2sql.sink.sql.TableName;
import io.blob2sql.testing.servers.TestDatabase;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads automatic tables back by way of their catalog. */
final class StoredValues {
  private final List<String> cells = new ArrayList<>();
  private final List<String> byPath = new ArrayList<>();
  private final Map<String, StringBuilder> text = new HashMap<>();
  private final Map<String, String> rowPaths = new HashMap<>();
  private final String root;

  StoredValues(TestDatabase database, Login login, String root) {
    this.root = root;
    Structure structure =
        Structure.parse(
            database.scalar(
                "SELECT structure FROM blob2sql_layouts WHERE root_table = '" + root + "'"));
    try (Database open = Database.open(login)) {
      for (AutoTable table : structure.tables()) {
        String name = open.dialect().quote(open.describe(TableName.parse(table.name())).name());
        open.query(
            "SELECT t.*, f.path AS _path FROM "
                + name
                + " t JOIN blob2sql_files f ON f.id = t._file_id",
            row -> read(table, row));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    Collections.sort(cells);
  }

  private boolean read(AutoTable table, ResultSet row) throws SQLException {
    String file = row.getString("_path");
    String own = table.parent() == null ? "" : table.field().path();
    String path = file + " ";
    String place = file + " " + table.name().substring(root.length()) + " " + row.getLong("_row");
    if (table.parent() != null) {
      String above = table.parent().parent() == null ? "" : table.parent().field().path();
      long index = row.getLong("_index");
      path =
          rowPaths.get(file + table.parent().name() + " " + row.getLong("_parent_row"))
              + own.substring(above.length())
              + (index == 1 ? "" : "[" + index + "]");
      place += " " + row.getLong("_parent_row") + " " + index;
    }
    rowPaths.put(file + table.name() + " " + row.getLong("_row"), path);
    StringBuilder all = text.computeIfAbsent(file, _ -> new StringBuilder());
    all.append(table.hasRest() ? row.getString(AutoTable.REST) : "");
    cells.add(place + " of " + row.getMetaData().getColumnCount());
    for (AutoColumn column : table.columns()) {
      String value = value(column, row);
      cells.add(place + " " + column.name() + " " + column.type() + "=" + value);
      if (value != null) {
        byPath.add(path + column.field().path().substring(own.length()) + "=" + value);
        all.append('\n').append(value);
      }
    }
    return true;
  }

  private static String value(AutoColumn column, ResultSet row) throws SQLException {
    String value = row.getString(column.name());
    if (value == null) {
      return null;
    }
    return switch (column.type().kind()) {
      case BOOLEAN -> String.valueOf(row.getBoolean(column.name()));
      case DECIMAL -> new BigDecimal(value).stripTrailingZeros().toPlainString();
      default -> value;
    };
  }

  /** Every cell with its table, its links, its column and its type, but not the root's name. */
  List<String> cells() {
    return cells;
  }

  /** As {@link RandomDocuments#values}. */
  List<String> byPath() {
    return byPath;
  }

  Map<String, String> textByFile() {
    return text.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, file -> file.getValue().toString()));
  }
}
