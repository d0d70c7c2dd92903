package io.blob2sql.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.core.envelope.Sha256;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/** Plays the worker's part for a task: it polls, and keeps the offsets. */
final class Harness implements SourceTaskContext, OffsetStorageReader, AutoCloseable {
  interface Polled {
    List<SourceRecord> poll() throws InterruptedException;
  }

  final Map<Map<String, ?>, Map<String, ?>> offsets = new ConcurrentHashMap<>();
  final AtomicInteger lookUps = new AtomicInteger();
  final AtomicInteger lookUpsToFail = new AtomicInteger();
  boolean storesOffsets = true;
  boolean acknowledges;
  BlobSourceTask task;

  private Polled polled;
  private Runnable stop = () -> {};

  static Map<String, String> settings(String... pairs) {
    Map<String, String> settings = new HashMap<>();
    settings.put("topic", "files");
    settings.put("value.converter", "org.apache.kafka.connect.converters.ByteArrayConverter");
    settings.put("file.min.age.ms", "0");
    settings.put("poll.interval.ms", "20");
    for (int i = 0; i < pairs.length; i += 2) {
      settings.put(pairs[i], pairs[i + 1]);
    }
    return settings;
  }

  static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  static Envelope envelope(SourceRecord record) {
    return EnvelopeHeaders.read(record.headers());
  }

  static boolean isNotice(SourceRecord record) {
    return envelope(record) instanceof Envelope.Notice;
  }

  static boolean endsFile(SourceRecord record) {
    return envelope(record) instanceof Envelope.Content content && content.sha256() != null;
  }

  /** Joins one file's records, checking their order and the hash. */
  static byte[] join(List<SourceRecord> records) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    String sha256 = null;
    for (SourceRecord record : records) {
      Envelope.Content content = (Envelope.Content) envelope(record);
      assertThat(content.offset()).isEqualTo(bytes.size());
      assertThat((byte[]) record.value()).hasSize(content.length());
      bytes.writeBytes((byte[]) record.value());
      sha256 = content.sha256();
    }
    assertThat(sha256).isEqualTo(Sha256.of(bytes.toByteArray()));
    return bytes.toByteArray();
  }

  /** Starts a task, after stopping the one before. */
  void start(Map<String, String> settings) {
    task = new BlobSourceTask();
    task.initialize(this);
    task.start(settings);
    run(task::poll, task::stop);
  }

  void run(Polled polled, Runnable stop) {
    close();
    this.polled = polled;
    this.stop = stop;
  }

  List<SourceRecord> poll() throws InterruptedException {
    List<SourceRecord> records = polled.poll();
    if (records == null) {
      return List.of();
    }
    if (acknowledges) {
      acknowledge(records);
    }
    if (storesOffsets) {
      records.forEach(
          record -> offsets.compute(record.sourcePartition(), (key, old) -> record.sourceOffset()));
    }
    return records;
  }

  void acknowledge(List<SourceRecord> records) {
    RecordMetadata stored = new RecordMetadata(new TopicPartition("files", 0), 0, 0, 0, 0, 0);
    records.forEach(record -> task.commitRecord(record, stored));
  }

  List<SourceRecord> take(int count) throws InterruptedException {
    return takeUntil(records -> records.size() >= count);
  }

  List<SourceRecord> takeThrough(Predicate<SourceRecord> last) throws InterruptedException {
    return takeUntil(records -> records.stream().anyMatch(last));
  }

  /** Polls for as long as many listings take. */
  void assertQuiet() throws InterruptedException {
    assertThat(takeUntilQuiet()).isEmpty();
  }

  List<SourceRecord> takeUntilQuiet() throws InterruptedException {
    List<SourceRecord> records = new ArrayList<>();
    long last = System.nanoTime();
    while (System.nanoTime() - last < Duration.ofMillis(300).toNanos()) {
      if (records.addAll(poll())) {
        last = System.nanoTime();
      }
    }
    return records;
  }

  List<SourceRecord> takeUntil(Predicate<List<SourceRecord>> enough) throws InterruptedException {
    long end = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    List<SourceRecord> records = new ArrayList<>();
    while (!enough.test(records)) {
      assertThat(System.nanoTime()).as("time, with %d records", records.size()).isLessThan(end);
      records.addAll(poll());
    }
    return records;
  }

  @Override
  public <T> Map<String, Object> offset(Map<String, T> partition) {
    throw new AssertionError("Look-ups must be batched");
  }

  @Override
  public <T> Map<Map<String, T>, Map<String, Object>> offsets(Collection<Map<String, T>> wanted) {
    lookUps.incrementAndGet();
    if (lookUpsToFail.getAndDecrement() > 0) {
      throw new ConnectException("Failed to fetch offsets.");
    }
    Map<Map<String, T>, Map<String, Object>> found = new HashMap<>();
    for (Map<String, T> partition : wanted) {
      Map<String, ?> offset = offsets.get(partition);
      found.put(partition, offset == null ? null : Map.copyOf(offset));
    }
    return found;
  }

  @Override
  public Map<String, String> configs() {
    throw new UnsupportedOperationException();
  }

  @Override
  public OffsetStorageReader offsetStorageReader() {
    return this;
  }

  @Override
  public PluginMetrics pluginMetrics() {
    throw new NoSuchMethodError("As on Kafka 3.9");
  }

  @Override
  public void close() {
    stop.run();
  }
}
