package io.blob2sql.transforms;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.mapping.Column;
import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.mapping.MappingException;
import io.blob2sql.core.mapping.Table;
import io.blob2sql.core.path.Path;
import io.blob2sql.core.path.Step;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.read.Held;
import io.blob2sql.core.read.Limit;
import io.blob2sql.core.read.ReadingOptions;
import io.blob2sql.core.rows.Row;
import io.blob2sql.core.rows.RowEngine;
import io.blob2sql.transforms.FlatRows.FlatField;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** The rows that {@code rows} and {@code columns} give, as one table of a mapping. */
final class MappedRows implements FlatRows.Source {
  private static final String HEAD = "tables:\n row:\n  rows: \"%s\"\n  columns:\n";
  private static final Pattern LINE = Pattern.compile("^Line (\\d+) of the mapping");
  private static final Pattern OPENS_OPTIONS = Pattern.compile("[^\\r\\n#]*: *(#.*)?\\R");
  private static final SourceFile NO_FILE = new SourceFile("", "", "", Instant.EPOCH, 0, Map.of());

  /** What a number or a time weighs, in characters. */
  private static final int SCALAR_WEIGHT = 20;

  private final RowEngine engine;
  private final List<FlatField> fields;
  private final List<Column> columns;
  private final boolean needsFile;
  private final boolean hasParent;

  /** For each column of the parent's table, its place in a row. */
  private final List<Integer> inherited = new ArrayList<>();

  MappedRows(
      Path rows,
      String columnsText,
      @Nullable Path parentRows,
      ReadingOptions options,
      int fractionDigits) {
    Table table = parse(rows, columnsText);
    columns = table.columns();
    if (columns.stream().anyMatch(column -> column.lookup() != null)) {
      throw new ConfigException(
          "columns has a lookup, which needs a database. Put it in the sink's mapping.");
    }
    needsFile = columns.stream().anyMatch(column -> column.file() != null);
    hasParent = parentRows != null;
    List<Table> tables = List.of(table);
    if (parentRows != null) {
      Table parent = parentTable(parentRows, rows);
      tables = List.of(parent, new Table(1, table.name(), null, rows, columns, List.of(), parent));
    }
    engine = new RowEngine(new Mapping(tables, List.of()), options, fractionDigits);
    fields =
        columns.stream()
            .map(
                c -> new FlatField(c.name(), c.type(), !c.exists() && (!c.required() || hasParent)))
            .toList();
  }

  private static Table parse(Path rows, String columns) {
    if (columns.startsWith("{")) {
      // JSON may be indented with tabs, which YAML forbids.
      return parseYaml(rows, columns.replace('\t', ' '));
    }
    try {
      return parseYaml(rows, columns);
    } catch (ConfigException asWritten) {
      return parseYaml(rows, realigned(columns));
    }
  }

  private static Table parseYaml(Path rows, String yaml) {
    String path = new String(JsonStringEncoder.getInstance().quoteAsString(rows.toString()));
    try {
      return Mapping.parse(HEAD.formatted(path) + yaml.indent(3)).tables().get(0);
    } catch (MappingException e) {
      long headLines = HEAD.lines().count();
      throw new ConfigException(
          LINE.matcher(String.valueOf(e.getMessage()))
              .replaceFirst(line ->
                  "Line "
                      + Math.max(1, Long.parseLong(line.group(1)) - headLines)
                      + " of columns"));
    }
  }

  /** Connect trims a setting, and so takes the indent from only the first of its lines. */
  private static String realigned(String columns) {
    int[] indents =
        columns
            .lines()
            .skip(1)
            .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
            .mapToInt(line -> line.length() - line.stripLeading().length())
            .toArray();
    int least = Arrays.stream(indents).min().orElse(0);
    boolean oneColumn =
        least > 0 && indents[0] == least && OPENS_OPTIONS.matcher(columns).lookingAt();
    return oneColumn ? columns : " ".repeat(least) + columns;
  }

  /** A table of the columns that need no row, with their paths starting at the parent. */
  private Table parentTable(Path parent, Path rows) {
    if (!parent.encloses(rows)
        || rows.steps().stream().anyMatch(step -> step.axis() == Step.Axis.DESCENDANTS)) {
      throw new ConfigException(
          Explode.PARENT_ROWS, parent, "Use the start of the path in rows, which must have no //.");
    }
    int levels = rows.depth() - parent.depth();
    List<Column> kept = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i).above(levels);
      if (column != null) {
        kept.add(column);
        inherited.add(i);
      }
    }
    return new Table(0, "row", null, parent, kept, List.of(), null);
  }

  @Override
  public FlatRows read(Document document, @Nullable SourceFile file)
      throws DocumentException, IOException {
    if (file == null && needsFile) {
      throw new DataException(
          "A column has file, and the record has no blob2sql headers. Remove that column.");
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    List<@Nullable Object[]> parents = new ArrayList<>();
    List<Long> parentNumbers = new ArrayList<>();
    Held held = new Held();
    engine.read(
        requireNonNullElse(file, NO_FILE),
        document,
        (table, row) -> {
          long count = rows.size() + parents.size() + 1L;
          Limit.TREE_NODES.check(count);
          Limit.CELLS.check(count * columns.size());
          held.add(weight(table, row));
          if (table.number() == 0 && hasParent) {
            parents.add(parentValues(row));
          } else {
            parentNumbers.add(row.parentNumber());
            @Nullable Object[] values = new Object[columns.size()];
            for (int i = 0; i < values.length; i++) {
              values[i] = row.value(i);
            }
            rows.add(values);
          }
        });
    return new FlatRows(fields, hasParent ? withChildless(rows, parents, parentNumbers) : rows);
  }

  private static long weight(Table table, Row row) {
    long weight = 0;
    for (int i = 0; i < table.columns().size(); i++) {
      Object value = row.value(i);
      if (value instanceof String text) {
        weight += text.length();
      } else if (value instanceof byte[] bytes) {
        weight += bytes.length;
      } else if (value != null) {
        weight += SCALAR_WEIGHT;
      }
    }
    return weight;
  }

  private @Nullable Object[] parentValues(Row parent) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns.get(i).exists() ? false : null;
    }
    for (int i = 0; i < inherited.size(); i++) {
      values[inherited.get(i)] = parent.value(i);
    }
    return values;
  }

  /** Puts each parent that has no rows where its rows would have been. */
  private static List<@Nullable Object[]> withChildless(
      List<@Nullable Object[]> rows, List<@Nullable Object[]> parents, List<Long> parentNumbers) {
    List<@Nullable Object[]> all = new ArrayList<>();
    int next = 0;
    for (int parent = 1; parent <= parents.size(); parent++) {
      int first = next;
      while (next < rows.size() && parentNumbers.get(next) == parent) {
        all.add(rows.get(next++));
      }
      if (next == first) {
        all.add(parents.get(parent - 1));
      }
    }
    return all;
  }
}
