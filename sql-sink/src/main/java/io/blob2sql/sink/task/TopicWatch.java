package io.blob2sql.sink.task;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.sink.ledger.Offsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices a topic that was deleted and made again while the task was not reading, as when it was
 * paused. Kafka would go on at the old offset and skip the new topic's start. So after a silence,
 * each partition's last record is read once more, and must have the timestamp that it had. That
 * waits for the partition's next record, except after a pause: the new topic may end just there.
 */
public final class TopicWatch {
  private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** With auto.offset.reset=latest, asking for a record that has expired brings nothing at all. */
  private static final int MOST_UNANSWERED_CALLS = 50;

  /** How far a producer's clock may be ahead of the worker's. */
  private static final long SKEW_MILLIS = 5_000;

  private static final long NONE = -1;

  /** What a partition's next record is the answer to. */
  private enum Question {
    NOTHING,
    LAST_RECORD,
    /** The last record has expired, or a new topic has a transaction's marker in its place. */
    FIRST_RECORD,
    /** It is where reading goes on. */
    RETURN
  }

  private final Map<TopicPartition, Partition> partitions = new HashMap<>();
  private final BiConsumer<TopicPartition, Long> seeker;
  private final boolean toleratesBadRecords;

  /** Otherwise asking for an expired record sends the consumer past any that come meanwhile. */
  private final boolean resetsToEarliest;

  private long lastHeard;
  private boolean wasPaused;

  public TopicWatch(
      BiConsumer<TopicPartition, Long> seeker,
      boolean toleratesBadRecords,
      boolean resetsToEarliest) {
    this.resetsToEarliest = resetsToEarliest;
    this.seeker = seeker;
    this.toleratesBadRecords = toleratesBadRecords;
  }

  /** Whatever lies before the offsets at which these begin was written before this time. */
  public void open(Collection<TopicPartition> names, long nanoTime, Instant time) {
    lastHeard = partitions.isEmpty() ? nanoTime : lastHeard;
    names.forEach(name -> partitions.put(name, new Partition(name, time.toEpochMilli())));
  }

  /** Notes that the task is not reading now. */
  public void paused() {
    wasPaused = true;
  }

  /** Returns the records to load. The others were passed on before, or will come again. */
  public List<SinkRecord> admit(Collection<SinkRecord> records, long nanoTime) {
    boolean wasSilent = nanoTime - lastHeard > SILENCE_NANOS;
    partitions.values().forEach(partition -> partition.startCall(wasSilent, records.isEmpty()));
    List<SinkRecord> admitted = new ArrayList<>(records.size());
    for (SinkRecord record : records) {
      lastHeard = nanoTime;
      Partition partition = partitions.get(Offsets.partitionOf(record));
      if (partition == null || partition.admits(record)) {
        admitted.add(record);
      }
    }
    if (wasPaused && resetsToEarliest) {
      partitions.values().forEach(Partition::checkIfInDoubt);
    }
    wasPaused = false;
    return admitted;
  }

  /** Connect counts a record as consumed even if it was held back. */
  public Map<TopicPartition, OffsetAndMetadata> lower(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(consumed);
    partitions.forEach((name, partition) -> {
      OffsetAndMetadata at = offsets.get(name);
      if (at != null) {
        partition.consumed = at.offset();
        if (partition.asked != Question.NOTHING && partition.sought < at.offset()) {
          partition.consumed = partition.sought;
          offsets.put(name, new OffsetAndMetadata(partition.sought));
        }
      }
    });
    return offsets;
  }

  public void forget(Collection<TopicPartition> names) {
    names.forEach(partitions::remove);
  }

  private final class Partition {
    private final TopicPartition name;
    private final long opened;

    /** The last record that was passed on. Before the first, only a bound on its time is known. */
    private long last = NONE;

    private long lastTimestamp;
    private boolean lastWasSeen;
    private boolean lastWasFile;
    private boolean inDoubt;

    /** Where the consumer stood at Connect's last commit. */
    private long consumed;

    /** The same, when the check began. */
    private long checked;

    private long checkedTimestamp;
    private boolean isExact;

    private Question asked = Question.NOTHING;
    private long sought;
    private int unansweredCalls;

    /** The rest of this call's records were read before the seek. */
    private boolean justSought;

    private boolean passesFiles;
    private long repeatsUntil = NONE;

    Partition(TopicPartition name, long opened) {
      this.name = name;
      this.opened = opened;
      lastTimestamp = opened + SKEW_MILLIS;
    }

    void startCall(boolean wasSilent, boolean isEmpty) {
      justSought = false;
      if (wasPaused && !lastWasSeen) {
        // A script can make a topic again within the skew, and a false alarm only costs a replay.
        lastTimestamp = Math.min(lastTimestamp, opened);
      }
      inDoubt |= wasSilent && (asked == Question.NOTHING || wasPaused);
      if (isChecking() && isEmpty && ++unansweredCalls > MOST_UNANSWERED_CALLS) {
        askNext(asked, false);
      }
    }

    private boolean isChecking() {
      return asked == Question.LAST_RECORD || asked == Question.FIRST_RECORD;
    }

    void checkIfInDoubt() {
      long next = Math.max(consumed, last + 1);
      if (inDoubt && !isChecking() && isWorthChecking(next, lastWasFile || !lastWasSeen)) {
        startCheck(next);
      }
    }

    boolean admits(SinkRecord record) {
      long offset = record.originalKafkaOffset();
      long timestamp = requireNonNullElse(record.timestamp(), NONE);
      if (inDoubt && !isChecking() && isWorthChecking(offset, isFile(record))) {
        startCheck(offset);
      }
      inDoubt = false;
      if (asked != Question.NOTHING && !justSought) {
        judge(offset, timestamp, isFile(record));
      }
      if (justSought) {
        // Files need not wait for a check, since the ledger takes them in any order.
        passesFiles &= isFile(record);
        if (!passesFiles) {
          return false;
        }
      }
      if (offset <= repeatsUntil) {
        repeatsUntil = offset == repeatsUntil ? NONE : repeatsUntil;
        return false;
      }
      if (offset <= last && timestamp > lastTimestamp) {
        // Kafka starts again by itself if the new topic is still the shorter.
        warn();
      }
      repeatsUntil = NONE;
      last = offset;
      lastTimestamp = timestamp;
      lastWasSeen = true;
      lastWasFile = isFile(record);
      return true;
    }

    /** A gap may be a record that a converter failed on, which should not be reported twice. */
    private boolean isWorthChecking(long offset, boolean mayRepeat) {
      return offset > Math.max(0, last)
          && (offset == last + 1 || !toleratesBadRecords || mayRepeat);
    }

    private void startCheck(long offset) {
      isExact = lastWasSeen;
      last = isExact ? last : offset - 1;
      checked = last;
      checkedTimestamp = lastTimestamp;
      ask(Question.LAST_RECORD, checked);
      passesFiles = true;
    }

    private void judge(long offset, long timestamp, boolean isFile) {
      Question question = asked;
      asked = Question.NOTHING;
      if (question == Question.RETURN) {
        return;
      }
      boolean isOther =
          (isExact && offset == checked)
              ? timestamp != checkedTimestamp
              : timestamp > checkedTimestamp;
      if (offset <= checked && isOther) {
        warn();
        last = NONE;
        lastWasSeen = false;
        repeatsUntil = NONE;
        consumed = 0;
        ask(Question.RETURN, 0);
      } else if (offset == checked) {
        repeatsUntil = last;
      } else {
        askNext(question, isFile);
      }
    }

    private void askNext(Question inconclusive, boolean amongFiles) {
      // If the last record may just be a bad one, others at the start would be reported again.
      if (inconclusive == Question.LAST_RECORD
          && (lastWasSeen || amongFiles || !toleratesBadRecords)) {
        ask(Question.FIRST_RECORD, 0);
      } else {
        ask(Question.RETURN, last + 1);
      }
    }

    private void ask(Question question, long offset) {
      asked = question;
      sought = offset;
      unansweredCalls = 0;
      justSought = true;
      passesFiles = false;
      seeker.accept(name, offset);
    }

    private static boolean isFile(SinkRecord record) {
      return EnvelopeHeaders.arePresent(record.headers());
    }

    private void warn() {
      LOG.warn(
          "{} was deleted and made again, so it is read from its start. To get the files that the old topic still held, reset the source's offsets.",
          name);
    }
  }
}
