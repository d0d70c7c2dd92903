package io.blob2sql.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.blob2sql.core.Version;
import io.blob2sql.core.envelope.Sha256;
import io.blob2sql.core.metrics.Gauges;
import io.blob2sql.source.transfer.FileSender;
import io.blob2sql.source.transfer.InFlight;
import io.blob2sql.source.transfer.TransferSettings.Share;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** Sends the files whose paths hash to this task. */
public final class BlobSourceTask extends SourceTask {
  private static final String TASK_INDEX = "task.index";
  private static final String TASK_COUNT = "task.count";

  private volatile @Nullable Gauges gauges;
  private volatile @Nullable FileSender sender;
  private volatile boolean toleratesErrors;
  private volatile boolean paced;
  private volatile @Nullable Thread poller;
  private final InFlight inFlight = new InFlight();

  static Map<String, String> settings(Map<String, String> connector, int index, int count) {
    Map<String, String> settings = new HashMap<>(connector);
    settings.put(TASK_INDEX, String.valueOf(index));
    settings.put(TASK_COUNT, String.valueOf(count));
    return settings;
  }

  @Override
  public String version() {
    return Version.CURRENT;
  }

  @Override
  public void start(Map<String, String> settings) {
    SourceConfig config = new SourceConfig(settings);
    int index = Integer.parseInt(settings.getOrDefault(TASK_INDEX, "0"));
    int count = Integer.parseInt(settings.getOrDefault(TASK_COUNT, "1"));
    Map<String, String> common = new TreeMap<>(settings);
    common.remove(TASK_INDEX);
    // A hash, since the settings hold secrets.
    Share share = new Share(Sha256.of(common.toString().getBytes(UTF_8)), index, count);
    toleratesErrors = DeliveryRules.toleratesErrors(settings);
    paced = DeliveryRules.acknowledgesPromptly(settings);
    Gauges published =
        Gauges.of(
            () -> context.pluginMetrics(),
            settings.getOrDefault("name", ""),
            String.valueOf(index));
    gauges = published;
    sender =
        new FileSender(
            config.store(),
            config.transferSettings(share),
            context.offsetStorageReader(),
            published);
  }

  @Override
  public @Nullable List<SourceRecord> poll() throws InterruptedException {
    poller = Thread.currentThread();
    if (paced && !inFlight.awaitRoom()) {
      return null;
    }
    List<SourceRecord> records = requireNonNull(sender).poll();
    inFlight.sent(records);
    return records.isEmpty() ? null : records;
  }

  @Override
  public void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
    inFlight.settled(record);
    requireNonNull(sender).settled(record, metadata != null);
    if (metadata == null && toleratesErrors) {
      requireNonNull(sender).dropped(record);
    }
  }

  /**
   * Only exactly-once mode calls this from the thread that polls. That mode waits for Kafka after
   * each poll anyway, and does not report a poll whose records were all dropped.
   */
  @Override
  public void commit() {
    if (Thread.currentThread().equals(poller)) {
      paced = false;
    }
  }

  @Override
  public void stop() {
    FileSender started = sender;
    if (started != null) {
      started.close();
    }
    Gauges published = gauges;
    if (published != null) {
      published.close();
    }
  }
}
