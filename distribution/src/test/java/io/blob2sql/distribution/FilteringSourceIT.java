package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.kafka.Broker;
import io.blob2sql.testing.kafka.KafkaVersion;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.kafka.Worker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In exactly-once mode, Connect does not tell a task of a poll whose records were all dropped. */
class FilteringSourceIT {
  @Test
  void goesOnAfterMegabytesOfDroppedRecords(@TempDir Path folder) throws Exception {
    Files.write(folder.resolve("big.bin"), new byte[20_000_000]);
    try (Broker broker = Broker.start(KafkaVersion.V4_4);
        Worker worker =
            Worker.on(broker)
                .allow(folder)
                .property("exactly.once.source.support", "enabled")
                .start()) {
      Map<String, String> source =
          new HashMap<>(
              Map.of(
                  "connector.class", "io.blob2sql.source.BlobSourceConnector",
                  "value.converter", "org.apache.kafka.connect.converters.ByteArrayConverter",
                  "topic", "files",
                  "local.directory", folder.toString()));
      source.putAll(Pipeline.keepingOnly("blob2sql.sha256"));
      worker.api().put("source", source);

      worker
          .api()
          .awaitWhileHealthy(
              Duration.ofSeconds(40), () -> !worker.api().offsets("source").isEmpty(), "source");
      assertThat(worker.api().offsets("source").toString())
          .contains("big.bin")
          .doesNotContain("position");
    }
  }
}
