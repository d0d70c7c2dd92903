package io.blob2sql.sink.task;

import io.blob2sql.core.metrics.Gauges;
import io.blob2sql.sink.ledger.Offsets;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** The records that are not committed yet, between the thread that polls and the one that loads. */
final class Inbox implements AutoCloseable {
  /** One transaction takes at most this much, and as much again may wait. */
  private static final long MOST_BATCH_BYTES = 8 << 20;

  private static final long LEAST_BATCH_BYTES = 1 << 20;

  /** The batches of all of a worker's tasks share this, so that more tasks need no more heap. */
  private static final long WORKER_BYTES = Runtime.getRuntime().maxMemory() / 16;

  private static final AtomicInteger OPEN = new AtomicInteger();

  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(15);
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** How long the start of a file may wait for its rest, which spares it blob2sql_parts. */
  private static final long PUT_OFF_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** Connect keeps the consumer's record, with its bytes, behind each one. */
  private static final int RECORD_BYTES = 1_000;

  private static final int HEADER_BYTES = 300;
  private static final int VALUE_BYTES = 24;

  private record Delivery(List<SinkRecord> records, long bytes, long arrived) {
    Delivery(List<SinkRecord> records, long bytes) {
      this(records, bytes, System.nanoTime());
    }
  }

  private final Deque<Delivery> waiting = new ArrayDeque<>();
  private List<SinkRecord> loading = List.of();

  /** By identity, since a partition that comes back brings equal records. */
  private final Set<SinkRecord> disowned = Collections.newSetFromMap(new IdentityHashMap<>());

  private long loadingArrived;
  private long waitingBytes;
  private long lastPollBytes;
  private long putOffSince;
  private boolean mayPutOff;
  private boolean closed;

  Inbox() {
    OPEN.incrementAndGet();
  }

  private static long batchBytes() {
    long share = WORKER_BYTES / Math.max(1, OPEN.get());
    return Math.clamp(share, LEAST_BATCH_BYTES, MOST_BATCH_BYTES);
  }

  void add(Collection<SinkRecord> records) {
    long deliveryBytes = batchBytes() / 8;
    List<Delivery> deliveries = new ArrayList<>();
    List<SinkRecord> some = new ArrayList<>();
    long bytes = 0;
    for (SinkRecord record : records) {
      some.add(record);
      bytes += weighRecord(record);
      if (bytes > deliveryBytes) {
        deliveries.add(new Delivery(some, bytes));
        some = new ArrayList<>();
        bytes = 0;
      }
    }
    if (!some.isEmpty()) {
      deliveries.add(new Delivery(some, bytes));
    }
    synchronized (this) {
      waiting.addAll(deliveries);
      long added = deliveries.stream().mapToLong(Delivery::bytes).sum();
      waitingBytes += added;
      lastPollBytes = added == 0 ? lastPollBytes : added;
      notifyAll();
    }
  }

  /**
   * Returns whether there is room for another poll like the last, after waiting for it at most this
   * long.
   */
  synchronized boolean awaitRoom(long millis) throws InterruptedException {
    return await(
        () -> waiting.isEmpty() || waitingBytes + lastPollBytes <= batchBytes(),
        TimeUnit.MILLISECONDS.toNanos(millis));
  }

  /**
   * The next batch, which counts as uncommitted until {@link #done}. It starts with what was put
   * off. Empty if nothing came in time.
   */
  synchronized List<SinkRecord> take(long millis) throws InterruptedException {
    await(() -> !waiting.isEmpty(), TimeUnit.MILLISECONDS.toNanos(millis));
    long until = System.nanoTime() + LINGER_NANOS;
    long most = batchBytes();
    // With less than half a batch, it waits a moment for more, since a commit has its price.
    while (!waiting.isEmpty() && waitingBytes < most / 2 && System.nanoTime() - until < 0) {
      long before = waitingBytes;
      if (!await(() -> waitingBytes != before, QUIET_NANOS)) {
        break;
      }
    }
    if (loading.isEmpty()) {
      loadingArrived = waiting.isEmpty() ? 0 : waiting.element().arrived();
      putOffSince = System.nanoTime();
    }
    List<SinkRecord> batch = new ArrayList<>(loading);
    long taken = batch.stream().mapToLong(Inbox::weighRecord).sum();
    mayPutOff =
        !waiting.isEmpty() && taken < most / 2 && System.nanoTime() - putOffSince < PUT_OFF_NANOS;
    while (taken < most && !waiting.isEmpty()) {
      Delivery next = waiting.remove();
      batch.addAll(next.records());
      taken += next.bytes();
      waitingBytes -= next.bytes();
    }
    loading = batch;
    notifyAll();
    return batch;
  }

  synchronized long oldestMillis() {
    if (!loading.isEmpty()) {
      return Gauges.millisSince(loadingArrived);
    }
    return waiting.isEmpty() ? 0 : Gauges.millisSince(waiting.element().arrived());
  }

  /** Whether some of the batch that was just taken may wait for the next one. */
  synchronized boolean mayPutOff() {
    return mayPutOff;
  }

  synchronized void done(List<SinkRecord> putOff) {
    loading = putOff.stream().filter(record -> !disowned.contains(record)).toList();
    disowned.clear();
  }

  synchronized boolean isDisowned(SinkRecord record) {
    return disowned.contains(record);
  }

  /**
   * Forgets what waits from partitions that now belong to another task. What was taken is disowned,
   * but may still load: the ledger lets only one task commit it.
   */
  synchronized void drop(Collection<TopicPartition> partitions) {
    loading.stream()
        .filter(record -> partitions.contains(Offsets.partitionOf(record)))
        .forEach(disowned::add);
    waiting.forEach(delivery ->
        delivery.records().removeIf(record -> partitions.contains(Offsets.partitionOf(record))));
  }

  /** Lowers each offset to that of the partition's first record that is not committed. */
  synchronized Map<TopicPartition, OffsetAndMetadata> committable(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(consumed);
    Stream.concat(
            loading.stream(), waiting.stream().flatMap(delivery -> delivery.records().stream()))
        .forEach(record ->
            offsets.computeIfPresent(
                Offsets.partitionOf(record),
                (partition, at) ->
                    at.offset() <= record.originalKafkaOffset()
                        ? at
                        : new OffsetAndMetadata(record.originalKafkaOffset())));
    return offsets;
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      OPEN.decrementAndGet();
    }
    closed = true;
    notifyAll();
  }

  private boolean await(BooleanSupplier condition, long nanos) throws InterruptedException {
    long until = System.nanoTime() + nanos;
    for (long left = nanos;
        !condition.getAsBoolean() && !closed && left > 0;
        left = until - System.nanoTime()) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return condition.getAsBoolean();
  }

  private static long weighRecord(SinkRecord record) {
    return RECORD_BYTES + (long) HEADER_BYTES * record.headers().size() + weigh(record.value());
  }

  /** Roughly how much memory a value takes. */
  private static long weigh(@Nullable Object value) {
    long bytes = VALUE_BYTES;
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return bytes;
    }
    if (value instanceof String text) {
      bytes += VALUE_BYTES + text.length();
    } else if (value instanceof byte[] binary) {
      bytes += binary.length;
    } else if (value instanceof Struct struct) {
      List<Field> fields = struct.schema().fields();
      for (int i = 0; i < fields.size(); i++) {
        bytes += weigh(struct.get(fields.get(i)));
      }
    } else if (value instanceof ByteBuffer buffer) {
      bytes += buffer.remaining();
    } else if (value instanceof Collection<?> items) {
      for (Object item : items) {
        bytes += weigh(item);
      }
    } else if (value instanceof Map<?, ?> map) {
      bytes += weigh(map.keySet()) + weigh(map.values());
    }
    return bytes;
  }
}
