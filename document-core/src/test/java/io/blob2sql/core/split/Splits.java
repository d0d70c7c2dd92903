package io.blob2sql.core.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.envelope.Sha256;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.read.ReadingOptions;
import io.blob2sql.core.rows.RowEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Splits, joins and reads under one set of reading options. */
final class Splits {
  private static final SourceFile FILE = new SourceFile("s", "a", "v", Instant.EPOCH, 0, Map.of());

  private final ReadingOptions options;

  Splits(Map<String, String> settings) {
    options = ReadingSettings.read(settings);
  }

  List<Splitter.Part> split(String path, byte[] file, long keptBytes)
      throws DocumentException, IOException {
    List<Splitter.Part> parts = new ArrayList<>();
    new Splitter(Splitter.parsePath(path), options, keptBytes).split(Document.of(file), parts::add);
    return parts;
  }

  List<Splitter.Part> split(String path, String file) throws DocumentException, IOException {
    return split(path, file.getBytes(UTF_8), 1 << 20);
  }

  static Document join(List<Splitter.Part> parts) {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    for (int i = 0; i < parts.size(); i++) {
      Splitter.Part part = parts.get(i);
      assertThat(part.number()).isEqualTo(i + 1);
      assertThat(part.count()).isEqualTo(parts.size());
      whole.writeBytes(Slice.parse(part.slice().toString()).of(part.value()));
    }
    assertThat(parts.getLast().sha256()).isEqualTo(Sha256.of(whole.toByteArray()));
    return new SplitDocument(Document.of(whole.toByteArray()));
  }

  static Document alone(Splitter.Part part) {
    return new SplitDocument(Document.of(part.value()));
  }

  /** Each row as its table, number, parent's number, index and values. */
  List<String> rows(String mapping, Document document) throws DocumentException, IOException {
    List<String> rows = new ArrayList<>();
    new RowEngine(Mapping.parse(mapping), options, 6)
        .read(
            FILE,
            document,
            (table, row) ->
                rows.add(
                    "%s %d %d %d %s"
                        .formatted(
                            table.name(),
                            row.number(),
                            row.parentNumber(),
                            row.index(),
                            IntStream.range(0, table.columns().size())
                                .mapToObj(row::value)
                                .toList())));
    rows.sort(null);
    return rows;
  }
}
