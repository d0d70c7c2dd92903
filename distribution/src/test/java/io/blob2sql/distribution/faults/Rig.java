package io.blob2sql.distribution.faults;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.blob2sql.testing.kafka.Broker;
import io.blob2sql.testing.kafka.ConnectApi;
import io.blob2sql.testing.kafka.KafkaVersion;
import io.blob2sql.testing.kafka.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A broker and a Connect cluster of two workers, for faults to be let loose on. */
final class Rig implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofSeconds(90);
  private static final int PARTITIONS = 3;

  final Broker broker;
  final List<Worker> workers;

  /** How many source tasks Connect itself has failed before they began. */
  final AtomicInteger failedFencings = new AtomicInteger();

  private final Admin admin;
  private final ScheduledExecutorService operator = Executors.newSingleThreadScheduledExecutor();

  Rig(KafkaVersion version, boolean exactlyOnce) {
    broker = Broker.start(version, Map.of("num.partitions", String.valueOf(PARTITIONS)));
    admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
    Worker.Builder builder =
        Worker.on(broker)
            .property("offset.flush.interval.ms", "1000")
            .property("exactly.once.source.support", exactlyOnce ? "enabled" : "disabled");
    workers = List.of(builder.start(), builder.start());
    if (exactlyOnce) {
      var _ =
          operator.scheduleWithFixedDelay(this::restartAfterFailedFencing, 1, 1, TimeUnit.SECONDS);
    }
  }

  /**
   * Before an exactly-once source task starts, its worker asks the leader to fence the task's
   * predecessors. If the leader has just died, Connect fails the task, and no plugin can help it.
   */
  private void restartAfterFailedFencing() {
    try {
      for (JsonNode connector : api().request("GET", "/connectors?expand=status", "")) {
        JsonNode status = connector.path("status");
        for (JsonNode task : status.path("tasks")) {
          String trace = task.path("trace").asText();
          if (status.path("type").asText().equals("source")
              && trace.contains("RestClient.httpRequest")
              && !trace.contains("io.blob2sql")) {
            api()
                .request(
                    "POST",
                    "/connectors/%s/tasks/%s/restart"
                        .formatted(status.path("name").asText(), task.path("id")),
                    "");
            failedFencings.incrementAndGet();
          }
        }
      }
    } catch (RuntimeException workerIsDown) {
      // The next turn finds the task still failed.
    }
  }

  ConnectApi api() {
    return workers.get(0).api();
  }

  /** Repeats a request that a change of leader may turn away. */
  void insist(Consumer<ConnectApi> request) {
    await()
        .atMost(LIMIT)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .ignoreExceptions()
        .untilAsserted(() -> request.accept(api()));
  }

  void createTopic(String topic) {
    // Connect's own clients may get there first, with as many partitions.
    await()
        .atMost(LIMIT)
        .ignoreExceptions()
        .until(() -> {
          admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)));
          return admin.listTopics().names().get().contains(topic);
        });
  }

  void deleteTopic(String topic) throws ExecutionException, InterruptedException {
    admin.deleteTopics(List.of(topic)).all().get();
  }

  /** Whether a sink has committed every record of a topic, but for the markers of transactions. */
  boolean hasCaughtUp(String sink, String topic) throws ExecutionException, InterruptedException {
    Map<TopicPartition, OffsetAndMetadata> committed =
        admin.listConsumerGroupOffsets("connect-" + sink).partitionsToOffsetAndMetadata().get();
    try (KafkaConsumer<byte[], byte[]> rest =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                broker.bootstrapServers(),
                "auto.offset.reset",
                "earliest",
                "fetch.max.wait.ms",
                10),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          IntStream.range(0, PARTITIONS).mapToObj(n -> new TopicPartition(topic, n)).toList();
      rest.assign(partitions);
      committed.forEach(rest::seek);
      Map<TopicPartition, Long> ends = rest.endOffsets(partitions);
      while (partitions.stream().anyMatch(each -> rest.position(each) < ends.get(each))) {
        if (!rest.poll(Duration.ofMillis(50)).isEmpty()) {
          return false;
        }
      }
      return true;
    }
  }

  /** Keeps the processes' logs, which go when they end. */
  void saveLogs(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(folder.resolve("broker.log"), broker.log());
    for (int i = 0; i < workers.size(); i++) {
      Files.writeString(folder.resolve("worker" + i + ".log"), workers.get(i).log());
    }
  }

  @Override
  public void close() {
    operator.shutdownNow();
    admin.close(Duration.ZERO);
    workers.forEach(Worker::close);
    broker.close();
  }
}
