package io.blob2sql.cli.preview;

import io.blob2sql.cli.console.TextTable;
import io.blob2sql.cli.console.Words;
import io.blob2sql.cli.preview.PathTree.Branch;
import io.blob2sql.core.Suggestions;
import io.blob2sql.core.Text;
import io.blob2sql.core.mapping.Check;
import io.blob2sql.core.mapping.Column;
import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.mapping.Table;
import io.blob2sql.core.path.Path;
import io.blob2sql.core.path.Step;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.read.DocumentReader;
import io.blob2sql.core.rows.Row;
import io.blob2sql.core.value.ColumnType;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a mapping and its files miss each other. */
final class Coverage {
  private static final int PATHS_SHOWN = 50;

  /** A last step that is further than this from the one in the mapping is simply another name. */
  private static final int TYPO_EDITS = 3;

  private final Mapping mapping;
  private final DocumentReader reader;

  /** The paths of the files that feed each set of tables. */
  private final Map<BitSet, PathTree> trees = new LinkedHashMap<>();

  private final List<BitSet> filled = new ArrayList<>();

  Coverage(Mapping mapping, DocumentReader reader) {
    this.mapping = mapping;
    this.reader = reader;
    mapping.tables().forEach(table -> filled.add(new BitSet()));
  }

  void read(BitSet tables, Document document) throws DocumentException, IOException {
    trees.computeIfAbsent(tables, _ -> new PathTree()).read(document, reader);
  }

  void note(Table table, Row row) {
    BitSet columns = filled.get(table.number());
    for (int i = columns.nextClearBit(0);
        i < table.columns().size();
        i = columns.nextClearBit(i + 1)) {
      Object value = row.value(i);
      columns.set(i, value != null && (!table.columns().get(i).exists() || value.equals(true)));
    }
  }

  void printUnused(PrintWriter out, boolean all) {
    List<Branch> unused = new ArrayList<>();
    trees.forEach((tables, tree) -> {
      Set<Branch> used = new HashSet<>();
      tables.stream().forEach(table -> markUsed(tree, mapping.tables().get(table), used));
      mapping.checks().stream()
          .filter(check -> tables.get(check.table().number()))
          .forEach(check -> markUsed(tree, check, used));
      if (!tables.isEmpty()) {
        tree.root.withDescendants().stream()
            .filter(branch -> branch.values > 0 && !used.contains(branch))
            .forEach(unused::add);
      }
    });
    if (!unused.isEmpty()) {
      out.println("Paths that hold data and feed no column:");
      TextTable table = new TextTable(List.of("values", "path", "example"));
      table.alignRight(0, 1);
      unused.stream()
          .limit(all ? Long.MAX_VALUE : PATHS_SHOWN)
          .forEach(branch ->
              table.add(
                  List.of(
                      Words.number(branch.values),
                      branch.path(),
                      Text.printable(branch.example, 30))));
      table.print(out);
      if (!all && unused.size() > PATHS_SHOWN) {
        out.println(
            "  and " + Words.number(unused.size() - PATHS_SHOWN) + " more, which --all lists.");
      }
      out.println();
    }
    if (trees.values().stream().anyMatch(PathTree::isFull)) {
      out.printf(
          "Only the first %s distinct paths were compared with the mapping.%n%n",
          Words.number(PathTree.MAX_PATHS));
    }
  }

  private static void markUsed(PathTree tree, Table table, Set<Branch> used) {
    Set<Branch> rows = tree.select(Set.of(), table.rows(), used);
    for (Column column : table.columns().stream().flatMap(Coverage::withSign).toList()) {
      boolean whole =
          column.type().kind() == ColumnType.Kind.XML
              || column.type().kind() == ColumnType.Kind.JSON;
      for (Path path : column.paths()) {
        tree.select(rows, path, used)
            .forEach(branch -> used.addAll(whole ? branch.withDescendants() : List.of(branch)));
      }
    }
  }

  private static void markUsed(PathTree tree, Check check, Set<Branch> used) {
    Set<Branch> nodes =
        check.per() == null ? Set.of(tree.root) : tree.select(Set.of(), check.per(), used);
    Stream.of(check.declared(), check.opening())
        .flatMap(Coverage::withSign)
        .flatMap(column -> column.paths().stream())
        .forEach(path -> used.addAll(tree.select(nodes, path, used)));
  }

  private static Stream<Column> withSign(Column column) {
    return column.sign() == null ? Stream.of(column) : Stream.of(column, column.sign().code());
  }

  /** {@code hasRows} says whether a table got rows from a file that was not rejected. */
  void printUnmatched(PrintWriter out, Predicate<Table> hasRows) {
    List<List<String>> lines = new ArrayList<>();
    for (Table table : mapping.tables()) {
      List<PathTree> fed =
          trees.entrySet().stream()
              .filter(tree -> tree.getKey().get(table.number()))
              .map(Map.Entry::getValue)
              .toList();
      Map<PathTree, Set<Branch>> rows = new LinkedHashMap<>();
      fed.forEach(tree -> rows.put(tree, tree.select(Set.of(), table.rows(), new HashSet<>())));
      rows.values().removeIf(Set::isEmpty);
      if (fed.isEmpty() && table.files() != null) {
        lines.add(
            List.of(
                table.name() + " (files)",
                String.valueOf(table.files()),
                "(no file has such a name)"));
      } else if (!fed.isEmpty() && rows.isEmpty()) {
        lines.add(
            List.of(
                table.name() + " (rows)",
                table.rows().toString(),
                nearest(table.rows(), fed, Branch::path)));
      } else if (!rows.isEmpty()) {
        addColumns(table, rows, hasRows.test(table), lines);
      }
    }
    if (!lines.isEmpty()) {
      out.println("Columns that never matched:");
      TextTable table = new TextTable(List.of("column", "path", "nearest real path"));
      lines.forEach(table::add);
      table.print(out);
      out.println();
    }
  }

  private void addColumns(
      Table table, Map<PathTree, Set<Branch>> rows, boolean hasRows, List<List<String>> lines) {
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      if (filled.get(table.number()).get(i) || column.paths().isEmpty()) {
        continue;
      }
      Path first = column.paths().get(0);
      boolean exists =
          rows.entrySet().stream()
              .anyMatch(tree ->
                  column.paths().stream()
                      .anyMatch(path ->
                          !tree.getKey().select(tree.getValue(), path, new HashSet<>()).isEmpty()));
      Map.Entry<PathTree, Set<Branch>> some = rows.entrySet().iterator().next();
      Branch row = some.getValue().iterator().next();
      if (!exists || hasRows) {
        lines.add(
            List.of(
                table.name() + "." + column.name(),
                first + (column.paths().size() > 1 ? ", ..." : ""),
                exists
                    ? "(it is there, but empty or left out by a condition)"
                    : nearest(
                        first,
                        List.of(some.getKey()),
                        branch -> first.absolute() ? branch.path() : branch.from(row))));
      }
    }
  }

  /** The path whose last step is most alike, and among those the one most alike as a whole. */
  private static String nearest(
      Path wanted, List<PathTree> trees, Function<Branch, String> spelling) {
    String whole =
        new Path(
                wanted.absolute(),
                wanted.ups(),
                wanted.steps().stream()
                    .map(step -> new Step(step.axis(), step.name(), List.of()))
                    .toList())
            .toString();
    String last = whole.substring(whole.lastIndexOf('/') + 1);
    TreeMap<Integer, List<Branch>> byLastStep =
        trees.stream()
            .flatMap(tree -> tree.root.withDescendants().stream().skip(1))
            .collect(
                Collectors.groupingBy(
                    branch -> Math.min(TYPO_EDITS, distance(last, branch.step())),
                    TreeMap::new,
                    Collectors.toList()));
    return byLastStep.isEmpty()
        ? ""
        : byLastStep.firstEntry().getValue().stream()
            .map(spelling)
            .min(Comparator.comparingInt(path -> distance(whole, path)))
            .orElse("");
  }

  private static int distance(String one, String other) {
    return Suggestions.edits(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }
}
