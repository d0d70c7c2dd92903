package io.blob2sql.benchmarks.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.ctc.wstx.stax.WstxInputFactory;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.blob2sql.benchmarks.pipeline.Shape;
import io.blob2sql.benchmarks.pipeline.Timer;
import io.blob2sql.benchmarks.pipeline.Timer.Entrant;
import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.rows.RowEngine;
import io.blob2sql.testing.workloads.Workload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The row engine alone, on one thread, beside a bare scan that makes a String of every value. */
public final class RowEngines {
  private static final int WARM_UPS = 5;

  private interface Reader {
    /** Returns a count that shows that the work was done. */
    long read(byte[] file) throws Exception;
  }

  private final Workload statements;
  private final Path folder;
  private final XMLInputFactory woodstox = new WstxInputFactory();
  private final XMLInputFactory aalto = new InputFactoryImpl();
  private final JsonFactory jackson = new JsonFactory();

  public RowEngines(Workload statements, Path folder) {
    this.statements = statements;
    this.folder = folder;
  }

  public void time() throws Exception {
    List<byte[]> xml = read(statements.files());
    time(
        "row engine, statements",
        xml,
        statements.mapping(),
        statements.rowCount(),
        scan("Woodstox", xml, file -> scanXml(woodstox, file)),
        scan("Aalto", xml, file -> scanXml(aalto, file)));

    List<byte[]> json = read(Shape.JSON.resized(3_000, 200).write(folder));
    time(
        "row engine, JSON arrays",
        json,
        Shape.JSON.mapping(),
        600_000,
        scan("Jackson", json, this::scanJson));
  }

  private static void time(
      String label, List<byte[]> files, String mapping, long rows, Entrant... limits)
      throws Exception {
    AtomicLong count = new AtomicLong();
    new Timer(Map.of())
        .beside(limits)
        .time(
            label,
            WARM_UPS,
            readAll(files, engine(mapping), count),
            () -> assertThat(count.getAndSet(0)).isEqualTo(rows));
  }

  private static Entrant scan(String parser, List<byte[]> files, Reader reader) {
    AtomicLong count = new AtomicLong();
    return new Entrant(
        "limit: " + parser + " reads every value",
        readAll(files, reader, count),
        () -> assertThat(count.getAndSet(0)).isGreaterThan(files.size()));
  }

  private static Timer.Work readAll(List<byte[]> files, Reader reader, AtomicLong count) {
    return () -> {
      for (byte[] file : files) {
        count.addAndGet(reader.read(file));
      }
    };
  }

  private static Reader engine(String mapping) {
    RowEngine engine = new RowEngine(Mapping.parse(mapping), ReadingSettings.read(Map.of()), 6);
    SourceFile file = new SourceFile("store", "file", "1", Instant.EPOCH, 0, Map.of());
    return bytes -> Arrays.stream(engine.read(file, Document.of(bytes), (table, row) -> {})).sum();
  }

  private static long scanXml(XMLInputFactory factory, byte[] file) throws XMLStreamException {
    long characters = 0;
    XMLStreamReader parser = factory.createXMLStreamReader(new ByteArrayInputStream(file));
    while (parser.hasNext()) {
      if (parser.next() == XMLStreamConstants.START_ELEMENT) {
        for (int i = 0; i < parser.getAttributeCount(); i++) {
          characters += parser.getAttributeValue(i).length();
        }
      } else if (parser.isCharacters() && !parser.isWhiteSpace()) {
        characters += parser.getText().length();
      }
    }
    parser.close();
    return characters;
  }

  private long scanJson(byte[] file) throws IOException {
    long characters = 0;
    try (JsonParser parser = jackson.createParser(file)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        characters += token.isScalarValue() ? parser.getText().length() : 0;
      }
    }
    return characters;
  }

  private static List<byte[]> read(Path folder) throws IOException {
    List<byte[]> files = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.add(Files.readAllBytes(file));
      }
    }
    return files;
  }
}
