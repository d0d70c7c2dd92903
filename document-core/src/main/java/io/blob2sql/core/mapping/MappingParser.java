package io.blob2sql.core.mapping;

import io.blob2sql.core.Suggestions;
import io.blob2sql.core.Text;
import io.blob2sql.core.files.FilePattern;
import io.blob2sql.core.path.Path;
import io.blob2sql.core.value.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a mapping's tables and works out which is whose parent. */
final class MappingParser {
  private static final List<String> KEY_COLUMNS =
      List.of(Table.FILE_ID, Table.ROW, Table.PARENT_ROW, Table.INDEX);

  private MappingParser() {}

  static Mapping parse(String text) {
    YamlValue root = YamlValue.parse(text);
    YamlValue checks = root.options(List.of("tables", "checks")).get("checks");
    YamlValue tables = root.required("tables");
    List<Table> unlinked = new ArrayList<>();
    List<RawCopy> copies = new ArrayList<>();
    Set<String> names = new HashSet<>();
    tables
        .entries(MappingLimits.TABLES, "tables")
        .forEach((name, table) -> {
          checkName(name, table, names);
          if (Table.isReserved(name)) {
            throw table.error("Table names that start with blob2sql_ are reserved.");
          }
          if (table.entries().containsKey("raw")) {
            copies.add(rawCopy(name, table));
          } else {
            unlinked.add(table(name, table));
          }
        });
    if (names.isEmpty()) {
      throw tables.error("There are no tables.");
    }
    unlinked.sort(Comparator.comparingInt(table -> table.rows().depth()));
    List<Table> linked = new ArrayList<>();
    for (Table table : unlinked) {
      linked.add(
          new Table(
              linked.size(),
              table.name(),
              table.files(),
              table.rows(),
              table.columns(),
              table.key(),
              parentOf(table, linked)));
    }
    return new Mapping(linked, copies, checks == null ? List.of() : checks(checks, linked));
  }

  private static List<Check> checks(YamlValue entries, List<Table> tables) {
    List<Check> checks = new ArrayList<>();
    Set<String> names = new HashSet<>();
    entries
        .entries(MappingLimits.CHECKS, "checks")
        .forEach((name, check) -> {
          checkName(name, check, names);
          checks.add(CheckParser.parse(name, check, tables));
        });
    return checks;
  }

  private static Table table(String name, YamlValue table) {
    Map<String, YamlValue> options =
        table.options(List.of("rows", "columns", "files", "key", "raw"));
    Path rows = table.required("rows").as(MappingParser::rowsPath);
    List<Column> columns = columns(table.required("columns"), rows);
    YamlValue key = options.get("key");
    return new Table(
        0, name, files(options), rows, columns, key == null ? List.of() : key(key, columns), null);
  }

  private static RawCopy rawCopy(String name, YamlValue table) {
    Map<String, YamlValue> options = table.options(List.of("raw", "columns", "files"));
    YamlValue raw = table.required("raw");
    YamlValue rows = raw.isMap() ? raw.options(List.of("column", "rows")).get("rows") : null;
    if (rows != null && !rows.text().matches("(?i)file|line")) {
      throw rows.error("The rows of a raw copy are file or line.");
    }
    YamlValue column = raw.isMap() ? raw.required("column") : raw;
    YamlValue others = options.get("columns");
    List<Column> columns = others == null ? List.of() : columns(others, Path.parse("/"));
    if (columns.stream().anyMatch(other -> other.file() == null)) {
      throw table.error(
          "The other columns of a raw copy take file, as in {file: path}, and no path.");
    }
    Set<String> names = new HashSet<>();
    columns.forEach(other -> names.add(other.name().toLowerCase(Locale.ROOT)));
    checkName(column.text(), column, names);
    return new RawCopy(
        name,
        files(options),
        column.text(),
        rows != null && rows.text().equalsIgnoreCase("line"),
        columns);
  }

  private static @Nullable FilePattern files(Map<String, YamlValue> options) {
    YamlValue files = options.get("files");
    return files == null ? null : files.as(FilePattern::new);
  }

  private static List<Column> columns(YamlValue entries, Path rows) {
    List<Column> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    entries
        .entries(MappingLimits.COLUMNS, "columns in a table")
        .forEach((name, column) -> {
          checkName(name, column, names);
          if (KEY_COLUMNS.contains(name.toLowerCase(Locale.ROOT))) {
            throw column.error(column.label() + " is reserved for blob2sql's own key.");
          }
          columns.add(ColumnParser.parse(name, column, rows, ColumnType.TEXT));
        });
    return columns;
  }

  private static List<String> key(YamlValue key, List<Column> columns) {
    List<String> names = columns.stream().map(Column::name).toList();
    for (YamlValue part : key.oneOrMany()) {
      if (!names.contains(part.text())) {
        throw part.error(
            "The key names %s, which is not a column. %s"
                .formatted(Text.excerpt(part.text()), Suggestions.forName(part.text(), names)));
      }
    }
    return key.oneOrMany().stream().map(YamlValue::text).distinct().toList();
  }

  static Path rowsPath(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("rows needs a path; / is each top-level JSON item.");
    }
    Path rows = Path.parseAbsolute(text);
    rows.checkStaysBelowRoot(Path.parse("/"));
    return rows;
  }

  /** The deepest table that encloses this one; among equals, one fed by the same files. */
  private static @Nullable Table parentOf(Table table, List<Table> candidates) {
    return candidates.stream()
        .filter(other -> other.rows().encloses(table.rows()))
        .filter(other -> other.files() == null || table.files() == null || sameFiles(other, table))
        .max(
            Comparator.<Table>comparingInt(other -> other.rows().depth())
                .thenComparing(other -> sameFiles(other, table))
                .thenComparingInt(other -> -other.number()))
        .orElse(null);
  }

  private static boolean sameFiles(Table one, Table other) {
    return String.valueOf(one.files()).equalsIgnoreCase(String.valueOf(other.files()));
  }

  private static void checkName(String name, YamlValue value, Set<String> taken) {
    if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
      throw value.error("A name must not be blank or hold control characters.");
    }
    if (!taken.add(name.toLowerCase(Locale.ROOT))) {
      throw value.error(
          value.label() + " differs from another name only in case, which some databases ignore.");
    }
  }
}
