package io.blob2sql.cli.preview;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.cli.console.Words;
import io.blob2sql.core.Text;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.mapping.RawCopy;
import io.blob2sql.core.mapping.Table;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.read.DocumentReader;
import io.blob2sql.core.read.ReadingOptions;
import io.blob2sql.core.rows.CheckReport;
import io.blob2sql.core.rows.Row;
import io.blob2sql.core.rows.RowEngine;
import io.blob2sql.core.rows.UnstorableValue;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.layout.MappedLayout;
import io.blob2sql.sink.table.ColumnSpec;
import io.blob2sql.sink.table.TableSpec;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What a mapping makes of some files. */
final class MappedPreview implements Verdicts.Reading {
  private final Mapping mapping;
  private final List<RawCopy> copies;
  private final long[] copied;
  private final RowEngine engine;
  private final Coverage coverage;
  private final CheckTally checks;
  private final List<TableSample> samples = new ArrayList<>();
  private final List<int[]> keys = new ArrayList<>();

  MappedPreview(
      SinkConfig config,
      ReadingOptions options,
      int fractionDigits,
      int rowsShown,
      CheckTally checks) {
    this.checks = checks;
    mapping = requireNonNullElse(config.mapping(), new Mapping(List.of(), List.of()));
    copies = config.copies();
    copied = new long[copies.size()];
    engine = new RowEngine(mapping, options, fractionDigits);
    coverage = new Coverage(mapping, new DocumentReader(options));
    for (TableSpec spec : MappedLayout.specs(mapping, config.records())) {
      List<String> names = spec.columns().stream().map(ColumnSpec::name).toList();
      keys.add(spec.key().stream().mapToInt(names::indexOf).toArray());
      samples.add(
          new TableSample(
              spec.name(),
              spec.parent() == null ? null : spec.parent().name(),
              spec.columns().stream()
                  .map(column ->
                      column.name() + (column.lookup() == null ? "" : " (before its lookup)"))
                  .toList(),
              spec.columns().stream().map(ColumnSpec::type).toList(),
              rowsShown));
    }
  }

  @Override
  public void read(SourceFile file, Document document) throws DocumentException, IOException {
    String path = file.documentPath();
    BitSet tables = new BitSet();
    mapping.tables().forEach(table -> tables.set(table.number(), table.takes(path)));
    coverage.read(tables, document);
    if (!tables.isEmpty()
        || (copies.stream().noneMatch(copy -> copy.takes(path))
            && !(mapping.tables().isEmpty() && copies.isEmpty()))) {
      samples.forEach(sample -> sample.endFile(false));
      List<CheckReport> reports = new ArrayList<>();
      engine.read(file, document, this::write, reports::add);
      reports.forEach(report -> checks.add(file, report));
      samples.forEach(sample -> sample.endFile(true));
    }
    for (int i = 0; i < copied.length; i++) {
      copied[i] += copies.get(i).takes(path) ? 1 : 0;
    }
  }

  private void write(Table table, Row row) {
    for (int column : keys.get(table.number())) {
      if (row.value(column) == null) {
        throw new UnstorableValue(column, "is missing, and the column is part of the key");
      }
    }
    coverage.note(table, row);
    samples.get(table.number()).add(row::value);
  }

  void print(PrintWriter out, boolean all) {
    for (TableSample sample : samples) {
      sample.endFile(false);
      sample.print(out);
    }
    for (int i = 0; i < copied.length; i++) {
      RawCopy copy = copies.get(i);
      out.println(
          Text.printable(
              "%s: a raw copy of %s in the column %s, a row for each %s"
                  .formatted(
                      copy.table(),
                      Words.count(copied[i], "file"),
                      copy.column(),
                      copy.perLine() ? "line" : "file")));
      out.println();
    }
    checks.print();
    coverage.printUnused(out, all);
    coverage.printUnmatched(out, table -> samples.get(table.number()).count() > 0);
  }
}
