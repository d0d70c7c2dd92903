package io.blob2sql.core.config;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A request that validation makes, on a thread of its own, since no client's timeouts cover all.
 */
public final class Probe {
  public static final int SECONDS = 5;

  /** A request that may fail in any way. */
  public interface Request {
    void make() throws Exception;
  }

  private final long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
  private final FutureTask<Boolean> answer;

  /** Starts the request. */
  public Probe(Request request) {
    answer =
        new FutureTask<>(() -> {
          request.make();
          return true;
        });
    Thread thread = new Thread(answer, "blob2sql-validate");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Waits for the request. Returns what it threw, or null if it worked.
   *
   * @throws TimeoutException once {@link #SECONDS} have passed since it started
   */
  public @Nullable Exception failure() throws TimeoutException {
    try {
      answer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      return null;
    } catch (ExecutionException e) {
      return e.getCause() instanceof Exception cause ? cause : e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    }
  }
}
