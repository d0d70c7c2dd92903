package io.blob2sql.sink.load;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.Text;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.sink.ledger.History;
import io.blob2sql.sink.ledger.LedgerEntry;
import io.blob2sql.sink.ledger.Part;
import io.blob2sql.sink.ledger.Parts;
import io.blob2sql.sink.ledger.Status;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the pieces of documents in {@code blob2sql_parts}, and loads them from there when whole.
 */
final class Staging {
  private static final Logger LOG = LoggerFactory.getLogger(Staging.class);

  private static final String ABANDONED =
      "Some of the file's records never arrived. The source may have stopped, or the topic is compacted or has"
          + " dropped them. Use cleanup.policy=delete, and send the file again. It still loads if the rest arrives.";

  private final Session session;

  Staging(Session session) {
    this.session = session;
  }

  /** Commits the pieces, and then loads the document if they complete it. */
  void add(Arrival arrival) throws SQLException, IOException {
    session.begin(1);
    LedgerEntry entry =
        session
            .ledger
            .history(arrival.file)
            .entryFor(arrival.file, arrival.topic, session.counters);
    // The partition's new owner may have given the file up already, and nobody would drop its
    // parts.
    if (entry.status().isFinal()
        || arrival.records.stream().allMatch(session.listener::isDisowned)) {
      session.database.commit();
      return;
    }
    if (entry.revision() > 0 && entry.form() != arrival.form) {
      session.parts.delete(entry.id());
    }
    Parts.Coverage coverage = session.parts.coverage(entry.id());
    List<Part> parts = arrival.partsBeyond(coverage);
    entry.arriving(arrival.file, arrival.form, arrival.extent, arrival.sha256);
    if (!parts.isEmpty()) {
      entry.receiving();
      session.ledger.save(List.of(entry));
      session.parts.add(entry.id(), parts);
    }
    session.database.commit();
    if (coverage.isWhole(entry.extent()) && (!parts.isEmpty() || arrival.sha256 != null)) {
      load(entry, coverage, arrival.record);
    }
  }

  /** Loads what is whole and rejects what is not, of the documents left alone since then. */
  void sweep(Instant loadBefore, Instant rejectBefore) throws SQLException, IOException {
    for (LedgerEntry entry : session.ledger.withStatus(Status.RECEIVING)) {
      Parts.Coverage coverage = session.parts.coverage(entry.id());
      boolean whole = coverage.isWhole(entry.extent());
      if (whole && entry.updatedAt().isBefore(loadBefore)) {
        load(entry, coverage, null);
      } else if (!whole && entry.updatedAt().isBefore(rejectBefore)) {
        abandon(entry);
      }
    }
    session.database.commit();
  }

  /**
   * Loads again each rejected document that is wanted and whose bytes were kept. Returns the rest.
   */
  List<LedgerEntry> retry(Predicate<LedgerEntry> wanted) throws SQLException, IOException {
    List<LedgerEntry> notKept = new ArrayList<>();
    for (LedgerEntry entry :
        session.ledger.withStatus(Status.REJECTED).stream().filter(wanted).toList()) {
      Parts.Coverage coverage = session.parts.coverage(entry.id());
      if (coverage.isWhole(entry.extent())) {
        load(entry, coverage, null);
      } else {
        notKept.add(entry);
      }
    }
    session.database.commit();
    return notKept;
  }

  /** Drops what has arrived of a document whose rest never will. */
  void giveUp(Arrival notice) throws SQLException {
    SourceFile gone = notice.file;
    for (LedgerEntry entry : session.ledger.withStatus(Status.RECEIVING)) {
      SourceFile file = entry.file();
      if (file.store().equals(gone.store())
          && file.path().equals(gone.path())
          && file.documentPath().equals(notice.gone)
          && file.version().equals(gone.version())
          && !session.parts.coverage(entry.id()).isWhole(entry.extent())) {
        reject(entry, requireNonNull(notice.notice), true);
        // The notice itself reports the file, but not an entry of it.
        if (file.entry() != null) {
          report(entry);
        }
      }
    }
    session.database.commit();
  }

  private void abandon(LedgerEntry entry) throws SQLException {
    boolean superseded =
        session.ledger.history(entry.file()).versions().stream()
            .anyMatch(other -> other.status().isFinal() && History.isOlder(entry, other));
    reject(entry, superseded ? Changes.SUPERSEDED : ABANDONED, superseded);
    report(entry);
  }

  private void reject(LedgerEntry entry, String cause, boolean dropParts) throws SQLException {
    entry.rejected(cause);
    session.begin(0);
    session.ledger.save(List.of(entry));
    if (dropParts) {
      session.parts.delete(entry.id());
    }
    session.database.commit();
  }

  private void report(LedgerEntry entry) {
    LOG.warn("Rejected {}. {}", Text.printable(entry.file().documentPath()), entry.error());
    session.listener.settled(List.of(entry));
  }

  /** Alone, so that the transaction holds no lock that the reading of the parts could wait for. */
  private void load(LedgerEntry entry, Parts.Coverage coverage, @Nullable SinkRecord last)
      throws SQLException, IOException {
    Arrival arrival =
        Arrival.of(
            entry,
            new HashedDocument(
                session.parts.document(entry.id(), coverage), session.listener::isStopped));
    arrival.record = last;
    session.database.commit();
    Transactions.commit(session, List.of(arrival), files -> FileTransaction.run(session, files));
    session.parts.close();
  }
}
