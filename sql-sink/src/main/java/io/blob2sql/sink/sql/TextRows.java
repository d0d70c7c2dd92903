package io.blob2sql.sink.sql;

import io.blob2sql.core.read.Document;
import io.blob2sql.core.rows.UnstorableValue;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows encoded as they arrive, in pieces small enough for the garbage collector to move. */
public final class TextRows implements RowBuffer {
  private static final int FIRST_PIECE = 1 << 10;
  private static final int LARGEST_PIECE = 1 << 16;

  /** Longer values are encoded only as they are sent. */
  private static final int LONG_VALUE = 20_000;

  /** Room for any number, date or time, and a separator. */
  private static final int SCALAR = 64;

  /** Writes {@code count} rows. */
  public interface Sender {
    void send(Connection connection, InputStream rows, long count) throws SQLException;
  }

  /**
   * How a database's format differs. Binary values are hex digits. An instant without its offset is
   * in UTC.
   */
  public record Format(String beforeBinary, boolean takesOffsets, boolean storesNul) {}

  private final Format format;
  private final Sender sender;

  /** Each is a {@link TextEncoder} or a long value. */
  private List<Object> pieces = new ArrayList<>();

  private TextEncoder out = new TextEncoder(0);
  private long earlierBytes;
  private long rows;
  private TextEncoder markedOut = out;
  private int markedPieces;
  private int markedLength;
  private long markedEarlierBytes;
  private long markedRows;

  public TextRows(Format format, Sender sender) {
    this.format = format;
    this.sender = sender;
  }

  @Override
  public void add(@Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      Object value = row[i];
      if (value instanceof String text) {
        if (!format.storesNul() && text.indexOf(0) >= 0) {
          throw new UnstorableValue(i, "holds the character NUL, which the database cannot store");
        }
        text(text);
      } else {
        reserve(SCALAR);
        other(value);
      }
      out.put(i == row.length - 1 ? '\n' : '\t');
    }
    rows++;
  }

  private void text(String text) {
    if (text.length() > LONG_VALUE) {
      later(new StreamedText(() -> new StringReader(text)), text.length());
    } else {
      reserve(text.length() * TextEncoder.GROWTH + 1);
      out.text(text);
    }
  }

  private void other(@Nullable Object value) {
    switch (value) {
      case null -> {
        out.put('\\');
        out.put('N');
      }
      case Long number -> out.number(number);
      case Integer number -> out.number(number);
      case BigDecimal number when TextEncoder.isCompact(number) -> out.decimal(number);
      case BigDecimal number -> text(number.toPlainString());
      case LocalDate date -> out.date(date);
      case Boolean truth -> out.put(truth ? '1' : '0');
      case OffsetDateTime instant -> {
        ZoneOffset offset = format.takesOffsets() ? instant.getOffset() : ZoneOffset.UTC;
        other(instant.withOffsetSameInstant(offset).toLocalDateTime());
        out.text(format.takesOffsets() ? offset.getId() : "");
      }
      case LocalDateTime timestamp -> {
        out.date(timestamp.toLocalDate());
        out.put(' ');
        out.time(timestamp.toLocalTime());
      }
      case LocalTime time -> out.time(time);
      case byte[] binary -> binary(binary);
      case StreamedBytes _ -> {
        out.text(format.beforeBinary());
        later(value, LARGEST_PIECE);
      }
      case StreamedText _ -> later(value, LARGEST_PIECE);
      default -> text(value.toString());
    }
  }

  private void binary(byte[] binary) {
    out.text(format.beforeBinary());
    if (binary.length > LONG_VALUE) {
      later(new StreamedBytes(Document.of(binary), binary.length), binary.length);
    } else {
      reserve(binary.length * 2 + 1);
      out.hex(binary);
    }
  }

  private void later(Object value, long weight) {
    pieces.add(value);
    earlierBytes += weight;
    startPiece(FIRST_PIECE);
  }

  private void reserve(int room) {
    if (out.room() < room) {
      startPiece(Math.max(room, Math.clamp(4L * out.bytes.length, FIRST_PIECE, LARGEST_PIECE)));
    }
  }

  private void startPiece(int capacity) {
    earlierBytes += out.length;
    out = new TextEncoder(capacity);
    pieces.add(out);
  }

  @Override
  public long bytes() {
    return earlierBytes + out.length;
  }

  @Override
  public void mark() {
    markedOut = out;
    markedPieces = pieces.size();
    markedLength = out.length;
    markedEarlierBytes = earlierBytes;
    markedRows = rows;
  }

  @Override
  public void reset() {
    pieces.subList(markedPieces, pieces.size()).clear();
    out = markedOut;
    out.length = markedLength;
    earlierBytes = markedEarlierBytes;
    rows = markedRows;
  }

  @Override
  public Shipment take() {
    List<Object> taken = pieces;
    long count = rows;
    pieces = new ArrayList<>();
    out = new TextEncoder(0);
    earlierBytes = 0;
    rows = 0;
    mark();
    return connection -> sender.send(connection, new TextStream(taken.iterator()), count);
  }
}
