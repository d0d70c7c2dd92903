package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.kafka.ConnectApi;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RemadeTopicIT {
  private static final int RECORDS = 3;

  private final Map<String, Object> client =
      Map.of("bootstrap.servers", Cluster.BROKER.bootstrapServers());
  private final TestDatabase database = PostgresServer.shared().newDatabase();
  @AutoClose private final Admin admin = Admin.create(client);
  @AutoClose private final Pipeline pipeline = new Pipeline(Cluster.WORKER, database);

  /** Kafka then has nothing to deliver, and so the sink must ask. */
  @Test
  void aNewTopicThatEndsAtThePausedSinksOffsetIsLoaded() throws Exception {
    ConnectApi api = Cluster.WORKER.api();
    pipeline.sink.put("mapping", "tables: {t: {rows: /, columns: {n: {path: n, type: int}}}}");
    createTopicOf("{\"n\": 1}");
    pipeline.startSink();
    pipeline.awaitThat(
        () -> api.offsets(pipeline.sinkName()).at("/0/offset/kafka_offset").asInt() == RECORDS);

    api.pause(pipeline.sinkName());
    admin.deleteTopics(List.of(pipeline.topic())).all().get();
    createTopicOf("{\"n\": 10}");
    api.resume(pipeline.sinkName());

    pipeline.awaitCount("SELECT COUNT(*) FROM t", 2 * RECORDS);
    assertThat(database.count("SELECT SUM(n) FROM t")).isEqualTo(11 * RECORDS);
  }

  private void createTopicOf(String value) {
    try (KafkaProducer<String, String> producer =
        new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
      for (int i = 0; i < RECORDS; i++) {
        var _ = producer.send(new ProducerRecord<>(pipeline.topic(), value));
      }
    }
  }
}
