package io.blob2sql.sink;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.Version;
import io.blob2sql.core.metrics.Gauges;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.load.LoadSettings;
import io.blob2sql.sink.task.LoadingThread;
import io.blob2sql.sink.task.TaskStatus;
import io.blob2sql.sink.task.TopicWatch;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;

/** Joins Connect's calls to a {@link LoadingThread}. */
public final class SqlSinkTask extends SinkTask {
  /** How soon Connect calls again without records, so that a failure or new room is noticed. */
  private static final long CALL_AGAIN_MILLIS = 200;

  static final String TASK_INDEX = "task.index";

  private @Nullable Gauges gauges;
  private @Nullable LoadingThread loading;
  private @Nullable TopicWatch watch;
  private @Nullable TaskStatus status;
  private boolean paused;

  @Override
  public String version() {
    return Version.CURRENT;
  }

  @Override
  public void start(Map<String, String> settings) {
    LoadSettings load = new SinkConfig(settings).loadSettings();
    String reset = settings.getOrDefault("consumer.override.auto.offset.reset", "earliest");
    watch = new TopicWatch(context::offset, load.toleratesBadRecords(), reset.equals("earliest"));
    String connector = settings.getOrDefault("name", "");
    String task = settings.getOrDefault(TASK_INDEX, "0");
    status = new TaskStatus(connector, task);
    gauges = Gauges.of(() -> context.pluginMetrics(), connector, task);
    loading =
        new LoadingThread(
            load, load.toleratesBadRecords() ? context.errantRecordReporter() : null, gauges);
    context.timeout(CALL_AGAIN_MILLIS);
  }

  @Override
  public void open(Collection<TopicPartition> partitions) {
    requireNonNull(loading).sweepSoon();
    requireNonNull(watch).open(partitions, System.nanoTime(), Instant.now());
    // Connect pauses a partition that comes back if it was paused when it left.
    applyPause(partitions);
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    try {
      List<SinkRecord> admitted =
          records.isEmpty() && notePause()
              ? List.of()
              : requireNonNull(watch).admit(records, System.nanoTime());
      boolean full = !requireNonNull(loading).offer(admitted);
      if (full != paused) {
        paused = full;
        applyPause(context.assignment());
      }
      context.timeout(paused ? 1 : CALL_AGAIN_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConnectException("The task was interrupted.", e);
    }
  }

  private void applyPause(Collection<TopicPartition> partitions) {
    TopicPartition[] all = partitions.toArray(TopicPartition[]::new);
    if (paused) {
      context.pause(all);
    } else {
      context.resume(all);
    }
  }

  /** Returns whether the partitions are held back, in which case the watch can expect no answer. */
  private boolean notePause() {
    boolean isHeld = paused || requireNonNull(status).isPaused();
    if (isHeld) {
      requireNonNull(watch).paused();
    }
    return isHeld;
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    // When a user pauses the task, this call comes at once, and the next put only much later.
    notePause();
    return requireNonNull(loading).committable(requireNonNull(watch).lower(consumed));
  }

  @Override
  public void close(Collection<TopicPartition> partitions) {
    if (loading != null) {
      loading.drop(Set.copyOf(partitions));
      requireNonNull(watch).forget(partitions);
    }
  }

  @Override
  public void stop() {
    if (loading != null) {
      loading.close();
    }
    if (gauges != null) {
      gauges.close();
    }
  }
}
