package io.blob2sql.cli.preview;

import io.blob2sql.core.auto.AutoColumn;
import io.blob2sql.core.auto.AutoTable;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.value.ColumnType;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the automatic tables that some files were found to need. */
final class AutomaticPreview implements Verdicts.Reading {
  private final Learning learning;
  private final Map<String, TableSample> samples = new LinkedHashMap<>();

  AutomaticPreview(Learning learning, int rowsShown) {
    this.learning = learning;
    for (AutoTable table : learning.structure().tables()) {
      List<ColumnType> types =
          new ArrayList<>(table.columns().stream().map(AutoColumn::type).toList());
      if (table.hasRest()) {
        types.add(ColumnType.of(ColumnType.Kind.JSON));
      }
      AutoTable parent = table.parent();
      samples.put(
          table.name(),
          new TableSample(
              table.name(), parent == null ? null : parent.name(), names(table), types, rowsShown));
    }
  }

  private static List<String> names(AutoTable table) {
    return Stream.concat(
            table.columns().stream().map(AutoColumn::name),
            table.hasRest() ? Stream.of(AutoTable.REST) : Stream.empty())
        .toList();
  }

  @Override
  public void read(SourceFile file, Document document) throws DocumentException, IOException {
    endFile(false);
    learning.rows(
        document,
        (table, values, number, parent, index) -> add(table, values),
        () -> endFile(false));
    endFile(true);
  }

  /** By name, since a file that changed after it was learnt may have other tables and columns. */
  private void add(AutoTable table, @Nullable Object[] values) {
    TableSample sample = samples.get(table.name());
    if (sample != null) {
      sample.add(column -> {
        int place = names(table).indexOf(sample.columns().get(column));
        return place < 0 ? null : values[place];
      });
    }
  }

  private void endFile(boolean keep) {
    samples.values().forEach(sample -> sample.endFile(keep));
  }

  void print(PrintWriter out) {
    endFile(false);
    samples.values().forEach(sample -> sample.print(out));
  }
}
