package io.blob2sql.sink.sql;

import static java.util.Objects.requireNonNullElse;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows kept as objects, for a driver that takes them so. */
public final class ObjectRows implements RowBuffer {
  private static final int BYTES_PER_VALUE = 32;

  /** H2 goes on to the end of a batch after a failure. */
  private static final int BATCH_ROWS = 200;

  /** Writes rows. There is at least one. */
  public interface Sender {
    void send(Connection connection, List<@Nullable Object[]> rows) throws SQLException;
  }

  /** Sets a parameter, counted from 1. */
  public interface Binder {
    void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException;
  }

  private final Sender sender;
  private List<@Nullable Object[]> rows = new ArrayList<>();
  private long bytes;
  private int markedRows;
  private long markedBytes;

  public ObjectRows(Sender sender) {
    this.sender = sender;
  }

  /** Rows that go by JDBC's batches of an INSERT. */
  public static ObjectRows batched(String insert, Binder binder) {
    return new ObjectRows((connection, rows) -> {
      try (PreparedStatement statement = connection.prepareStatement(insert)) {
        int count = 0;
        for (@Nullable Object[] row : rows) {
          for (int i = 0; i < row.length; i++) {
            binder.bind(statement, i + 1, row[i]);
          }
          statement.addBatch();
          if (++count % BATCH_ROWS == 0 || count == rows.size()) {
            statement.executeBatch();
          }
        }
      } catch (BatchUpdateException e) {
        // Its own message may quote the parameters.
        throw requireNonNullElse(e.getNextException(), e);
      }
    });
  }

  /** Roughly how much memory a row takes. */
  public static long weigh(@Nullable Object[] row) {
    long bytes = (row.length + 1L) * BYTES_PER_VALUE;
    for (Object value : row) {
      bytes +=
          value instanceof String text
              ? text.length()
              : value instanceof byte[] binary ? binary.length : 0;
    }
    return bytes;
  }

  @Override
  public void add(@Nullable Object[] row) {
    rows.add(row.clone());
    bytes += weigh(row);
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void mark() {
    markedRows = rows.size();
    markedBytes = bytes;
  }

  @Override
  public void reset() {
    rows.subList(markedRows, rows.size()).clear();
    bytes = markedBytes;
  }

  @Override
  public Shipment take() {
    List<@Nullable Object[]> taken = rows;
    rows = new ArrayList<>();
    bytes = 0;
    mark();
    return connection -> sender.send(connection, taken);
  }
}
