package io.blob2sql.source.transfer;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Limits the records that Kafka has yet to acknowledge. The producer counts only its own copy of
 * them, and Connect keeps several kilobytes more for each, so 32 MB of small ones would fill the
 * heap.
 */
public final class InFlight {
  private static final long MOST_BYTES = 4 << 20;

  /** Roughly the heap that a record's headers and offset take. */
  private static final long RECORD_BYTES = 1_500;

  private static final long WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private long bytes;

  static long weigh(SourceRecord record) {
    return RECORD_BYTES + (record.value() instanceof byte[] value ? value.length : 0);
  }

  /** Returns whether more may be sent, after waiting a moment for that. */
  public synchronized boolean awaitRoom() throws InterruptedException {
    long end = System.nanoTime() + WAIT_NANOS;
    while (bytes >= MOST_BYTES && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    return bytes < MOST_BYTES;
  }

  public synchronized void sent(List<SourceRecord> records) {
    for (SourceRecord record : records) {
      bytes += weigh(record);
    }
  }

  public synchronized void settled(SourceRecord record) {
    bytes -= weigh(record);
    if (bytes < MOST_BYTES) {
      notifyAll();
    }
  }
}
