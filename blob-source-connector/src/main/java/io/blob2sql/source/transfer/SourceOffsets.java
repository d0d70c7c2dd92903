package io.blob2sql.source.transfer;

import io.blob2sql.core.Text;
import io.blob2sql.core.envelope.SourceFile;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * The source's partitions and offsets as Connect stores them: one pair for each recent path, and
 * one for each {@link Bucket} of older ones. A path's own offset overrules its bucket.
 */
public final class SourceOffsets {
  private static final long CURRENT_FORMAT = 1;

  private static final String STORE = "store";
  private static final String PATH = "path";
  private static final String FORMAT = "format";
  private static final String VERSION = "version";
  private static final String POSITION = "position";
  private static final String LAYOUT = "layout";
  private static final String ENTRY = "entry";
  private static final String INCOMPLETE = "incomplete";
  private static final String REMOVABLE = "removable";
  private static final String RESEND = "resend";
  private static final String BUCKET = "bucket";
  private static final String FILES = "files";
  private static final Set<String> FIELDS =
      Set.of(FORMAT, VERSION, POSITION, LAYOUT, ENTRY, INCOMPLETE, REMOVABLE);

  private SourceOffsets() {}

  /**
   * Connect compares partitions as serialized text. To list or reset them it reads each into a
   * HashMap and writes it out again, so only a HashMap's order of keys finds the same offset.
   */
  public static Map<String, String> partition(String store, String path) {
    return partition(store, PATH, path);
  }

  static Map<String, String> bucketPartition(String store, int bucket) {
    return partition(store, BUCKET, String.valueOf(bucket));
  }

  private static Map<String, String> partition(String store, String field, String value) {
    Map<String, String> partition = new HashMap<>();
    partition.put(STORE, store);
    partition.put(field, value);
    return new Partition(partition);
  }

  static Map<String, String> partition(SourceFile file) {
    return partition(file.store(), file.path());
  }

  /** The offset that keeps this version of a file from being sent again. */
  public static Map<String, Object> sentWhole(String version) {
    return Map.of(FORMAT, CURRENT_FORMAT, VERSION, version);
  }

  /** As {@link #sentWhole}, and proof that Kafka has every record of the file. */
  static Map<String, Object> sentAndRemovable(String version) {
    return Map.of(FORMAT, CURRENT_FORMAT, VERSION, version, REMOVABLE, true);
  }

  static boolean isRemovable(@Nullable Map<String, ?> offset) {
    return offset != null && Boolean.TRUE.equals(offset.get(REMOVABLE));
  }

  static boolean isSentWhole(String version, @Nullable Map<String, ?> offset) {
    return offset != null && version.equals(offset.get(VERSION)) && !offset.containsKey(POSITION);
  }

  /** Position 0 without a layout follows a notice. */
  static Map<String, Object> unfinished(String version, Progress progress) {
    if (progress.layout().isEmpty()) {
      return Map.of(FORMAT, CURRENT_FORMAT, VERSION, version, POSITION, progress.position());
    }
    return Map.of(
        FORMAT,
        CURRENT_FORMAT,
        VERSION,
        version,
        POSITION,
        progress.position(),
        LAYOUT,
        progress.layout(),
        ENTRY,
        (long) progress.entry(),
        INCOMPLETE,
        progress.incomplete());
  }

  /** What a user stores to have a file sent again. Deleting its offset would leave its bucket. */
  private static boolean isResend(Map<String, ?> offset) {
    return offset.equals(Map.of(RESEND, true));
  }

  /** Returns null if the stored offset says that this version was sent whole. */
  static @Nullable Progress progress(SourceFile file, @Nullable Map<String, ?> offset) {
    if (offset == null || isResend(offset)) {
      return Progress.NONE;
    }
    check(file.path(), offset);
    if (!file.version().equals(offset.get(VERSION))) {
      return Progress.NONE;
    }
    if (!offset.containsKey(POSITION)) {
      return null;
    }
    long position = wholeNumber(offset.get(POSITION));
    if (offset.get(LAYOUT) instanceof String layout) {
      int entry = Math.max(0, (int) wholeNumber(offset.get(ENTRY)));
      return new Progress(layout, entry, position, Boolean.TRUE.equals(offset.get(INCOMPLETE)));
    }
    if (position == 0) {
      return Progress.NOTICED;
    }
    return position < file.size() ? Progress.ofBytes(position) : Progress.NONE;
  }

  /** Returns null for a bucket that needs no offset. */
  static @Nullable Map<String, Object> bucket(long[] fingerprints) {
    ByteBuffer bytes = ByteBuffer.allocate(fingerprints.length * Long.BYTES);
    bytes.asLongBuffer().put(fingerprints);
    return fingerprints.length == 0
        ? null
        : Map.of(FORMAT, CURRENT_FORMAT, FILES, Base64.getEncoder().encodeToString(bytes.array()));
  }

  /** What a bucket's offset holds, in ascending order. */
  static long[] fingerprints(String bucket, Map<String, ?> offset) {
    checkFormat("bucket " + bucket, offset);
    try {
      String files = offset.get(FILES) instanceof String text ? text : "?";
      LongBuffer stored = ByteBuffer.wrap(Base64.getDecoder().decode(files)).asLongBuffer();
      long[] fingerprints = new long[stored.remaining()];
      stored.get(fingerprints);
      Arrays.sort(fingerprints);
      return fingerprints;
    } catch (IllegalArgumentException e) {
      throw wrong("bucket " + bucket, "needs the field files, in Base64.");
    }
  }

  /**
   * Checks an offset that a user wants stored, or deleted if it is null.
   *
   * @param checkResend takes the store and the path of a file that is to be sent again
   * @throws DataException naming the field that is wrong
   */
  public static void checkAltered(
      @Nullable Map<String, ?> partition,
      @Nullable Map<String, ?> offset,
      BiConsumer<String, String> checkResend) {
    if (offset != null && partition != null && partition.get(BUCKET) instanceof String bucket) {
      var _ = fingerprints(bucket, offset);
    } else if (partition != null
        && partition.size() == 2
        && partition.get(STORE) instanceof String store
        && partition.get(PATH) instanceof String path) {
      List<String> order = List.copyOf(partition(store, path).keySet());
      if (!List.copyOf(partition.keySet()).equals(order)) {
        throw wrong(
            path, "is found only if its partition's fields are in the order " + order + ".");
      }
      if (offset != null && isResend(offset)) {
        checkResend.accept(store, path);
      } else if (offset != null) {
        check(path, offset);
      }
    } else if (offset != null) {
      throw new DataException("A partition has exactly two text fields, path and store.");
    }
  }

  private static void checkFormat(String path, Map<String, ?> offset) {
    long format = wholeNumber(offset.get(FORMAT));
    if (format > CURRENT_FORMAT) {
      throw wrong(
          path,
          "is in format %d and this release reads format %d. Upgrade the plugin."
              .formatted(format, CURRENT_FORMAT));
    }
    if (format != CURRENT_FORMAT) {
      throw wrong(
          path,
          "needs the field format, with the number %d. To send a file again, use {\"resend\": true}."
              .formatted(CURRENT_FORMAT));
    }
  }

  private static void check(String path, Map<String, ?> offset) {
    checkFormat(path, offset);
    if (!(offset.get(VERSION) instanceof String)) {
      throw wrong(path, "needs the text field version.");
    }
    if (offset.containsKey(POSITION) && wholeNumber(offset.get(POSITION)) < 0) {
      throw wrong(path, "has a position that is not a number of bytes.");
    }
    if (offset.containsKey(ENTRY) && wholeNumber(offset.get(ENTRY)) < 0) {
      throw wrong(path, "has an entry that is not a number of documents.");
    }
    for (String field : offset.keySet()) {
      if (!FIELDS.contains(field)) {
        throw wrong(path, "has the unknown field " + Text.excerpt(field) + ".");
      }
    }
  }

  private static long wholeNumber(@Nullable Object value) {
    return value instanceof Long || value instanceof Integer ? ((Number) value).longValue() : -1;
  }

  private static DataException wrong(String path, String problem) {
    return new DataException("The offset of " + Text.printable(path) + " " + problem);
  }
}
