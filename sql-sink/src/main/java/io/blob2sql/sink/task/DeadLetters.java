package io.blob2sql.sink.task;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Hands bad records to Connect's reporter, which only the thread that polls may call. */
final class DeadLetters {
  private static final long WAIT_MILLIS = 100;

  private record Request(
      Map<SinkRecord, String> causes, CompletableFuture<List<Future<Void>>> sent) {}

  private final @Nullable ErrantRecordReporter reporter;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

  DeadLetters(@Nullable ErrantRecordReporter reporter) {
    this.reporter = reporter;
  }

  /** For the thread that loads. Returns once Kafka has the records. */
  void send(Map<SinkRecord, String> causes, BooleanSupplier stopped) {
    if (reporter != null) {
      Request request = new Request(causes, new CompletableFuture<>());
      requests.add(request);
      outcome(request.sent(), stopped).forEach(future -> outcome(future, stopped));
    }
  }

  /** For the thread that polls. */
  void serve() {
    for (Request request = requests.poll(); request != null; request = requests.poll()) {
      List<Future<Void>> sent = new ArrayList<>();
      request
          .causes()
          .forEach((record, cause) ->
              sent.add(requireNonNull(reporter).report(record, new DataException(cause))));
      request.sent().complete(sent);
    }
  }

  private static <T> T outcome(Future<T> future, BooleanSupplier stopped) {
    while (!stopped.getAsBoolean()) {
      try {
        return future.get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        // Look again whether the task has stopped.
      } catch (ExecutionException e) {
        throw new ConnectException("The dead-letter topic did not take a record.", e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    throw new CancellationException();
  }
}
