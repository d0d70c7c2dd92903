package io.blob2sql.sink;

import io.blob2sql.testing.Jmx;
import io.blob2sql.testing.servers.Engine;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.junit.jupiter.api.AfterEach;

/** A task under a context like that of Kafka 3.9, which has no plugin metrics. */
abstract class TaskFixture extends SinkFixture {
  static final TopicPartition PARTITION = new TopicPartition(Records.TOPIC, 0);

  final SqlSinkTask task = new SqlSinkTask();
  final Set<TopicPartition> pausedPartitions = new HashSet<>();

  TaskFixture(Engine engine) {
    super(engine);
  }

  @AfterEach
  void stop() {
    task.stop();
  }

  void start() {
    task.initialize(
        (SinkTaskContext)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SinkTaskContext.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("pluginMetrics")) {
                    throw new NoSuchMethodError();
                  } else if (method.getName().equals("resume")) {
                    pausedPartitions.removeAll(List.of((TopicPartition[]) arguments[0]));
                  }
                  return null;
                }));
    SqlSinkConnector connector = new SqlSinkConnector();
    connector.start(settings);
    task.start(connector.taskConfigs(1).get(0));
  }

  long committable(long consumed) {
    return task.preCommit(Map.of(PARTITION, new OffsetAndMetadata(consumed)))
        .get(PARTITION)
        .offset();
  }

  static double metric(String tags, String name) {
    return Jmx.metric("connector=test,task=0" + tags, name);
  }
}
