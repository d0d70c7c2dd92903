package io.blob2sql.sink.task;

import io.blob2sql.core.Text;
import io.blob2sql.core.metrics.Gauges;
import io.blob2sql.sink.ledger.LedgerEntry;
import io.blob2sql.sink.load.Listener;
import io.blob2sql.sink.load.LoadSettings;
import io.blob2sql.sink.load.Loader;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * Loads a task's records on a thread of its own, so that a large file or an outage never keeps the
 * task from polling.
 */
public final class LoadingThread implements AutoCloseable {
  private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);
  private static final long IDLE_MILLIS = 1_000;
  private static final long ROOM_STEP_MILLIS = 25;
  private static final int ROOM_STEPS = 40;
  private static final long STOP_MILLIS = 2_000;

  private final Inbox inbox = new Inbox();
  private final DeadLetters deadLetters;
  private final SinkMetrics metrics;
  private final Watchdog watchdog;
  private final Loader loader;
  private final Duration abandonAfter;
  private final Thread thread;
  private volatile boolean stopped;
  private volatile boolean sweepWanted = true;
  private volatile @Nullable Throwable failure;

  /**
   * Connects at once. The reporter is null if there is none, or if using it would fail the task.
   */
  public LoadingThread(
      LoadSettings settings, @Nullable ErrantRecordReporter reporter, Gauges gauges) {
    metrics = new SinkMetrics(gauges, inbox);
    watchdog = new Watchdog(settings.patience().stall(), gauges);
    deadLetters = new DeadLetters(reporter);
    abandonAfter = settings.patience().abandonAfter();
    loader = new Loader(settings, new Events());
    thread = new Thread(this::run, "blob2sql-load-" + Text.printable(settings.pipeline()));
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((_, thrown) -> failure = thrown);
    thread.start();
  }

  /**
   * Takes the records, and returns whether there is room for more.
   *
   * @throws ConnectException if loading has failed for good
   */
  public boolean offer(Collection<SinkRecord> records) throws InterruptedException {
    inbox.add(records);
    boolean room = false;
    for (int step = 0; !room && step < (records.isEmpty() ? 1 : ROOM_STEPS); step++) {
      deadLetters.serve();
      Throwable thrown = failure;
      if (thrown != null) {
        throw thrown instanceof ConnectException known
            ? known
            : new ConnectException("Loading failed unexpectedly.", thrown);
      }
      watchdog.check(this::cutConnection);
      room = inbox.awaitRoom(ROOM_STEP_MILLIS);
    }
    return room;
  }

  public Map<TopicPartition, OffsetAndMetadata> committable(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    return inbox.committable(consumed);
  }

  public void drop(Collection<TopicPartition> partitions) {
    inbox.drop(partitions);
  }

  /** Has it look for files that another task staged and did not load. */
  public void sweepSoon() {
    sweepWanted = true;
  }

  private void run() {
    try (loader) {
      Instant lastSweep = Instant.now();
      // The rest of a file may be in the topic, so only time without any records counts against it.
      Instant idleSince = lastSweep;
      Duration interval = Collections.min(List.of(SWEEP_INTERVAL, abandonAfter));
      Instant started = lastSweep;
      while (!stopped) {
        Instant now = Instant.now();
        if (sweepWanted || now.isAfter(lastSweep.plus(interval))) {
          Instant loadBefore = sweepWanted ? now : now.minus(abandonAfter);
          sweepWanted = false;
          boolean caughtUp = idleSince.isAfter(started) && now.isAfter(started.plus(interval));
          watchdog.working();
          loader.sweep(loadBefore, caughtUp ? idleSince.minus(abandonAfter) : Instant.EPOCH);
          watchdog.done();
          lastSweep = now;
        }
        List<SinkRecord> batch = inbox.take(IDLE_MILLIS);
        if (batch.isEmpty()) {
          idleSince = Instant.now();
        } else if (!stopped) {
          watchdog.working();
          List<SinkRecord> putOff = List.of();
          if (inbox.mayPutOff()) {
            putOff = loader.loadFinished(batch);
          } else {
            loader.load(batch);
          }
          watchdog.done();
          metrics.batchDone();
          inbox.done(putOff);
        }
      }
    } catch (InterruptedException | CancellationException e) {
      if (!stopped) {
        failure = e;
      }
    }
  }

  /** The thread is never interrupted: that would close an H2 database under its other users. */
  @Override
  public void close() {
    stopped = true;
    inbox.close();
    try {
      thread.join(STOP_MILLIS);
      if (thread.isAlive()) {
        cutConnection();
        thread.join(STOP_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** On a thread of its own, since a driver may first try to reach the server. */
  private void cutConnection() {
    Thread cutter = new Thread(loader::abort, thread.getName() + "-cut");
    cutter.setDaemon(true);
    cutter.start();
  }

  private final class Events implements Listener {
    @Override
    public void deadLetter(Map<SinkRecord, String> causes) {
      deadLetters.send(causes, () -> stopped);
    }

    @Override
    public void settled(List<LedgerEntry> entries) {
      entries.forEach(metrics::settled);
    }

    @Override
    public void loadedRecords(int count, int failed) {
      metrics.loadedRecords(count, failed);
    }

    @Override
    public void retrying(boolean refusal, String cause) {
      watchdog.failed(refusal, cause);
      metrics.retrying();
    }

    @Override
    public boolean isDisowned(SinkRecord record) {
      return inbox.isDisowned(record);
    }

    @Override
    public boolean isStopped() {
      watchdog.working();
      return stopped;
    }
  }
}
