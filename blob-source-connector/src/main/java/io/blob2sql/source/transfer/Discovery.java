package io.blob2sql.source.transfer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.blob2sql.core.Text;
import io.blob2sql.core.metrics.Stall;
import io.blob2sql.source.store.Announcements;
import io.blob2sql.source.store.Backoff;
import io.blob2sql.source.store.Store;
import io.blob2sql.source.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists the store again and again, and in between reads its queue of events if it has one. Listings
 * are billed, so each one also serves the connector's idle tasks on the same worker.
 */
final class Discovery {
  private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);

  private static final long QUEUE_MILLIS = 400;
  private static final List<Discovery> RUNNING = new CopyOnWriteArrayList<>();

  private final Store store;
  private final @Nullable Announcements announcements;
  private final TransferSettings settings;
  private final Intake intake;
  private final CountDownLatch stop = new CountDownLatch(1);

  /** Held by whichever task's thread is using this one's intake and schedule. */
  private final Lock turn = new ReentrantLock();

  private final SourceMetrics metrics;
  private final Chore listing;
  private final Chore queue;
  private long matches;
  private boolean hasListed;

  Discovery(Store store, TransferSettings settings, Intake intake, SourceMetrics metrics) {

    this.store = store;
    this.settings = settings;
    this.intake = intake;
    this.metrics = metrics;
    announcements = store.announcements();
    listing = new Chore("list");
    queue = new Chore("read the event queue of");
  }

  /** Only that of the listing: without its queue, a task still finds every file. */
  Stall stall() {
    return listing.stall;
  }

  /**
   * For the thread that polls, so that a paused task goes on trying.
   *
   * @throws ConnectException if the listing is to be given up
   */
  void check() {
    Stall stall = listing.stall;
    String refusal = stall.lastingRefusal();
    String spent = listing.spent;
    if (refusal != null) {
      throw stall.failure("Listing " + name() + " has been refused", refusal);
    } else if (stall.hangs()) {
      throw stall.failure(
          "Listing " + name() + " has had no answer",
          "Check its disk or share. Raise the limit if a listing needs that long between matches.");
    } else if (spent != null) {
      throw new ConnectException(spent);
    }
  }

  private String name() {
    return Text.printable(store.id());
  }

  void run() throws InterruptedException {
    RUNNING.add(this);
    try {
      long wait = 0;
      while (!stop.await(wait, NANOSECONDS)) {
        turn.lockInterruptibly();
        try {
          listing.doIfDue(this::list);
          readQueueIfDue();
          wait = announcements == null ? listing.left() : Math.min(listing.left(), queue.left());
        } finally {
          turn.unlock();
        }
      }
    } finally {
      RUNNING.remove(this);
    }
  }

  /** Lets a request under way end by itself: the Azure SDK logs an interrupt as three errors. */
  void stop() {
    stop.countDown();
  }

  private void checkRunning() {
    if (stop.getCount() == 0) {
      throw new CancellationException();
    }
  }

  private void readQueueIfDue() {
    Announcements events = announcements;
    if (events != null) {
      queue.doIfDue(() -> {
        boolean any = events.receive(settings.pattern(), intake::announced);
        intake.flush();
        return any ? 0 : QUEUE_MILLIS;
      });
    }
  }

  private long list() {
    List<Discovery> guests = invite();
    List<Discovery> served = new ArrayList<>(guests);
    try {
      intake.startListing();
      serve(served, guest -> guest.intake.startListing());
      matches = 0;
      listing.stall.calling();
      store.list(
          settings.pattern(),
          stored -> {
            // Waiting for the backlog is no fault of the store's.
            listing.stall.returned();
            matches++;
            checkRunning();
            intake.listed(stored);
            serve(served, guest -> guest.intake.listed(stored));
            // A listing of a large store takes minutes.
            readQueueIfDue();
            listing.stall.calling();
          });
      listing.stall.returned();
      logFirstListing();
      serve(
          served,
          guest -> {
            guest.intake.endListing(true);
            guest.hasListed = true;
            guest.listing.succeeded(settings.pollIntervalMillis());
          });
      intake.endListing(true);
    } catch (StoreException e) {
      listing.stall.returned();
      intake.endListing(false);
      throw e;
    } finally {
      guests.forEach(guest -> guest.turn.unlock());
    }
    return settings.pollIntervalMillis();
  }

  private void logFirstListing() {
    if (!hasListed) {
      hasListed = true;
      LOG.info(
          "Watching {}. Files that match {} now: {}.",
          name(),
          Text.printable(settings.pattern().toString()),
          matches);
    }
  }

  /** Takes the turn of each idle task. One with a backlog would hold the others up. */
  private List<Discovery> invite() {
    List<Discovery> guests = new ArrayList<>();
    for (Discovery other : RUNNING) {
      if (!other.equals(this)
          && other.settings.share().connector().equals(settings.share().connector())
          && intake.isKeepingUp()
          && other.intake.isKeepingUp()
          && other.turn.tryLock()) {
        guests.add(other);
      }
    }
    return guests;
  }

  /** A guest that fails is left to list for itself, and to meet its failure there. */
  private static void serve(List<Discovery> guests, Consumer<Discovery> step) {
    for (int i = guests.size() - 1; i >= 0; i--) {
      try {
        guests.get(i).checkRunning();
        step.accept(guests.get(i));
      } catch (RuntimeException e) {
        guests.remove(i);
      }
    }
  }

  /** Work that recurs, and backs off while it fails. */
  private final class Chore {
    private final String verb;
    private long due = System.nanoTime();
    private final Stall stall = new Stall(settings.patience().stallMillis());
    private int failures;

    /** Why the last try failed, if it was past max.retries. */
    private volatile @Nullable String spent;

    Chore(String verb) {
      this.verb = verb;
    }

    long left() {
      return due - System.nanoTime();
    }

    void putOff(long millis) {
      due = System.nanoTime() + MILLISECONDS.toNanos(millis);
    }

    void succeeded(long pause) {
      putOff(pause);
      if (failures > 0) {
        LOG.info("Can {} {} again.", verb, name());
      }
      failures = 0;
      spent = null;
      stall.succeeded();
    }

    /** The work returns the pause before its next turn. */
    void doIfDue(LongSupplier work) {
      if (left() > 0) {
        return;
      }
      try {
        succeeded(work.getAsLong());
      } catch (StoreException | RetriableException e) {
        checkRunning();
        long wait = Backoff.millis(++failures);
        putOff(wait);
        String cause = String.valueOf(e.getMessage());
        metrics.retrying();
        stall.failed(e instanceof StoreException failure && failure.isRefusal(), cause);
        if (settings.patience().isSpentAfter(failures)) {
          spent = "Cannot %s %s, after %d retries. %s".formatted(verb, name(), failures - 1, cause);
        }
        LOG.warn("Cannot {} {}; trying again in {} ms. {}", verb, name(), wait, cause);
      }
    }
  }
}
