package io.blob2sql.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the sink does only under Connect: dead letters, outages and converters. */
class SinkOnWorkerIT {
  private static final String MAPPING =
      "tables: {payment: {rows: /, columns: {amount: {path: amount, type: int}}}}";

  @TempDir Path folder;
  private final TestDatabase database = PostgresServer.shared().newDatabase();
  @AutoClose private final Pipeline pipeline = new Pipeline(Cluster.WORKER, database);

  @BeforeEach
  void configure() {
    pipeline.fromFolder(folder).sink.put("mapping", MAPPING);
  }

  @Test
  void aRejectedFileGoesToTheDeadLetterTopic() throws IOException {
    Files.writeString(folder.resolve("bad.json"), "{\"amount\": \"ten\"}");
    Files.writeString(folder.resolve("good.json"), "{\"amount\": 1}");
    String topic = pipeline.topic() + "-dead";
    pipeline.sink.putAll(
        Map.of(
            "errors.tolerance", "all",
            "errors.deadletterqueue.topic.name", topic,
            "errors.deadletterqueue.topic.replication.factor", "1",
            "errors.deadletterqueue.context.headers.enable", "true"));

    pipeline.start().awaitFiles(2);

    try (KafkaConsumer<String, String> dead = Cluster.read(topic)) {
      ConsumerRecord<String, String> letter = dead.poll(Duration.ofSeconds(30)).iterator().next();
      assertThat(letter.key()).isEqualTo("bad.json");
      assertThat(
              new String(
                  letter.headers().lastHeader("__connect.errors.exception.message").value(), UTF_8))
          .contains("payment.amount", "ten");
    }
  }

  @Test
  void anOutageIsWaitedOutAndRejectsNothing() throws IOException {
    Files.writeString(folder.resolve("a.json"), "{\"amount\": 1}");
    pipeline.start().awaitFiles(1);

    PostgresServer.shared().stop();
    try {
      int before = Cluster.WORKER.log().length();
      // More than the task may hold, so that it must pause.
      for (int i = 0; i < 120; i++) {
        Files.writeString(
            folder.resolve(i + ".json"),
            "{\"amount\": 1, \"pad\": \"" + i + " ".repeat(400_000) + "\"}");
      }
      pipeline.awaitThat(() ->
          Cluster.WORKER.log().substring(before).split("Cannot use the database", -1).length > 4);
    } finally {
      PostgresServer.shared().start();
    }

    pipeline.awaitFiles(121);
    assertThat(database.count("SELECT SUM(amount) FROM payment")).isEqualTo(121);
  }

  @Test
  void jsonConverterCarriesChunksIntact() throws IOException {
    Files.writeString(folder.resolve("a.json"), "{\"amount\": 1, \"é\": 2}\n".repeat(60_000));
    for (Map<String, String> config : List.of(pipeline.source, pipeline.sink)) {
      config.putAll(
          Map.of(
              "value.converter",
              "org.apache.kafka.connect.json.JsonConverter",
              "value.converter.schemas.enable",
              "false"));
    }

    pipeline.start().awaitFiles(1);

    assertThat(database.count("SELECT COUNT(*) FROM payment")).isEqualTo(60_000);
  }
}
