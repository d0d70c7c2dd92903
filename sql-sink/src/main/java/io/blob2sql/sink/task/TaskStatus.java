package io.blob2sql.sink.task;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** Connect does not tell a task that a user has paused it. Only the worker's metrics say so. */
public final class TaskStatus {
  private final String metrics;

  public TaskStatus(String connector, String task) {
    // Kafka quotes a name by this rule.
    String name = connector.matches("[-\\w%. \t]*") ? connector : ObjectName.quote(connector);
    metrics =
        "kafka.connect:type=connector-task-metrics,connector=%s,task=%s".formatted(name, task);
  }

  /** False on a worker that keeps its metrics out of JMX. */
  public boolean isPaused() {
    try {
      return "paused"
          .equals(
              ManagementFactory.getPlatformMBeanServer()
                  .getAttribute(new ObjectName(metrics), "status"));
    } catch (JMException e) {
      return false;
    }
  }
}
