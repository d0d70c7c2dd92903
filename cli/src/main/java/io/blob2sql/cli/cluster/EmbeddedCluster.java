package io.blob2sql.cli.cluster;

import static java.util.stream.Collectors.joining;

import io.blob2sql.cli.console.Failure;
import io.blob2sql.core.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.connector.policy.AllConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.connector.policy.ConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.converters.ByteArrayConverter;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.Worker;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorStateInfo;
import org.apache.kafka.connect.runtime.rest.errors.BadRequestException;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.apache.kafka.connect.runtime.standalone.StandaloneHerder;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.MemoryOffsetBackingStore;
import org.apache.kafka.connect.storage.OffsetBackingStore;
import org.apache.kafka.connect.storage.OffsetStorageWriter;
import org.apache.kafka.connect.storage.StringConverter;
import org.apache.kafka.connect.util.FutureCallback;

/** A broker with one topic, and a standalone Connect worker without REST, in this JVM. */
public final class EmbeddedCluster implements AutoCloseable {
  private static final Pattern CAUSE = Pattern.compile("(?m)^(?:Caused by: )?[\\w.$]+: (.+)");

  private final EmbeddedBroker broker;
  private final Topic topic;
  private final OffsetBackingStore offsets = new MemoryOffsets();
  private final Plugins plugins;
  private final StandaloneHerder herder;

  public EmbeddedCluster(Path folder, String topicName, int partitions) throws Exception {
    broker = new EmbeddedBroker(folder.resolve("kafka"));
    topic = new Topic(broker.address(), topicName, partitions);
    Map<String, String> settings = new HashMap<>();
    settings.put("bootstrap.servers", broker.address());
    settings.put("key.converter", StringConverter.class.getName());
    settings.put("value.converter", ByteArrayConverter.class.getName());
    settings.put("plugin.discovery", "service_load");
    settings.put("offset.flush.interval.ms", "5000");
    // Required, though offsets stay in memory.
    settings.put("offset.storage.file.filename", "");
    settings.put("consumer.interceptor.classes", Arrivals.class.getName());
    // By default, each file of over 16 KB would be a request of its own.
    settings.put("producer.batch.size", "1000000");
    // A consumer that closes waits for its last fetch to return.
    settings.put("consumer.fetch.max.wait.ms", "100");
    settings.put("consumer.retry.backoff.ms", "20");
    plugins = new Plugins(settings);
    ConnectorClientConfigOverridePolicy policy = new AllConnectorClientConfigOverridePolicy();
    Worker worker =
        new Worker(
            "blob2sql", Time.SYSTEM, plugins, new StandaloneConfig(settings), offsets, policy);
    herder = new StandaloneHerder(worker, broker.clusterId(), policy);
    herder.start();
    herder.ready();
  }

  /** Gives a source connector offsets, by partition, before it starts. */
  public void seedOffsets(
      String connector, Map<? extends Map<String, ?>, ? extends Map<String, ?>> byPartition)
      throws InterruptedException, ExecutionException {
    OffsetStorageWriter writer =
        new OffsetStorageWriter(offsets, connector, offsetConverter(true), offsetConverter(false));
    byPartition.forEach(writer::offset);
    if (writer.beginFlush()) {
      writer.doFlush((error, result) -> {}).get();
    }
  }

  private Converter offsetConverter(boolean forKeys) {
    return plugins.newInternalConverter(
        forKeys, JsonConverter.class.getName(), Map.of("schemas.enable", "false"));
  }

  /** Returns once the connector named in the config has started. */
  public void create(Map<String, String> config) throws InterruptedException, ExecutionException {
    FutureCallback<Herder.Created<ConnectorInfo>> created = new FutureCallback<>();
    herder.putConnectorConfig(config.get("name"), config, false, created);
    try {
      created.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof BadRequestException refused) {
        // Between Connect's own first and last lines stands what validation found.
        throw Failure.stopped(
            String.valueOf(refused.getMessage())
                .lines()
                .skip(1)
                .filter(line -> !line.startsWith("You can also"))
                .collect(joining(" ")));
      }
      throw e;
    }
  }

  /** Throws with the cause if a connector or a task has failed. */
  public void throwIfFailed() {
    for (String connector : List.copyOf(herder.connectors())) {
      ConnectorStateInfo status = herder.connectorStatus(connector);
      List<ConnectorStateInfo.AbstractState> states = new ArrayList<>(status.tasks());
      states.add(status.connector());
      for (ConnectorStateInfo.AbstractState state : states) {
        if (state.state().equals("FAILED")) {
          throw Failure.stopped("The connector " + connector + " failed: " + causes(state.trace()));
        }
      }
    }
  }

  /** The messages in a stack trace, without Connect's own wrapper or any that repeats another. */
  private static String causes(String trace) {
    StringBuilder messages = new StringBuilder();
    for (Matcher cause = CAUSE.matcher(trace); cause.find(); ) {
      String message = Text.printable(cause.group(1));
      if (!message.startsWith("Exiting Worker") && messages.indexOf(message) < 0) {
        messages.append(message).append(' ');
      }
    }
    return messages.isEmpty() ? trace.lines().findFirst().orElse("") : messages.toString().strip();
  }

  /** Frees the disk space of the records that a sink connector has committed. */
  public void trim(String sink) {
    topic.deleteCommitted("connect-" + sink);
  }

  @Override
  public void close() {
    try (broker;
        topic) {
      herder.stop();
    }
  }

  private static final class MemoryOffsets extends MemoryOffsetBackingStore {
    /** Only the REST interface asks for this. */
    @Override
    public Set<Map<String, Object>> connectorPartitions(String connector) {
      throw new UnsupportedOperationException();
    }
  }
}
