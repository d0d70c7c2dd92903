package io.blob2sql.testing.servers;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionTimeoutException;

/** A server on a loopback port, in a container or native. It is removed when the JVM exits. */
interface Server {
  /** Starts it if it is stopped, on the same port and with the same data. */
  void launch();

  /** Stops it, dropping its connections and keeping its data. */
  void stop();

  /** Ends it with SIGKILL, so that its next start is a recovery. */
  void kill();

  boolean isRunning();

  String log();

  /** Launches it and waits until {@code probe} no longer throws. */
  default void start(Runnable probe) {
    launch();
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInSameThread()
          .ignoreExceptions()
          .until(() -> {
            if (isRunning()) {
              probe.run();
            }
            return true;
          });
    } catch (ConditionTimeoutException e) {
      throw new IllegalStateException("The server did not answer. Its log:\n" + log(), e);
    }
    if (!isRunning()) {
      throw new IllegalStateException("The server exited. Its log:\n" + log());
    }
  }
}
