package io.blob2sql.core.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.blob2sql.core.Text;
import io.blob2sql.core.split.Slice;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * An envelope as {@code blob2sql.*} headers.
 *
 * <p>Every value is text between two double quotes, with nothing escaped. The quotes stop Connect's
 * default header converter from turning {@code 007} into 7.
 */
public final class EnvelopeHeaders {
  private static final String CURRENT_FORMAT = "1";

  private static final String PREFIX = "blob2sql.";
  private static final String FORMAT = PREFIX + "format";
  private static final String STORE = PREFIX + "store";
  private static final String PATH = PREFIX + "path";
  private static final String VERSION = PREFIX + "version";
  private static final String MODIFIED = PREFIX + "modified";
  private static final String SIZE = PREFIX + "size";
  private static final String CAPTURE = PREFIX + "capture.";
  private static final String CHUNK_OFFSET = PREFIX + "chunk.offset";
  private static final String CHUNK_LENGTH = PREFIX + "chunk.length";
  private static final String ENTRY_NAME = PREFIX + "entry";
  private static final String ENTRY_POSITION = PREFIX + "entry.position";
  private static final String ENTRY_COUNT = PREFIX + "entry.count";
  private static final String ENTRY_PATH = PREFIX + "entry.path";
  private static final String SPLIT_NUMBER = PREFIX + "split.number";
  private static final String SPLIT_COUNT = PREFIX + "split.count";
  private static final String SPLIT_SLICE = PREFIX + "split.slice";
  private static final String SHA256 = PREFIX + "sha256";
  private static final String NOTICE = PREFIX + "notice";
  private static final String GONE = PREFIX + "notice.gone";

  private EnvelopeHeaders() {}

  public static Headers write(Envelope envelope) {
    Headers headers = new ConnectHeaders();
    SourceFile file = envelope.file();
    add(headers, FORMAT, CURRENT_FORMAT);
    add(headers, STORE, file.store());
    add(headers, PATH, file.path());
    add(headers, VERSION, file.version());
    add(headers, MODIFIED, file.modified().toEpochMilli());
    add(headers, SIZE, file.size());
    file.captures().forEach((name, folder) -> add(headers, CAPTURE + name, folder));
    SourceFile.Entry entry = file.entry();
    if (entry != null) {
      add(headers, ENTRY_NAME, entry.name());
      add(headers, ENTRY_POSITION, entry.position());
      add(headers, ENTRY_COUNT, entry.count());
      add(headers, ENTRY_PATH, entry.path());
    }
    switch (envelope) {
      case Envelope.Notice notice -> {
        add(headers, NOTICE, notice.cause());
        if (notice.gone() != null) {
          add(headers, GONE, notice.gone());
        }
      }
      case Envelope.Split split -> {
        add(headers, SPLIT_NUMBER, split.number());
        add(headers, SPLIT_COUNT, split.count());
        add(headers, SPLIT_SLICE, split.slice());
        if (split.sha256() != null) {
          add(headers, SHA256, split.sha256());
        }
      }
      case Envelope.Content content -> {
        if (!content.isWhole()) {
          add(headers, CHUNK_OFFSET, content.offset());
          add(headers, CHUNK_LENGTH, content.length());
        }
        if (content.sha256() != null) {
          add(headers, SHA256, content.sha256());
        }
      }
    }
    return headers;
  }

  /** Whether the record says that it is the source's. It may still be unreadable. */
  public static boolean arePresent(Headers headers) {
    return headers.lastWithName(FORMAT) != null;
  }

  /**
   * Returns null for a record that has no blob2sql headers.
   *
   * @throws DataException if the headers are damaged, or in a newer format
   */
  public static @Nullable Envelope read(Headers headers) {
    // First, since a newer format may spell the other headers in any way.
    Header format = headers.lastWithName(FORMAT);
    if (format != null && !unquote(format).equals(CURRENT_FORMAT)) {
      throw new DataException(
          "The record is in blob2sql format %s and this release reads format %s. Upgrade the plugin."
              .formatted(Text.excerpt(unquote(format)), CURRENT_FORMAT));
    }
    Map<String, String> values = new HashMap<>();
    Map<String, String> captures = new HashMap<>();
    for (Header header : headers) {
      if (header.key().startsWith(CAPTURE)) {
        captures.put(header.key().substring(CAPTURE.length()), unquote(header));
      } else if (header.key().startsWith(PREFIX)) {
        values.put(header.key(), unquote(header));
      }
    }
    if (values.isEmpty()) {
      return null;
    }
    required(values, FORMAT);
    try {
      return envelope(values, captures);
    } catch (NumberFormatException | DateTimeException e) {
      throw damaged("hold a size, offset or time that is not a number");
    }
  }

  private static Envelope envelope(Map<String, String> values, Map<String, String> captures) {
    SourceFile file =
        new SourceFile(
            required(values, STORE),
            required(values, PATH),
            required(values, VERSION),
            Instant.ofEpochMilli(Long.parseLong(required(values, MODIFIED))),
            Long.parseLong(required(values, SIZE)),
            captures,
            values.containsKey(ENTRY_NAME) ? entry(values) : null);
    String notice = values.get(NOTICE);
    if (notice != null) {
      return new Envelope.Notice(file, notice, values.get(GONE));
    }
    if (values.containsKey(SPLIT_NUMBER)) {
      return split(file, values);
    }
    long offset = Long.parseLong(values.getOrDefault(CHUNK_OFFSET, "0"));
    int length =
        Integer.parseInt(required(values, values.containsKey(CHUNK_OFFSET) ? CHUNK_LENGTH : SIZE));
    long end = file.size() == SourceFile.UNKNOWN_SIZE ? Long.MAX_VALUE : file.size();
    if (offset < 0 || length < 0 || end < length || offset > end - length) {
      throw damaged("place a chunk outside its file");
    }
    boolean last = offset + length == file.size();
    return new Envelope.Content(file, offset, length, last ? required(values, SHA256) : null);
  }

  private static SourceFile.Entry entry(Map<String, String> values) {
    int position = Integer.parseInt(required(values, ENTRY_POSITION));
    int count = Integer.parseInt(required(values, ENTRY_COUNT));
    if (position < 1 || position > count) {
      throw damaged("place an entry outside its archive");
    }
    return new SourceFile.Entry(
        position, count, required(values, ENTRY_NAME), required(values, ENTRY_PATH));
  }

  private static Envelope split(SourceFile file, Map<String, String> values) {
    long number = Long.parseLong(required(values, SPLIT_NUMBER));
    long count = Long.parseLong(required(values, SPLIT_COUNT));
    if (number < 1 || number > count) {
      throw damaged("place a split record outside its file");
    }
    Slice slice = Slice.parse(required(values, SPLIT_SLICE));
    return new Envelope.Split(
        file, number, count, slice, number == count ? required(values, SHA256) : null);
  }

  private static void add(Headers headers, String key, Object value) {
    headers.addString(key, "\"" + value + '"');
  }

  private static String unquote(Header header) {
    String text =
        header.value() instanceof byte[] bytes
            ? new String(bytes, UTF_8)
            : String.valueOf(header.value());
    if (text.length() < 2 || !text.startsWith("\"") || !text.endsWith("\"")) {
      throw damaged("have an altered " + Text.excerpt(header.key()));
    }
    return text.substring(1, text.length() - 1);
  }

  private static String required(Map<String, String> values, String key) {
    String value = values.get(key);
    if (value == null) {
      throw damaged("lack " + key);
    }
    return value;
  }

  private static DataException damaged(String problem) {
    return new DataException(
        "The record's blob2sql headers "
            + problem
            + ". Use the same header.converter on source and sink, and no transform that changes"
            + " these headers.");
  }
}
