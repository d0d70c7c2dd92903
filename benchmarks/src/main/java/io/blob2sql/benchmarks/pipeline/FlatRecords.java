package io.blob2sql.benchmarks.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.Checkout;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * A million ten-column JSON records from two partitions, through this sink and through Debezium's.
 */
final class FlatRecords {
  static final Path DEBEZIUM = Checkout.root().resolve("distribution/target/debezium");

  private static final String TOPIC = "flat";
  private static final int WARM_UPS = 3;
  private static final long COUNT = 1_000_000;
  private static final long SUM = COUNT * (COUNT + 1) / 2;
  private static final Pattern NOT_VALUES = Pattern.compile("\"?[{,]\"\\w+\":\"?|}");
  private static final String FIELDS =
      "id:int64 account:string name:string city:string note:string currency:string cents:int64 quantity:int32 rate:double booked:boolean";

  private final Bench bench;
  private final Path rows;

  FlatRecords(Bench bench) throws Exception {
    this.bench = bench;
    Map<String, Object> client = Map.of("bootstrap.servers", bench.broker.bootstrapServers());
    bench.createTopic(TOPIC, 2);
    rows = bench.folder.resolve("flat.tsv");
    try (Writer text = Files.newBufferedWriter(rows);
        KafkaProducer<String, String> producer =
            new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {

      for (long id = 1; id <= COUNT; id++) {
        String json =
            String.format(
                Locale.ROOT,
                """
                {"id":%d,"account":"DE%020d","name":"Customer %d","city":"Köln","note":"invoice %d","currency":"EUR",\
                "cents":%d,"quantity":%d,"rate":%d.25,"booked":%b}\
                """,
                id,
                id * 7919,
                id % 5_000,
                id,
                id,
                id % 100,
                id % 9,
                id % 3 == 0);
        text.write(asRow(json));
        ProducerRecord<String, String> record =
            new ProducerRecord<>(TOPIC, (int) (id % 2), null, json);
        if (id >= COUNT - 1) {
          record.headers().add("last", new byte[0]);
        }
        var _ = producer.send(record);
      }
    }
  }

  /** The record's values as COPY and LOAD DATA read them. */
  private static String asRow(String json) {
    return NOT_VALUES
        .splitAsStream(json)
        .skip(1)
        .collect(joining("\t", "", "\n"))
        .replace("true", "1")
        .replace("false", "0");
  }

  void time() throws Exception {
    time(Engine.POSTGRESQL);
    time(Engine.MYSQL);
  }

  private void time(Engine engine) throws Exception {
    TestDatabase database = engine.newDatabase(bench.folder);
    engine.create(
        database,
        TOPIC,
        "id bigint PRIMARY KEY, account $text, name $text, city $text, note $text, currency $text, cents bigint, quantity int, rate double precision, booked boolean");

    time("flat records into " + engine, database, SUM, Map.of("pipeline.name", TOPIC));
    timeBulkLoad(engine, database);
    if (engine == Engine.POSTGRESQL) {
      Map<String, String> dropping = new HashMap<>(Pipeline.keepingOnly("last"));
      dropping.put("pipeline.name", TOPIC);
      time(
          "limit: Connect converts them, and drops all but two", database, 2 * COUNT - 1, dropping);
    }
    time(
        "peer: Debezium's sink into " + engine,
        database,
        SUM,
        Map.of(
            "connector.class",
            "io.debezium.connector.jdbc.JdbcSinkConnector",
            "connection.username",
            database.user(),
            "connection.url",
            database.url() + (engine.isMySql() ? "?rewriteBatchedStatements=true" : ""),
            "batch.size",
            "5000",
            "dialect.postgres.unnest.insert.enabled",
            "" + !engine.isMySql()));
  }

  /** From the connector's creation to the last row. */
  private void time(String label, TestDatabase database, long sum, Map<String, String> settings)
      throws Exception {
    if (!Bench.wants(label)) {
      return;
    }
    String schema =
        Arrays.stream(FIELDS.split(" ", -1))
            .map(field -> field.replaceFirst("(.*):(.*)", "{\"field\":\"$1\",\"type\":\"$2\"}"))
            .collect(joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
    AtomicReference<Pipeline> running = new AtomicReference<>();
    bench.timer.time(
        label,
        WARM_UPS,
        () -> {
          Pipeline pipeline = new Pipeline(bench.worker, database);
          running.set(pipeline);
          pipeline.sink.putAll(settings);
          pipeline.sink.putAll(
              Map.of(
                  "topics", TOPIC,
                  "tasks.max", "2",
                  "consumer.override.max.poll.records", "5000",
                  "value.converter", "org.apache.kafka.connect.json.JsonConverter",
                  "value.converter.schema.content", schema));

          pipeline.startSink();
          try (Connection connection = database.connect()) {
            Load.awaitCount(
                connection,
                // Asked for a range, PostgreSQL would read the whole table each time.
                "SELECT COUNT(*) FROM flat WHERE id IN (%d, %d)".formatted(COUNT - 1, COUNT),
                2,
                () -> bench.worker.api().assertNotFailed(pipeline.sinkName()));
          }
        },
        () -> {
          requireNonNull(running.get()).close();
          checkAndClear(database, sum);
        });
  }

  private void timeBulkLoad(Engine engine, TestDatabase database) throws Exception {
    String label = "limit: bulk load on one connection into " + engine;
    if (!Bench.wants(label)) {
      return;
    }
    bench.timer.time(
        label,
        1,
        () -> {
          if (engine.isMySql()) {
            database.execute(
                "LOAD DATA LOCAL INFILE '%s' INTO TABLE flat CHARACTER SET utf8mb4"
                    .formatted(rows));
          } else {
            try (Connection connection = database.connect()) {
              Peers.copy(connection, "COPY flat FROM STDIN", rows);
            }
          }
        },
        () -> checkAndClear(database, SUM));
  }

  private static void checkAndClear(TestDatabase database, long sum) throws SQLException {
    assertThat(database.count("SELECT SUM(cents) FROM flat")).isEqualTo(sum);
    Load.clear(database, Set.of());
  }
}
