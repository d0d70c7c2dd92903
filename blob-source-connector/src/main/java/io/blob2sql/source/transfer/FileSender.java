package io.blob2sql.source.transfer;

import static io.blob2sql.source.transfer.TransferSettings.CHUNK_BYTES;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.blob2sql.core.Text;
import io.blob2sql.core.metrics.Gauges;
import io.blob2sql.core.metrics.Stall;
import io.blob2sql.source.store.Store;
import io.blob2sql.source.store.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns one task's share of a store into records. One thread lists and a pool reads, while the
 * thread that polls decides what is read and in which order it goes out.
 */
public final class FileSender implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FileSender.class);

  private static final int MOST_OPEN_FILES = 512;
  private static final long POLL_NANOS = MILLISECONDS.toNanos(200);
  private static final long GATHER_NANOS = MILLISECONDS.toNanos(100);
  private static final long GATHERED_BYTES = 3L * CHUNK_BYTES;
  private static final int UNPACKING_THREADS = 2;
  private static final int UNPACKED_BATCHES = 16;

  /** A poll that does the reading itself returns early, so that sending overlaps with it. */
  private static final long UNTHREADED_BYTES = 4L * CHUNK_BYTES;

  private static final String DROPPED =
      "Kafka refused a record of the file, or a transform or converter dropped it. The worker's log"
          + " has the cause. Fix it and restart the source task to send the file again.";

  private final TransferSettings settings;
  private final KnownFiles known = new KnownFiles();
  private final Semaphore news = new Semaphore(0);
  private final SourceMetrics metrics;
  private final Backlog backlog;
  private final Set<Transfer> open = new LinkedHashSet<>();
  private final Map<Transfer, Future<?>> unpacking = new HashMap<>();
  private final BlockingQueue<Unpacking.Batch> unpacked =
      new ArrayBlockingQueue<>(UNPACKED_BATCHES);
  private final Queue<Delivery> dropped = new ConcurrentLinkedQueue<>();
  private final Remover remover;
  private final Discovery discovery;
  private final FutureTask<Boolean> listing;
  private final ExecutorService threads;
  private final ExecutorService unpackers;
  private final Executor reader;
  private final long budget;
  private final Stall reads;
  private final RunningReads running = new RunningReads();
  private final ReadFailures failures;

  /** Starts listing at once. */
  public FileSender(
      Store store, TransferSettings settings, OffsetStorageReader offsets, Gauges gauges) {
    this.settings = settings;
    metrics = new SourceMetrics(gauges);
    backlog = new Backlog(known, metrics, news::release);
    reads = new Stall(settings.patience().stallMillis());
    failures = new ReadFailures(settings.patience(), known, backlog, metrics, reads);
    remover = new Remover(settings, known, metrics, r -> thread("remove", r));
    Intake intake = new Intake(store.id(), settings, offsets, known, backlog, remover, metrics);
    discovery = new Discovery(store, settings, intake, metrics);
    Stall.publish(gauges, running::longestMillis, discovery.stall(), reads);
    listing =
        new FutureTask<>(() -> {
          discovery.run();
          return true;
        });
    boolean threaded = settings.threads() > 0;
    threads = Executors.newFixedThreadPool(Math.max(1, settings.threads()), r -> thread("read", r));
    unpackers = Executors.newFixedThreadPool(UNPACKING_THREADS, r -> thread("unpack", r));
    reader = threaded ? threads : Runnable::run;
    budget = threaded ? settings.bufferBytes() : Math.min(settings.bufferBytes(), UNTHREADED_BYTES);
    thread("list", listing).start();
  }

  /**
   * Returns what is ready. With nothing to do, it waits a moment and returns an empty list. Small
   * records are gathered while more are under way, since Connect copies all its unstored offsets
   * for each poll.
   */
  public List<SourceRecord> poll() throws InterruptedException {
    checkListing();
    checkReads();
    metrics.logSent();
    List<SourceRecord> out = new ArrayList<>();
    boolean more = step(out, POLL_NANOS);
    long end = System.nanoTime() + GATHER_NANOS;
    long bytes = 0;
    for (int weighed = 0; more && !out.isEmpty(); ) {
      for (; weighed < out.size(); weighed++) {
        bytes += InFlight.weigh(out.get(weighed));
      }
      long left = end - System.nanoTime();
      more = bytes < GATHERED_BYTES && left > 0 && step(out, left);
    }
    return out;
  }

  /** Adds what is ready. Returns whether more is under way, or may be waiting for room. */
  private boolean step(List<SourceRecord> out, long mostNanos) throws InterruptedException {
    news.drainPermits();
    int before = out.size();
    reportDropped(out);
    boolean roomLeft = startReads();
    // Here it precedes the records of every file that was found after it, whose offsets must win.
    backlog.takeTidying(out);
    if (!collect(out) && out.size() == before) {
      long wait = roomLeft ? Math.min(mostNanos, backlog.nanosUntilDue()) : mostNanos;
      if (news.tryAcquire(wait, NANOSECONDS)) {
        collect(out);
      }
    }
    return !roomLeft || !open.isEmpty();
  }

  /** Reports, from any thread, whether Kafka has acknowledged a record or will never get it. */
  public void settled(SourceRecord record, boolean acknowledged) {
    if (record instanceof FileRecord sent) {
      metrics.settled(sent, acknowledged);
      if (sent.delivery().settle(acknowledged)) {
        remover.remove(sent.delivery().stored());
      }
    }
  }

  /**
   * Reports, from any thread, a record that was skipped for an error. Connect may store its offset
   * all the same, so the next poll follows it with a notice, whose offset undoes that.
   */
  public void dropped(SourceRecord record) {
    if (record instanceof FileRecord sent && sent.value() != null) {
      LOG.error("{} was not sent. {}", Text.printable(sent.delivery().file().path()), DROPPED);
      known.doubt(sent.delivery().file());
      dropped.add(sent.delivery());
      news.release();
    }
  }

  @Override
  public void close() {
    discovery.stop();
    listing.cancel(false);
    backlog.close();
    threads.shutdownNow();
    unpackers.shutdownNow();
    remover.close();
  }

  private void checkListing() throws InterruptedException {
    discovery.check();
    if (listing.isDone() && !listing.isCancelled()) {
      try {
        listing.get();
      } catch (ExecutionException e) {
        throw e.getCause() instanceof ConnectException failure
            ? failure
            : new ConnectException("Listing failed unexpectedly.", e);
      }
    }
  }

  private void checkReads() {
    RunningReads.Read oldest = running.oldest();
    if (oldest != null && reads.isTooLong(oldest.millis())) {
      throw reads.failure(
          "Reading " + Text.printable(oldest.path()) + " has had no answer",
          "Check its disk or share.");
    }
  }

  private void reportDropped(List<SourceRecord> out) {
    Set<Delivery> deliveries = new LinkedHashSet<>();
    for (Delivery delivery = dropped.poll(); delivery != null; delivery = dropped.poll()) {
      deliveries.add(delivery);
    }
    for (Delivery delivery : deliveries) {
      // A later record's offset would overwrite the notice's.
      for (Transfer transfer : List.copyOf(open)) {
        if (transfer.file().equals(delivery.file())) {
          end(transfer);
          known.release(delivery.file());
        }
      }
      backlog.drop(delivery.file());
      out.add(delivery.notice(DROPPED, false));
    }
  }

  /** Spends the budget on the oldest files first. Returns whether there is room for another. */
  private boolean startReads() {
    long free = budget;
    for (Transfer transfer : open) {
      free -= transfer.bufferedBytes();
    }
    for (Transfer transfer : open) {
      free = readAhead(transfer, free);
    }
    while (free >= CHUNK_BYTES && open.size() < MOST_OPEN_FILES) {
      Transfer transfer = backlog.nextDue();
      if (transfer == null) {
        return true;
      }
      open.add(transfer);
      free = readAhead(transfer, free);
    }
    return false;
  }

  /** One file gets at most half of the budget, so that others pass a big or a stalled one. */
  private long readAhead(Transfer transfer, long free) {
    while (free >= CHUNK_BYTES
        && transfer.hasMoreToRequest()
        && transfer.bufferedBytes() + CHUNK_BYTES <= budget / 2) {
      free -= transfer.requestChunk(reader, running, news::release);
    }
    return free;
  }

  /** Returns whether any read had ended. */
  private boolean collect(List<SourceRecord> out) throws InterruptedException {
    boolean progressed = false;
    for (Transfer transfer : List.copyOf(open)) {
      try {
        while (transfer.hasChunkReady()) {
          progressed = true;
          transfer.takeChunk(out, this::unpack);
          failures.succeeded();
        }
        if (transfer.isFinished()) {
          open.remove(transfer);
          known.release(transfer.file());
        }
      } catch (StoreException e) {
        failed(transfer, e, out);
      }
    }
    for (int waiting = unpacked.size(); waiting > 0; waiting--) {
      progressed = true;
      take(unpacked.remove(), out);
    }
    return progressed;
  }

  private void unpack(Transfer transfer, byte[] head) {
    Unpacking.Outlet outlet =
        batch -> {
          unpacked.put(batch);
          news.release();
        };
    unpacking.put(
        transfer,
        unpackers.submit(new Unpacking(transfer, head, settings.layout(), running, outlet)));
  }

  private void take(Unpacking.Batch batch, List<SourceRecord> out) {
    Transfer transfer = batch.transfer();
    if (!open.contains(transfer)) {
      return;
    }
    if (out.addAll(batch.records())) {
      transfer.gotFurther();
    }
    if (batch.failure() instanceof StoreException failure) {
      failed(transfer, failure, out);
    } else if (batch.failure() != null) {
      throw new ConnectException(
          "Unpacking %s failed unexpectedly.".formatted(Text.printable(transfer.file().path())),
          batch.failure());
    } else if (batch.last()) {
      end(transfer);
      if (transfer.delivery().progress().equals(Progress.NOTICED)) {
        known.doubt(transfer.file());
      }
      known.release(transfer.file());
    }
  }

  private void end(Transfer transfer) {
    open.remove(transfer);
    transfer.cancelReads();
    Future<?> job = unpacking.remove(transfer);
    if (job != null) {
      job.cancel(true);
    }
  }

  private void failed(Transfer transfer, StoreException failure, List<SourceRecord> out) {
    end(transfer);
    failures.failed(transfer, failure, out);
  }

  private Thread thread(String job, Runnable work) {
    Thread thread =
        new Thread(
            work,
            "blob2sql-%s-%s-%d".formatted(job, settings.topic(), settings.share().taskIndex()));
    thread.setDaemon(true);
    return thread;
  }
}
