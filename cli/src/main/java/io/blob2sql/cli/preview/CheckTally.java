package io.blob2sql.cli.preview;

import io.blob2sql.cli.console.TextTable;
import io.blob2sql.cli.console.Words;
import io.blob2sql.cli.status.Mismatches;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.rows.CheckOutcome;
import io.blob2sql.core.rows.CheckReport;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How each control total went, in the files that would load. */
final class CheckTally {
  private final Map<String, long[]> filesByOutcome = new LinkedHashMap<>();
  private final Map<String, String> examples = new HashMap<>();
  private final PrintWriter out;
  private long flagged;

  CheckTally(PrintWriter out) {
    this.out = out;
  }

  void add(SourceFile file, CheckReport report) {
    for (CheckOutcome outcome : report.outcomes()) {
      String name = outcome.check().name();
      filesByOutcome
          .computeIfAbsent(name, _ -> new long[3])[
          outcome.mismatched() > 0 ? 1 : outcome.matched() > 0 ? 0 : 2]++;
      outcome.figures().stream()
          .findFirst()
          .ifPresent(figures ->
              examples.putIfAbsent(
                  name, plain(figures.declared()) + ", " + plain(figures.actual())));
    }
    if (!report.failures().isEmpty()) {
      flagged++;
      out.println(
          Words.outcome("Flagged", file.documentPath(), Mismatches.describe(report.toJson())));
    }
  }

  private static String plain(BigDecimal figure) {
    return figure.stripTrailingZeros().toPlainString();
  }

  long flagged() {
    return flagged;
  }

  void print() {
    if (filesByOutcome.isEmpty()) {
      return;
    }
    out.println("Control totals, by number of files:");
    TextTable table =
        new TextTable(
            List.of("check", "holds", "fails", "no figure", "first figures: declared, from rows"));
    table.alignRight(1, 4);
    filesByOutcome.forEach((name, files) ->
        table.add(
            List.of(
                name,
                Words.number(files[0]),
                Words.number(files[1]),
                Words.number(files[2]),
                examples.getOrDefault(name, ""))));
    table.print(out);
    out.println();
  }
}
