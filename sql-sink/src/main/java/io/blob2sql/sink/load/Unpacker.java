package io.blob2sql.sink.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.read.ConnectValues;
import io.blob2sql.sink.layout.FieldLayout;
import io.blob2sql.sink.ledger.Form;
import io.blob2sql.sink.ledger.Part;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Sorts a batch of records into files and other producers' records, keeping their order. */
final class Unpacker {
  private static final String PARSED_IN_PIECES =
      "A transform has parsed each split record, and each repeats the file's context. Remove the transform, or use Explode.";

  private final List<Item> items = new ArrayList<>();
  private final Map<List<?>, Arrival> unfinished = new LinkedHashMap<>();

  private Unpacker() {}

  /**
   * A file that comes in several records takes the place of its last one.
   *
   * @param putOff takes the records of files that have only begun; null if those are to be items
   *     too
   */
  static List<Item> unpack(List<SinkRecord> records, @Nullable List<SinkRecord> putOff) {
    Unpacker unpacker = new Unpacker();
    records.forEach(unpacker::add);
    for (Arrival arrival : unpacker.unfinished.values()) {
      if (putOff != null && arrival.isPromising()) {
        putOff.addAll(arrival.records);
      } else {
        unpacker.items.add(arrival);
      }
    }
    return unpacker.items;
  }

  private void add(SinkRecord record) {
    Envelope envelope = record.headers().isEmpty() ? null : EnvelopeHeaders.read(record.headers());
    if (envelope == null) {
      // A tombstone has no rows. The source sends some to tidy its own offsets.
      if (record.value() != null) {
        items.add(new ForeignRecord(record));
      }
      return;
    }
    SourceFile file = envelope.file();
    List<?> key = List.of(file.store(), file.path());
    Arrival arrival = unfinished.remove(key);
    if (arrival != null
        && (envelope instanceof Envelope.Notice
            || file.entryPosition() != arrival.file.entryPosition()
            || !file.version().equals(arrival.file.version())
            || (envelope instanceof Envelope.Split) == (arrival.form == Form.BYTES))) {
      items.add(arrival);
      arrival = null;
    }
    arrival = arrival == null ? new Arrival(file, record.topic()) : arrival;
    arrival.file = file;
    arrival.record = record;
    arrival.records.add(record);
    switch (envelope) {
      case Envelope.Notice notice -> {
        arrival.notice = notice.cause();
        arrival.gone = notice.gone();
      }
      case Envelope.Content content -> addContent(arrival, content, record);
      case Envelope.Split split -> addSplit(arrival, split, record);
    }
    if (arrival.notice != null || arrival.sha256 != null) {
      items.add(arrival);
    } else {
      unfinished.put(key, arrival);
    }
  }

  private static void addContent(Arrival arrival, Envelope.Content content, SinkRecord record) {
    arrival.sha256 = content.sha256();
    arrival.extent = content.sha256() == null ? -1 : content.file().size();
    if (content.isWhole() && isTransformed(record)) {
      arrival.form = Form.VALUES;
      arrival.structured = rowsOf(record);
      return;
    }
    byte[] bytes = bytesOf(record.value(), text -> text.length == content.length());
    if (bytes == null || bytes.length != content.length()) {
      arrival.fault = Arrival.ALTERED;
    } else {
      arrival.pieces.add(new Part(content.offset(), bytes.length, bytes));
    }
  }

  private static void addSplit(Arrival arrival, Envelope.Split split, SinkRecord record) {
    arrival.sha256 = split.sha256();
    arrival.extent = split.sha256() == null ? -1 : split.count();
    arrival.form = isTransformed(record) ? Form.VALUES : Form.SPLIT;
    if (arrival.form == Form.VALUES) {
      arrival.structured = split.count() == 1 ? rowsOf(record) : null;
      if (split.count() > 1
          && record.value() instanceof Struct row
          && !FieldLayout.isFlat(row.schema())) {
        arrival.fault = PARSED_IN_PIECES;
      }
      String json = ConnectValues.text(record.valueSchema(), rowsOf(record));
      arrival.pieces.add(new Part(split.number() - 1, 1, (json + "\n").getBytes(UTF_8)));
      return;
    }
    // Base64 never starts as XML or a JSON object, array or string does.
    byte[] bytes = bytesOf(record.value(), text -> text.length > 0 && !Character.isLetter(text[0]));
    if (bytes == null || bytes.length < split.slice().to()) {
      arrival.fault = Arrival.ALTERED;
    } else {
      arrival.pieces.add(new Part(split.number() - 1, 1, split.slice().of(bytes)));
    }
  }

  /** Without a schema it may be what JsonConverter made of the file, with doubles for decimals. */
  private static boolean isTransformed(SinkRecord record) {
    return record.valueSchema() != null && !record.valueSchema().type().isPrimitive();
  }

  private static Object rowsOf(SinkRecord record) {
    return requireNonNullElse(record.value(), List.of());
  }

  /** Text is the bytes themselves from StringConverter, and their Base64 from JsonConverter. */
  private static byte @Nullable [] bytesOf(@Nullable Object value, Predicate<byte[]> isPlain) {
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    if (value instanceof ByteBuffer buffer) {
      return ConnectValues.bytes(buffer);
    }
    if (!(value instanceof String text)) {
      return value == null ? new byte[0] : null;
    }
    byte[] plain = text.getBytes(UTF_8);
    try {
      return isPlain.test(plain) ? plain : Base64.getDecoder().decode(plain);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
