package io.blob2sql.benchmarks.source;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.source.BlobSourceTask;
import io.blob2sql.source.SourceFiles;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;

/** Times one source task in a cold JVM, without Kafka. Arguments: a folder, then setting=value. */
public final class SourceTiming implements SourceTaskContext, OffsetStorageReader {
  private SourceTiming() {}

  public static void main(String[] arguments) throws InterruptedException {
    System.setProperty(AllowedPaths.PROPERTY, arguments[0]);
    Map<String, String> settings =
        new HashMap<>(
            Map.of("topic", "t", "file.min.age.ms", "0", "local.directory", arguments[0]));
    for (int i = 1; i < arguments.length; i++) {
      String[] pair = arguments[i].split("=", 2);
      settings.put(pair[0], pair[1]);
    }
    int files = SourceFiles.list(settings).size();
    long start = System.nanoTime();
    Duration cpuBefore = cpu();
    BlobSourceTask task = new BlobSourceTask();
    task.initialize(new SourceTiming());
    task.start(settings);
    RecordMetadata acknowledged = new RecordMetadata(new TopicPartition("t", 0), 0, 0, 0, 0, 0);
    long records = 0;
    long bytes = 0;
    while (files > 0) {
      for (SourceRecord record : requireNonNullElse(task.poll(), List.<SourceRecord>of())) {
        if (!(record.value() instanceof byte[] value)) {
          throw new IllegalStateException("A file was not sent: " + record.headers());
        }
        task.commitRecord(record, acknowledged);
        records++;
        bytes += value.length;
        files -= record.sourceOffset().containsKey("position") ? 0 : 1;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%,d records, %,d MB, %.2f s, %.2f CPU-s%n",
        records,
        bytes / 1_000_000,
        (System.nanoTime() - start) / 1e9,
        cpu().minus(cpuBefore).toMillis() / 1e3);
    task.stop();
  }

  private static Duration cpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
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
  public @Nullable PluginMetrics pluginMetrics() {
    return null;
  }

  @Override
  public <T> Map<String, Object> offset(Map<String, T> partition) {
    throw new UnsupportedOperationException();
  }

  @Override
  public <T> Map<Map<String, T>, Map<String, Object>> offsets(Collection<Map<String, T>> wanted) {
    return Map.of();
  }
}
