package io.blob2sql.benchmarks.pipeline;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generated files of a shape that the workloads lack. Each row has a number {@code n}.
 *
 * @param columns the mapping's other columns, in YAML's flow style
 */
public record Shape(
    String name,
    int files,
    int rowsPerFile,
    String rows,
    String columns,
    LongFunction<String> row) {
  public static final Shape JSON =
      new Shape(
          "JSON arrays",
          1_000,
          200,
          "/",
          "account: account, booked: {path: booked, type: date}, amount: {path: amount, type: 'decimal(18,2)'}, payer: payer/name, city: payer/city, note: note, settled: {path: settled, type: boolean}",
          n ->
              """
              {"n": %d, "account": "DE%d", "booked": "2026-03-%d", "amount": %d.%d, "settled": %b,
                "payer": {"name": "Customer %d", "city": "Köln"}, "note": "invoice %d of the quarterly contract"}\
              """
                  .formatted(
                      n,
                      1_000_000_000 + n * 7919,
                      10 + n % 19,
                      n % 9_973,
                      10 + n % 90,
                      n % 3 == 0,
                      n % 5_000,
                      n));

  static final List<Shape> ALL =
      List.of(
          JSON,
          new Shape(
              "tiny files",
              100_000,
              1,
              "/",
              "note: note",
              n -> "{\"n\": " + n + ", \"note\": \"one row\"}"),
          xml(
              "wide rows",
              40,
              each(200, i -> "c" + i + ": c" + i + ","),
              each(200, i -> "<c%d>value %d</c%d>".formatted(i, i, i))),
          xml(
              "deep rows",
              200,
              "leaf: " + "d/".repeat(100) + "leaf",
              "<d>".repeat(100) + "<leaf>x</leaf>" + "</d>".repeat(100)),
          xml(
              "attributes",
              250,
              each(30, i -> "a%d: \"e/@a%d\",".formatted(i, i)),
              "<e" + each(30, i -> " a%d=\"value %d\"".formatted(i, i)) + "/>"),
          xml(
              "long texts",
              2,
              "text: text",
              "<text>"
                  + each(4_000, i -> "Clause %d &amp; more. ".formatted(i * 7919))
                  + "</text>"));

  private static Shape xml(String name, int rowsPerFile, String columns, String content) {
    return new Shape(
        name,
        400,
        rowsPerFile,
        "/rows/row",
        columns,
        n -> "<row><n>" + n + "</n>" + content + "</row>\n");
  }

  private static String each(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining());
  }

  public Shape resized(int fileCount, int rowCount) {
    return new Shape(name, fileCount, rowCount, rows, columns, row);
  }

  public String mapping() {
    return "tables: {item: {rows: %s, columns: {n: {path: n, type: bigint}, %s}}}"
        .formatted(rows, columns);
  }

  public long rowCount() {
    return (long) files * rowsPerFile;
  }

  /** Returns the folder. */
  public Path write(Path folder) throws IOException {
    boolean json = rows.equals("/");
    long n = 0;
    for (int file = 0; file < files; file++) {
      Path parent = Files.createDirectories(folder.resolve("" + file / 1_000));
      try (Writer out = Files.newBufferedWriter(parent.resolve(file + (json ? ".json" : ".xml")))) {
        out.write(json ? "[" : "<rows>");
        for (int i = 0; i < rowsPerFile; i++) {
          out.write((json && i > 0 ? ",\n" : "") + row.apply(++n));
        }
        out.write(json ? "]" : "</rows>");
      }
    }
    return folder;
  }

  String label(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      long bytes =
          paths.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
      return String.format(
          Locale.ROOT,
          "%s: %,d files, %,d MB, %,d rows",
          name,
          files,
          bytes / 1_000_000,
          rowCount());
    }
  }

  Load load(Bench bench, Path folder) {
    long count = rowCount();
    return new Load(
            bench,
            folder,
            files,
            database ->
                assertThat(database.rows("SELECT COUNT(*), SUM(n) FROM item"))
                    .containsExactly(count + "|" + count * (count + 1) / 2))
        .with("mapping", mapping());
  }
}
