package io.blob2sql.core.rows;

import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.mapping.Table;
import org.jspecify.annotations.Nullable;

/** Converts one file's finished rows and writes each once, however many passes see it. */
final class RowOutput {
  private final SourceFile file;
  private final long[] counts;
  private final RowWriter writer;

  RowOutput(SourceFile file, int tables, RowWriter writer) {
    this.file = file;
    this.writer = writer;
    counts = new long[tables];
  }

  /** {@code row} is the caller's to reuse. It has the values afterwards if a check needs them. */
  void write(OpenRow finished, @Nullable Match[] matches, Row row) {
    Table table = finished.table.table();
    boolean due = finished.table.isStored() && finished.number > counts[table.number()];
    if (!due && !finished.table.isChecked()) {
      return;
    }
    ColumnReader[] columns = finished.table.columns();
    for (int i = 0; i < matches.length; i++) {
      row.values[i] = columns[i].value(matches[i], file, finished.position);
    }
    for (Plan.Signed signed : finished.table.signs()) {
      Object number = row.values[signed.column()];
      if (number != null) {
        String code = (String) row.values[signed.code()];
        row.values[signed.column()] =
            columns[signed.column()].signed(number, code, finished.position);
      }
    }
    if (!due) {
      return;
    }
    row.number = finished.number;
    row.parentNumber = finished.parent == null ? 0 : finished.parent.number;
    row.index = finished.index;
    try {
      writer.write(table, row);
    } catch (UnstorableValue e) {
      throw columns[e.column()].refusal(matches[e.column()], file, finished.position, e);
    }
    counts[table.number()] = finished.number;
  }

  long[] counts() {
    return counts;
  }
}
