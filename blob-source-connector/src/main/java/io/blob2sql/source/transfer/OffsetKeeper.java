package io.blob2sql.source.transfer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.RetriableException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads Connect's offsets, and keeps them few. A task can change an offset only by sending a
 * record, so each change is a record with no key, value or headers.
 */
final class OffsetKeeper {
  /** Every look-up reads the offsets topic to its end, so each one asks about many files. */
  static final int BATCH_FILES = 2_500;

  /** Files that share the cost of writing their bucket again. */
  private static final int FOLD_FILES = 32;

  /** The most files, over all tasks, that have an offset of their own while more are taken on. */
  private static final int RECENT_FILES = 100_000;

  /** Over twice the default of Connect's offset.flush.interval.ms. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(150);

  /** Connect stores offsets only now and then, so asking more often would find nothing new. */
  private static final long FOLD_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final String store;
  private final TransferSettings settings;
  private final OffsetStorageReader offsets;
  private final KnownFiles known;
  private final Backlog backlog;
  private List<SourceRecord> records = new ArrayList<>();
  private boolean bucketsLoaded;
  private long nextFold = -FOLD_PAUSE_NANOS;
  private int allowances = 1;

  OffsetKeeper(
      String store,
      TransferSettings settings,
      OffsetStorageReader offsets,
      KnownFiles known,
      Backlog backlog) {
    this.store = store;
    this.settings = settings;
    this.offsets = offsets;
    this.known = known;
    this.backlog = backlog;
  }

  /** The stored offsets of the paths that have one. The first call also loads the buckets. */
  Map<String, Map<String, Object>> lookUp(Collection<String> paths) {
    List<Map<String, String>> partitions = new ArrayList<>();
    paths.forEach(path -> partitions.add(SourceOffsets.partition(store, path)));
    int[] buckets = bucketsLoaded ? new int[0] : ownBuckets().toArray();
    for (int bucket : buckets) {
      partitions.add(SourceOffsets.bucketPartition(store, bucket));
    }
    Map<Map<String, String>, Map<String, Object>> stored;
    try {
      stored = partitions.isEmpty() ? Map.of() : offsets.offsets(partitions);
    } catch (KafkaException e) {
      throw new RetriableException("Connect's offsets cannot be read: " + e.getMessage(), e);
    }
    for (int i = 0; i < buckets.length; i++) {
      Map<String, Object> offset = stored.get(partitions.get(paths.size() + i));
      if (offset != null) {
        known.loadBucket(
            buckets[i], SourceOffsets.fingerprints(String.valueOf(buckets[i]), offset));
      }
    }
    bucketsLoaded = true;
    Map<String, Map<String, Object>> byPath = new HashMap<>();
    int index = 0;
    for (String path : paths) {
      Map<String, Object> offset = stored.get(partitions.get(index++));
      if (offset != null) {
        byPath.put(path, offset);
      }
    }
    return byPath;
  }

  private IntStream ownBuckets() {
    return IntStream.range(0, Bucket.COUNT).filter(settings.share()::owns);
  }

  /**
   * Holds a flood of new files back until Connect has stored the offsets of the last ones, so that
   * those can be folded. Files that cannot be folded raise the limit instead.
   */
  void makeRoom() {
    int allowance = RECENT_FILES / settings.share().taskCount();
    long start = known.now();
    foldIfDue(FOLD_PAUSE_NANOS);
    while (settings.cleanupDelayMillis() >= 0 && known.recentCount() > allowances * allowance) {
      if (known.now() - start > PATIENCE_NANOS) {
        allowances++;
      }
      backlog.pause();
      foldIfDue(0);
    }
    allowances = Math.min(allowances, 2 + known.recentCount() / allowance);
  }

  /** Folds recent files into their buckets, spending at most a fifth of the time on it. */
  private void foldIfDue(long pause) {
    long start = known.now();
    if (settings.cleanupDelayMillis() < 0 || start < nextFold + pause) {
      return;
    }
    forgetRecent(0);
    Map<Integer, Map<String, String>> batch = new HashMap<>();
    List<String> paths = new ArrayList<>();
    known
        .crowdedBuckets(FOLD_FILES)
        .forEach((bucket, files) -> {
          batch.put(bucket, files);
          paths.addAll(files.keySet());
          if (paths.size() >= BATCH_FILES) {
            fold(batch, paths);
          }
        });
    fold(batch, paths);
    nextFold = known.now() + 4 * (known.now() - start);
  }

  /** Only a stored offset shows that Kafka has a file, so none is folded before it has one. */
  private void fold(Map<Integer, Map<String, String>> batch, List<String> paths) {
    Map<String, Map<String, Object>> stored = paths.isEmpty() ? Map.of() : lookUp(paths);
    batch.forEach((bucket, files) -> {
      List<String> sent = new ArrayList<>();
      files.forEach((path, version) -> {
        Map<String, Object> offset = stored.get(path);
        boolean leaving = settings.removal() != null && SourceOffsets.isRemovable(offset);
        if (SourceOffsets.isSentWhole(version, offset) && !leaving) {
          sent.add(path);
        }
      });
      if (sent.size() >= FOLD_FILES) {
        setBucket(bucket, known.fold(bucket, sent));
        sent.forEach(path -> set(SourceOffsets.partition(store, path), null));
      }
    });
    batch.clear();
    paths.clear();
    send();
  }

  /** Call after a complete listing, with the time when it began. */
  void forgetVanished(long listingStart) {
    long delay = settings.cleanupDelayMillis();
    long time = listingStart - TimeUnit.MILLISECONDS.toNanos(Math.max(0, delay));
    if (delay < 0) {
      known.expireRecent(time);
      return;
    }
    // An empty store has prompted no look-up.
    lookUp(List.of());
    forgetRecent(time);
    ownBuckets()
        .forEach(bucket -> {
          long[] rest = known.expireBucket(bucket, time);
          if (rest != null) {
            setBucket(bucket, rest);
          }
        });
    send();
  }

  private void forgetRecent(long time) {
    known.expireRecent(time).forEach(path -> set(SourceOffsets.partition(store, path), null));
  }

  private void setBucket(int bucket, long[] fingerprints) {
    set(SourceOffsets.bucketPartition(store, bucket), SourceOffsets.bucket(fingerprints));
  }

  private void set(Map<String, String> partition, @Nullable Map<String, ?> offset) {
    records.add(
        new SourceRecord(
            partition,
            offset,
            settings.topic(),
            Schema.OPTIONAL_STRING_SCHEMA,
            null,
            Schema.OPTIONAL_BYTES_SCHEMA,
            null));
    if (records.size() >= BATCH_FILES) {
      send();
    }
  }

  private void send() {
    if (!records.isEmpty()) {
      backlog.addTidying(records);
      records = new ArrayList<>();
    }
  }
}
