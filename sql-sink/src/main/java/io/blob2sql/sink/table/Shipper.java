package io.blob2sql.sink.table;

import io.blob2sql.sink.sql.RowBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Sends rows on a thread of its own, so that the database works while the next ones are parsed. */
final class Shipper implements AutoCloseable {
  private final Connection connection;
  private final ExecutorService thread;
  private @Nullable Future<?> underWay;

  Shipper(Connection connection) {
    this.connection = connection;
    String name = Thread.currentThread().getName() + "-send";
    thread =
        Executors.newSingleThreadExecutor(work -> {
          Thread sender = new Thread(work, name);
          sender.setDaemon(true);
          return sender;
        });
  }

  /** Waits for the shipments before, and starts these. */
  void send(List<RowBuffer.Shipment> shipments) throws SQLException {
    awaitIdle();
    underWay =
        thread.submit(() -> {
          for (RowBuffer.Shipment shipment : shipments) {
            shipment.send(connection);
          }
          return true;
        });
  }

  boolean isIdle() {
    return underWay == null || underWay.isDone();
  }

  /** Returns once the caller may use the connection, or throws what the last shipments did. */
  void awaitIdle() throws SQLException {
    Future<?> last = underWay;
    underWay = null;
    try {
      if (last != null) {
        last.get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SQLException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
