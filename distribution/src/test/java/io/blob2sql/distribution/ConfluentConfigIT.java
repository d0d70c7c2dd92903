package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** A config written for Confluent's JDBC sink, with only its {@code connector.class} changed. */
class ConfluentConfigIT {
  private static final String KEY = "{\"schema\": {\"type\": \"int32\"}, \"payload\": %d}";
  private static final String VALUE =
      """
      {"schema": {"type": "struct", "fields": [
        {"field": "owner", "type": "string", "optional": true},
        {"field": "balance", "type": "bytes", "name": "org.apache.kafka.connect.data.Decimal", "parameters": {"scale": "2"}},
        {"field": "changed", "type": "int64", "name": "org.apache.kafka.connect.data.Timestamp"},
        {"field": "internal", "type": "boolean"}]},
       "payload": {"owner": %s, "balance": %s, "changed": 1782907200250, "internal": true}}\
      """;

  @Test
  void upsertsJsonConverterRecordsIntoAnExistingTable() throws Exception {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.execute(
        "CREATE TABLE account (id int PRIMARY KEY, owner text, balance numeric(20,2), changed timestamp, note text DEFAULT 'new')");
    database.execute("INSERT INTO account VALUES (1, 'before', 0, NULL, 'kept')");
    try (Pipeline pipeline = new Pipeline(Cluster.WORKER, database);
        KafkaProducer<String, String> producer =
            new KafkaProducer<>(
                Map.of("bootstrap.servers", Cluster.BROKER.bootstrapServers()),
                new StringSerializer(),
                new StringSerializer())) {
      String topic = pipeline.topic();
      producer
          .send(new ProducerRecord<>(topic, KEY.formatted(2), VALUE.formatted("\"first\"", "1.00")))
          .get();
      producer
          .send(
              new ProducerRecord<>(
                  topic, KEY.formatted(1), VALUE.formatted("\"after\"", "9007199254740993.01")))
          .get();
      producer
          .send(new ProducerRecord<>(topic, KEY.formatted(2), VALUE.formatted("null", "2.50")))
          .get();
      for (String setting :
          List.of(
              "key.converter=org.apache.kafka.connect.json.JsonConverter",
              "value.converter=org.apache.kafka.connect.json.JsonConverter",
              "dialect.name=PostgreSqlDatabaseDialect",
              "table.name.format=public.account",
              "insert.mode=upsert",
              "pk.mode=record_key",
              "pk.fields=id",
              "fields.whitelist=owner,balance,changed",
              "db.timezone=Europe/Berlin",
              "auto.create=false",
              "auto.evolve=false",
              "delete.enabled=false",
              "batch.size=3000",
              "max.retries=10",
              "retry.backoff.ms=3000",
              "quote.sql.identifiers=always")) {
        pipeline.sink.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
      }
      pipeline
          .startSink()
          .awaitCount("SELECT COALESCE(MAX(last_offset), 0) FROM blob2sql_offsets", 2);
    }

    assertThat(database.rows("SELECT * FROM account ORDER BY id"))
        .containsExactly(
            "1|after|9007199254740993.01|2026-07-01 14:00:00.25|kept",
            "2|null|2.50|2026-07-01 14:00:00.25|new");
  }
}
