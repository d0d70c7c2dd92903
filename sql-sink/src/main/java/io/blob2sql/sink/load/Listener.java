package io.blob2sql.sink.load;

import io.blob2sql.sink.ledger.LedgerEntry;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.sink.SinkRecord;

/** What a loader tells whoever runs it. */
public interface Listener {

  /** Sends bad input to the dead-letter topic, and returns once it is there. */
  default void deadLetter(Map<SinkRecord, String> causes) {}

  /** These entries are committed, with a new outcome. */
  default void settled(List<LedgerEntry> entries) {}

  /** Records of other producers are committed. */
  default void loadedRecords(int count, int failed) {}

  /**
   * Work is about to be tried again, after a failure of the database.
   *
   * @param refusal false for an outage, and true for a refused login or a lock that stays
   */
  default void retrying(boolean refusal, String cause) {}

  /** Whether the record's partition has been taken away, so that it will be delivered again. */
  default boolean isDisowned(SinkRecord record) {
    return false;
  }

  /** Whether long work should be given up. It is asked at each step, so it shows progress too. */
  default boolean isStopped() {
    return false;
  }
}
