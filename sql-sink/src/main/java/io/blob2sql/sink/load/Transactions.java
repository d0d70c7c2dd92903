package io.blob2sql.sink.load;

import io.blob2sql.sink.sql.Fault;
import io.blob2sql.sink.table.SchemaChange;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Commits items, as many as possible at a time, and finds the ones that the database refuses. */
final class Transactions {

  /** One try at committing some items. It passes over, or records, those that have a fault. */
  interface Attempt<T> {
    void run(List<T> items) throws SQLException, IOException, Again;
  }

  /** An item has turned out bad, and only a rollback can take back what was sent. */
  static final class Again extends Exception {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Item fatal;

    /** With {@code fatal}, the items before it are committed and the task then fails. */
    Again(@Nullable Item fatal) {
      super(null, null, false, false);
      this.fatal = fatal;
    }
  }

  private Transactions() {}

  static <T extends Item> void commit(Session session, List<T> all, Attempt<T> attempt)
      throws SQLException, IOException {
    int done = 0;
    // An item before this place is known to be refused, and is found by halving.
    int suspectsEnd = 0;
    while (done < all.size()) {
      if (session.listener.isStopped()) {
        throw new CancellationException();
      }
      int count =
          done < suspectsEnd
              ? (suspectsEnd - done + 1) / 2
              : session.stride.limit(all.size() - done);
      List<T> items = all.subList(done, done + count);
      try {
        attempt.run(items);
        session.stride.passed(count);
        done += count;
      } catch (SchemaChange change) {
        session.output.rollback();
        change.apply();
        done += commitEarlier(session, items, attempt);
      } catch (Again again) {
        session.output.rollback();
        Item fatal = again.fatal;
        if (fatal != null) {
          commit(session, items.subList(0, items.indexOf(fatal)), attempt);
          throw new DataException("Cannot load " + fatal.name() + ". " + fatal.fault);
        }
        done += commitEarlier(session, items, attempt);
      } catch (SQLException e) {
        if (session.database.classify(e) != Fault.DATA
            || (count == 1 && items.get(0).fault != null)) {
          throw e;
        }
        session.output.rollback();
        suspectsEnd = count == 1 ? 0 : done + count;
        if (count == 1) {
          items.get(0).fault = "The database refused it: " + session.database.login().describe(e);
          session.stride.refused();
        }
      }
    }
  }

  /**
   * So that the items before the current one are not tried again each time. Returns their number.
   */
  private static <T extends Item> int commitEarlier(
      Session session, List<T> items, Attempt<T> attempt) throws SQLException, IOException {
    int count = Math.max(0, items.indexOf(session.current));
    commit(session, items.subList(0, count), attempt);
    return count;
  }

  /** Comes before the commit, after which the items would never be seen again. */
  static void deadLetter(Session session, List<? extends Item> failed) {
    Map<SinkRecord, String> causes = new LinkedHashMap<>();
    for (Item item : failed) {
      if (item.record != null && !item.reported) {
        causes.put(item.record, "Cannot load " + item.name() + ". " + item.fault);
      }
    }
    if (!causes.isEmpty()) {
      session.listener.deadLetter(causes);
    }
    failed.forEach(item -> item.reported = true);
  }
}
