package io.blob2sql.sink.load;

import io.blob2sql.sink.ledger.LedgerEntry;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.Fault;
import io.blob2sql.sink.sql.FaultException;
import io.blob2sql.sink.sql.UncheckedSqlException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads records into the database, and outlasts its failures. One thread at a time may use it. */
public final class Loader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Loader.class);

  /** A table may have changed since it was read, so a new connection gets another try. */
  private static final int SETUP_TRIES = 3;

  /** More conflicts than this over one batch are treated as an outage. */
  private static final int QUICK_CONFLICTS = 50;

  private static final long CONFLICT_PAUSE_MILLIS = 100;
  private static final long PAUSE_STEP_MILLIS = 50;
  private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);

  private interface Work {
    void run(Session session) throws SQLException, IOException;
  }

  private final LoadSettings settings;
  private final Listener listener;
  private volatile @Nullable Database database;
  private @Nullable Session session;
  private Dialect dialect;
  private boolean hasLoggedIn;

  public Loader(LoadSettings settings, Listener listener) {
    this.settings = settings;
    this.listener = listener;
    dialect = settings.login().vendor().dialects().get(0).getValue();
  }

  /**
   * Returns once the records are committed.
   *
   * @throws ConnectException if trying again cannot help
   * @throws CancellationException if the listener has stopped it
   */
  public void load(List<SinkRecord> records) {
    loadItems(Unpacker.unpack(records, null));
  }

  /**
   * As {@link #load}, but returns the records of files that have only begun, to be given again with
   * their rest.
   */
  public List<SinkRecord> loadFinished(List<SinkRecord> records) {
    List<SinkRecord> putOff = new ArrayList<>();
    loadItems(Unpacker.unpack(records, putOff));
    return putOff;
  }

  private void loadItems(List<Item> items) {
    persist(open -> Batch.load(open, items));
  }

  /** Sees to staged files that have been left alone, whole ones since the first time given. */
  public void sweep(Instant loadBefore, Instant rejectBefore) {
    persist(open -> new Staging(open).sweep(loadBefore, rejectBefore));
  }

  /** Loads rejected files again. Returns the wanted ones whose bytes the database does not have. */
  public List<LedgerEntry> retry(Predicate<LedgerEntry> wanted) {
    List<LedgerEntry> notKept = new ArrayList<>();
    persist(open -> notKept.addAll(new Staging(open).retry(wanted)));
    return notKept;
  }

  private void persist(Work work) {
    int outages = 0;
    int mistakes = 0;
    int conflicts = 0;
    while (true) {
      SQLException failure = attempt(work);
      if (failure == null) {
        if (outages > 1) {
          LOG.info("The database works again.");
        }
        return;
      }
      Fault fault = Database.classify(dialect, failure);
      // A password that has worked may be in the middle of being changed.
      boolean lockedOut = database == null && hasLoggedIn;
      boolean wasConnected = database != null;
      String message = settings.login().describe(failure);
      close();
      if (listener.isStopped()) {
        throw new CancellationException();
      }
      if (fault == Fault.CONFLICT && ++conflicts < QUICK_CONFLICTS) {
        LOG.info("Trying again, since another transaction was in the way. {}", message);
        pause(ThreadLocalRandom.current().nextLong(CONFLICT_PAUSE_MILLIS));
      } else if (fault == Fault.OUTAGE || fault == Fault.CONFLICT || lockedOut) {
        waitOut(++outages, fault != Fault.OUTAGE, message);
      } else if (!wasConnected || ++mistakes == SETUP_TRIES) {
        throw new ConnectException("Cannot use the database. " + message);
      }
    }
  }

  private @Nullable SQLException attempt(Work work) {
    try {
      work.run(session());
      return null;
    } catch (SQLException e) {
      return e;
    } catch (UncheckedSqlException e) {
      return e.failure();
    } catch (IOException | UncheckedIOException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof SQLException failure) {
          return failure;
        }
      }
      return new FaultException(Fault.OUTAGE, e.toString());
    }
  }

  private Session session() throws SQLException {
    if (session == null) {
      Database opened = Database.open(settings.login());
      database = opened;
      dialect = opened.dialect();
      hasLoggedIn = true;
      session = new Session(settings, opened, listener);
    }
    return session;
  }

  private void waitOut(int outages, boolean refusal, String message) {
    LoadSettings.Patience patience = settings.patience();
    if (outages > patience.maxRetries()) {
      throw new ConnectException(
          "Cannot use the database, after %d retries. %s".formatted(outages - 1, message));
    }
    // The first retry comes at once, since often only an idle connection was dropped.
    long base = patience.backoff().toMillis();
    long millis =
        outages == 1
            ? 0
            : Math.max(
                base,
                Math.min(LONGEST_BACKOFF.toMillis(), base << Math.min(10, (outages - 2) / 3)));
    LOG.warn("Cannot use the database; trying again in {} ms. {}", millis, message);
    listener.retrying(refusal, message);
    pause(millis);
  }

  private void pause(long millis) {
    try {
      for (long left = millis; left > 0 && !listener.isStopped(); left -= PAUSE_STEP_MILLIS) {
        Thread.sleep(Math.min(left, PAUSE_STEP_MILLIS));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    if (listener.isStopped()) {
      throw new CancellationException();
    }
  }

  /** Cuts the connection from another thread, to end a statement that hangs. */
  public void abort() {
    Database open = database;
    if (open != null) {
      open.abort();
    }
  }

  /** Ends the connection. The loader can still be used. */
  @Override
  public void close() {
    Database open = database;
    if (session != null) {
      session.close();
    } else if (open != null) {
      open.close();
    }
    session = null;
    database = null;
  }
}
