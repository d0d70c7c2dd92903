package io.blob2sql.sink.layout;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentReader;
import io.blob2sql.sink.sql.StreamedBytes;
import io.blob2sql.sink.sql.StreamedText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * One document to turn into rows.
 *
 * @param file for a record of another producer, its topic stands in for the path
 * @param record null for a document from {@code blob2sql_parts}
 * @param structured the record's Struct, Map or List, or null if the document is text or bytes
 * @param loadedPart the start of a grown file, which is loaded already
 * @param size the document's bytes, or 0 if it is structured
 */
public record Input(
    String topic,
    SourceFile file,
    Document document,
    long size,
    @Nullable SinkRecord record,
    @Nullable Object structured,
    @Nullable LoadedPart loadedPart) {

  /** A record whose value is all there is to it. */
  public static Input of(SinkRecord record, SourceFile file) {
    Object value = requireNonNullElse(record.value(), List.of());
    Document document = Document.ofValue(record.valueSchema(), value);
    boolean text =
        value instanceof String || value instanceof byte[] || value instanceof ByteBuffer;
    return new Input(record.topic(), file, document, 0, record, text ? null : value, null);
  }

  public Input withDocument(Document other) {
    return new Input(topic, file, other, size, record, structured, null);
  }

  /** The document's characters, without those of an earlier version that it has grown from. */
  public StreamedText newText(DocumentReader reader) {
    return new StreamedText(() -> {
      Reader text = reader.text(document);
      if (loadedPart == null) {
        return text;
      }
      text.skip(reader.text(loadedPart.start()).transferTo(Writer.nullWriter()));
      PushbackReader added = new PushbackReader(text);
      if (loadedPart.inArray()) {
        added.unread('[');
      }
      return added;
    });
  }

  /** As {@link #newText}, in the file's own encoding. */
  StreamedBytes newBytes() throws IOException {
    if (loadedPart == null) {
      return new StreamedBytes(document, size);
    }
    long loaded = loadedPart.start().open().transferTo(OutputStream.nullOutputStream());
    byte[] opening = loadedPart.inArray() ? new byte[] {'['} : new byte[0];
    Document added =
        () -> {
          InputStream bytes = document.open();
          bytes.skipNBytes(loaded);
          return new SequenceInputStream(new ByteArrayInputStream(opening), bytes);
        };
    return new StreamedBytes(added, opening.length + size - loaded);
  }
}
