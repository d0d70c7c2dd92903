package io.blob2sql.testing.kafka;

import com.azure.storage.blob.BlobContainerClient;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** A source and a sink on one topic of a worker, with a name of their own. */
public final class Pipeline implements AutoCloseable {
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";
  private static final String TEXT = "org.apache.kafka.connect.storage.StringConverter";
  private static final Duration LIMIT = Duration.ofMinutes(4);
  private static final AtomicInteger COUNT = new AtomicInteger();

  public final Map<String, String> source = new HashMap<>();
  public final Map<String, String> sink = new HashMap<>();

  private final ConnectApi api;
  private final TestDatabase database;
  private final String name = "pipeline" + COUNT.incrementAndGet();
  private final List<String> started = new ArrayList<>();

  public Pipeline(Worker worker, TestDatabase database) {
    api = worker.api();
    this.database = database;
    source.putAll(
        Map.of(
            "connector.class",
            "io.blob2sql.source.BlobSourceConnector",
            "topic",
            name,
            "file.min.age.ms",
            "0",
            "poll.interval.ms",
            "500"));
    sink.putAll(Map.of("connector.class", "io.blob2sql.sink.SqlSinkConnector", "topics", name));
    sink.putAll(database.sinkSettings());
    for (Map<String, String> config : List.of(source, sink)) {
      config.putAll(Map.of("key.converter", TEXT, "value.converter", BYTES));
    }
  }

  /** The settings of a transform that drops every record that lacks this header. */
  public static Map<String, String> keepingOnly(String header) {
    return Map.of(
        "transforms",
        "drop",
        "transforms.drop.type",
        "org.apache.kafka.connect.transforms.Filter",
        "transforms.drop.predicate",
        "kept",
        "transforms.drop.negate",
        "true",
        "predicates",
        "kept",
        "predicates.kept.type",
        "org.apache.kafka.connect.transforms.predicates.HasHeaderKey",
        "predicates.kept.name",
        header);
  }

  public String topic() {
    return name;
  }

  public String sourceName() {
    return name + "-source";
  }

  public String sinkName() {
    return name + "-sink";
  }

  public Pipeline fromFolder(Path folder) {
    source.put("local.directory", folder.toString());
    return this;
  }

  public Pipeline fromContainer(BlobContainerClient container) {
    source.put("azure.storage.connection.string", AzuriteServer.shared().connectionString());
    source.put("azure.storage.container.name", container.getBlobContainerName());
    return this;
  }

  /** Uploads the folder to a new container, and reads that. */
  public Pipeline fromUploadOf(Path folder) {
    BlobContainerClient container = AzuriteServer.shared().newContainer();
    AzuriteServer.shared().upload(container, folder);
    return fromContainer(container);
  }

  /** Takes the workload's pattern, mapping and reading options. */
  public Pipeline reading(Workload workload) {
    source.put("file.pattern", workload.filePattern());
    sink.putAll(workload.sinkSettings());
    return this;
  }

  /**
   * Gives a topic that the source creates this many partitions, and each connector as many tasks.
   */
  public Pipeline withTasks(int count) {
    source.putAll(
        Map.of(
            "tasks.max",
            "" + count,
            "topic.creation.default.partitions",
            "" + count,
            "topic.creation.default.replication.factor",
            "1"));
    sink.put("tasks.max", "" + count);
    // Otherwise the sink's consumer may create the topic, with one partition.
    sink.putAll(
        Map.of(
            "consumer.override.allow.auto.create.topics",
            "false",
            "consumer.override.metadata.max.age.ms",
            "500"));
    return this;
  }

  public Pipeline start() {
    startSink();
    return startSource();
  }

  public Pipeline startSource() {
    return put(sourceName(), source);
  }

  public Pipeline startSink() {
    return put(sinkName(), sink);
  }

  private Pipeline put(String connector, Map<String, String> config) {
    api.put(connector, config);
    if (!started.contains(connector)) {
      started.add(connector);
    }
    return this;
  }

  /** Waits until the ledger has an outcome for at least this many files. */
  public void awaitFiles(long count) {
    awaitCount("SELECT COUNT(*) FROM blob2sql_files WHERE status <> 'receiving'", count);
  }

  /** Waits until a query gives at least this number. Its table need not exist yet. */
  public void awaitCount(String query, long count) {
    awaitThat(() -> {
      try {
        return database.count(query) >= count;
      } catch (IllegalStateException notYet) {
        return false;
      }
    });
  }

  /** Fails as soon as a connector does. */
  public void awaitThat(Callable<Boolean> done) {
    api.awaitWhileHealthy(LIMIT, done, started.toArray(String[]::new));
  }

  @Override
  public void close() {
    started.forEach(api::delete);
    started.clear();
  }
}
