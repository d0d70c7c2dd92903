package io.blob2sql.source.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.blob2sql.core.envelope.Sha256;
import io.blob2sql.core.envelope.SourceFile;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions that this task has dealt with. Connect's offsets lag behind, so they are asked only
 * about a version that is not here. A recent file is kept by its path, and an older one only as a
 * fingerprint in a {@link Bucket}.
 */
final class KnownFiles {
  /** What a listed file needs. */
  enum Need {
    NOTHING,
    LOOK_UP,
    /** It is claimed, to be sent from its start. */
    SENDING,
    /** As {@link #SENDING}, and the ledger has been told why it did not arrive. */
    SENDING_AFTER_NOTICE,
    REMOVAL
  }

  private static final class Recent {
    final String version;
    long seen;
    boolean underWay;
    boolean inDoubt;
    boolean removed;
    Need need = Need.NOTHING;

    Recent(String version, long seen) {
      this.version = version;
      this.seen = seen;
    }
  }

  private final long start = System.nanoTime();
  private final MessageDigest digest = Sha256.start();
  private final Map<String, Recent> recent = new HashMap<>();
  private final List<Bucket> buckets = Stream.generate(Bucket::new).limit(Bucket.COUNT).toList();

  /** Nanoseconds since the task started, from 1. */
  long now() {
    return System.nanoTime() - start + 1;
  }

  synchronized int recentCount() {
    return recent.size();
  }

  synchronized void loadBucket(int bucket, long[] fingerprints) {
    buckets.get(bucket).load(fingerprints);
  }

  /** Notes that the file is in the store. Any need but a look-up is reported only once. */
  synchronized Need recognize(SourceFile file) {
    Recent known = recent.get(file.path());
    if (known == null) {
      return seeInBucket(file, true) ? Need.NOTHING : Need.LOOK_UP;
    }
    known.seen = now();
    if (!known.version.equals(file.version())) {
      return Need.LOOK_UP;
    }
    Need need = known.need;
    known.need = Need.NOTHING;
    known.removed = false;
    known.underWay |= need == Need.SENDING || need == Need.SENDING_AFTER_NOTICE;
    return need;
  }

  /** Whether a file that has no offset of its own was sent. */
  synchronized boolean isInBucket(SourceFile file) {
    return !recent.containsKey(file.path()) && seeInBucket(file, false);
  }

  private boolean seeInBucket(SourceFile file, boolean onlyAgain) {
    Bucket bucket = buckets.get(Bucket.of(file.path()));
    return bucket.fingerprints().length > 0
        && bucket.see(fingerprint(file.path(), file.version()), onlyAgain, now());
  }

  /**
   * Records a version as sent, or as under way. It fails while another version of the path is under
   * way, since the two share one offset.
   */
  synchronized boolean add(SourceFile file, boolean underWay) {
    Recent before = recent.get(file.path());
    if (before != null && (before.underWay || before.version.equals(file.version()))) {
      return false;
    }
    Recent added = new Recent(file.version(), now());
    added.underWay = underWay;
    recent.put(file.path(), added);
    return true;
  }

  /** Ends a claim for good. */
  synchronized void release(SourceFile file) {
    find(file).underWay = false;
  }

  /** Ends a claim until the version is next listed. */
  synchronized void postpone(SourceFile file, Progress progress) {
    release(file);
    find(file).need = progress.equals(Progress.NOTICED) ? Need.SENDING_AFTER_NOTICE : Need.SENDING;
  }

  /** Ends a claim, and leaves it to Connect's offsets to say how far the file got. */
  synchronized void forget(SourceFile file) {
    recent.remove(file.path());
  }

  /** Keeps a version that may not have arrived out of the buckets. */
  synchronized void doubt(SourceFile file) {
    find(file).inDoubt = true;
  }

  /** Either way, the version is to be removed if it is listed again. */
  synchronized void removalEnded(SourceFile file, boolean removed) {
    Recent known = find(file);
    known.need = Need.REMOVAL;
    known.removed = removed;
  }

  /** A stand-in takes what is said of a version that has been replaced since. */
  private Recent find(SourceFile file) {
    Recent known = recent.get(file.path());
    return known != null && known.version.equals(file.version()) ? known : new Recent("", 0);
  }

  /** By bucket, the paths and versions that seem sent, where there are at least {@code least}. */
  synchronized Map<Integer, Map<String, String>> crowdedBuckets(int least) {
    Map<Integer, Map<String, String>> crowded = new HashMap<>();
    if (recent.size() >= least) {
      recent.forEach((path, known) -> {
        if (isSettled(known)) {
          crowded.computeIfAbsent(Bucket.of(path), b -> new HashMap<>()).put(path, known.version);
        }
      });
    }
    crowded.values().removeIf(files -> files.size() < least);
    return crowded;
  }

  private static boolean isSettled(Recent known) {
    return !known.underWay && !known.inDoubt && known.need == Need.NOTHING;
  }

  /** Moves recent files into their bucket. It takes out of the list those that must stay. */
  synchronized long[] fold(int bucket, List<String> paths) {
    Map<Long, Long> added = new HashMap<>();
    paths.removeIf(path -> {
      Recent known = recent.get(path);
      if (known == null || !isSettled(known)) {
        return true;
      }
      added.put(fingerprint(path, known.version), known.seen);
      recent.remove(path);
      return false;
    });
    buckets.get(bucket).update(0, added);
    return buckets.get(bucket).fingerprints();
  }

  /** Forgets the recent files that were removed, or last seen before {@code time}. */
  synchronized List<String> expireRecent(long time) {
    List<String> expired = new ArrayList<>();
    recent.forEach((path, known) -> {
      if (!known.underWay && (known.removed || known.seen < time)) {
        expired.add(path);
      }
    });
    expired.forEach(recent::remove);
    return expired;
  }

  /** Forgets a bucket's files that were last seen before {@code time}. Null if there were none. */
  synchronized long @Nullable [] expireBucket(int number, long time) {
    Bucket bucket = buckets.get(number);
    if (!bucket.hasAnyUnseenSince(time)) {
      return null;
    }
    bucket.update(time, Map.of());
    return bucket.fingerprints();
  }

  /** Part of the stored format. A new file meets a thousand others in a space of 2^64. */
  private long fingerprint(String path, String version) {
    digest.update(version.getBytes(UTF_8));
    digest.update((byte) 0);
    return ByteBuffer.wrap(digest.digest(path.getBytes(UTF_8))).getLong();
  }
}
