package io.blob2sql.sink.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cell that is too large to hold in memory, or may be. */
public final class StreamedText {
  private static final int SLICE = 16_384;

  /** Gives the text from its start. */
  public interface Source {
    Reader open() throws IOException;
  }

  private final Source source;
  private long codePoints = -1;
  private long utf8Length;

  public StreamedText(Source source) {
    this.source = source;
  }

  public Reader open() {
    try {
      return source.open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The next piece of a text, never ending in half a character. Null at its end. */
  public static @Nullable String nextSlice(Reader text) throws IOException {
    char[] slice = new char[SLICE + 1];
    int length = text.read(slice, 0, SLICE);
    if (length > 0 && Character.isHighSurrogate(slice[length - 1])) {
      length += Math.max(0, text.read(slice, length, 1));
    }
    return length < 0 ? null : new String(slice, 0, length);
  }

  public void forEachSlice(Consumer<? super String> action) {
    try (Reader text = open()) {
      for (String slice = nextSlice(text); slice != null; slice = nextSlice(text)) {
        action.accept(slice);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long codePoints() {
    measure();
    return codePoints;
  }

  public long utf8Length() {
    measure();
    return utf8Length;
  }

  public String readAll() {
    StringBuilder all = new StringBuilder();
    forEachSlice(all::append);
    return all.toString();
  }

  private void measure() {
    if (codePoints < 0) {
      codePoints = 0;
      forEachSlice(slice -> {
        codePoints += slice.codePointCount(0, slice.length());
        utf8Length += slice.getBytes(UTF_8).length;
      });
    }
  }
}
