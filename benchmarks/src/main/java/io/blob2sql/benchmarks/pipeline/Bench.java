package io.blob2sql.benchmarks.pipeline;

import io.blob2sql.testing.Folders;
import io.blob2sql.testing.kafka.Broker;
import io.blob2sql.testing.kafka.KafkaVersion;
import io.blob2sql.testing.kafka.Worker;
import io.blob2sql.testing.workloads.Shared;
import io.blob2sql.testing.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** The broker, the worker and the scratch folder that one run's timings share. */
final class Bench implements AutoCloseable {
  static final long SEED = Long.getLong("seed", 2027);

  /** On two cores, the JIT compilers of the worker and the broker are at work for 3 GB. */
  private static final int WARM_UPS = Integer.getInteger("warmups", 24);

  final Path folder = Files.createTempDirectory("blob2sql-benchmark-");
  final Broker broker = Broker.start(KafkaVersion.V4_4);
  final Worker worker;
  final Timer timer;
  private final Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
  private final Map<String, Workload> workloads = new HashMap<>();
  private boolean isWarm;

  Bench() throws IOException {
    Worker.Builder builder =
        Worker.on(broker).allow(folder).allow(Shared.path("corpus")).plugins(FlatRecords.DEBEZIUM);
    Pattern.compile(" +")
        .splitAsStream(System.getProperty("worker.options", ""))
        .filter(option -> !option.isEmpty())
        .forEach(builder::jvmOption);
    worker = builder.start();
    timer = new Timer(Map.of("worker", worker.pid(), "broker", broker.pid()));
  }

  /**
   * The system property {@code only} is a regular expression that picks timings by their labels.
   */
  static boolean wants(String label) {
    return label.matches(System.getProperty("only", ".*"));
  }

  Workload workload(String name) {
    return workloads.computeIfAbsent(name, _ -> Workload.generate(name, SEED, 1, folder));
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(folder, "scratch");
  }

  void createTopic(String topic, int partitions) throws ExecutionException, InterruptedException {
    admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
  }

  /** Whether a sink's tasks have settled on their partitions. */
  boolean isAssigned(String sink, int tasks) throws InterruptedException {
    try {
      return admin.describeConsumerGroups(List.of("connect-" + sink)).all().get().values().stream()
              .flatMap(group -> group.members().stream())
              .filter(member -> !member.assignment().topicPartitions().isEmpty())
              .count()
          == tasks;
    } catch (ExecutionException noGroupYet) {
      return false;
    }
  }

  /** Times the statements in a first pipeline, which runs long enough to warm up all later ones. */
  void warmUp() throws Exception {
    if (!isWarm) {
      Load.of(this, workload("statements"))
          .time("warm-up: statements into PostgreSQL", timer, WARM_UPS);
    }
    isWarm = true;
  }

  @Override
  public void close() {
    admin.close();
    worker.close();
    broker.close();
    Folders.delete(folder);
  }
}
