package io.blob2sql.distribution;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.testing.Command;
import io.blob2sql.testing.kafka.Broker;
import io.blob2sql.testing.kafka.KafkaVersion;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.kafka.Worker;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in config/monitoring, against what real workers expose. */
class MonitoringIT {
  private static final Pattern METRIC = Pattern.compile("\\b(blob2sql|kafka_connect)_\\w+");
  private static final String MAPPING =
      """
      tables: {item: {rows: /items, columns: {n: .}}}
      checks: {items: {declared: /total, count: item, on_mismatch: flag}}\
      """;

  @TempDir Path folder;

  @Test
  void onKafka44() throws IOException {
    watch(Cluster.WORKER, Cluster.EXPORTER);
  }

  @Test
  void onKafka39() throws IOException {
    Exporter exporter = new Exporter();
    try (Broker broker = Broker.start(KafkaVersion.V3_9);
        Worker worker = Worker.on(broker).allow(folder).jvmOption(exporter.jvmOption()).start()) {
      watch(worker, exporter);
    }
  }

  private void watch(Worker worker, Exporter exporter) throws IOException {
    Path inbox = Files.createDirectory(folder.resolve("inbox"));
    Files.writeString(inbox.resolve("bad.json"), "{");
    Files.writeString(inbox.resolve("flagged.json"), "{\"total\": 3, \"items\": [1, 2]}");
    Files.writeString(inbox.resolve("good.json"), "{\"total\": 1, \"items\": [1]}");
    try (Pipeline pipeline = new Pipeline(worker, PostgresServer.shared().newDatabase())) {
      pipeline.fromFolder(inbox).source.put("stall.timeout.ms", "1000");
      pipeline.sink.put("mapping", MAPPING);
      pipeline.start().awaitFiles(3);
      pipeline.awaitThat(() -> logOf(worker, pipeline).contains("Sent good.json"));

      // The counters follow the commit by a moment.
      pipeline.awaitThat(() ->
          exporter.scrape(pipeline.sinkName()).getOrDefault("blob2sql_rows_total{task=\"0\"}", 0.0)
              >= 3);
      Map<String, Double> source = exporter.scrape(pipeline.sourceName());
      Map<String, Double> sink = exporter.scrape(pipeline.sinkName());
      assertThatFiguresAreRight(source, sink);
      assertThatNamesAgree(Stream.of(source, sink).flatMap(samples -> samples.keySet().stream()));
      assertThat(logOf(worker, pipeline))
          .contains("INFO Watching " + inbox, "now: 3.", "WARN Rejected bad.json. ")
          .contains(
              "WARN Loaded and flagged flagged.json. Check items fails",
              "INFO Loaded ",
              " from good.json");

      Files.move(inbox, folder.resolve("elsewhere"));
      await().until(() -> worker.api().status(pipeline.sourceName()).findValue("trace") != null);
      assertThat(worker.api().status(pipeline.sourceName()).findValue("trace").asText())
          .contains("stall.timeout.ms", "The folder is missing");
      assertThat(exporter.scrape(pipeline.sourceName()))
          .containsKey("kafka_connect_task_status{status=\"failed\",task=\"0\"}");

      Files.move(folder.resolve("elsewhere"), inbox);
      worker.api().request("POST", "/connectors/" + pipeline.sourceName() + "/tasks/0/restart", "");
      await()
          .until(() ->
              exporter
                  .scrape(pipeline.sourceName())
                  .containsKey("blob2sql_files_waiting{task=\"0\"}"));
      worker.api().stop(pipeline.sinkName());
      await()
          .until(() ->
              exporter.scrape(pipeline.sinkName()).keySet().stream()
                  .noneMatch(name -> name.contains("task=")));
    }
  }

  private static void assertThatFiguresAreRight(
      Map<String, Double> source, Map<String, Double> sink) {
    assertThat(source)
        .contains(
            entry("blob2sql_connector{kind=\"source\"}", 1.0),
            entry("kafka_connect_connector_status{status=\"running\"}", 1.0),
            entry("kafka_connect_task_status{status=\"running\",task=\"0\"}", 1.0),
            entry("blob2sql_files_found_total{task=\"0\"}", 3.0),
            entry("blob2sql_files_sent_total{task=\"0\"}", 3.0),
            entry("blob2sql_bytes_sent_total{task=\"0\"}", 56.0),
            entry("blob2sql_files_waiting{task=\"0\"}", 0.0));
    assertThat(sink)
        .contains(
            entry("blob2sql_files_loaded_total{task=\"0\"}", 2.0),
            entry("blob2sql_files_rejected_total{task=\"0\"}", 1.0),
            entry("blob2sql_files_flagged_total{task=\"0\"}", 1.0),
            entry("blob2sql_rows_total{task=\"0\"}", 3.0),
            entry("blob2sql_bytes_total{task=\"0\"}", 55.0),
            entry("blob2sql_check_declared{check=\"items\",task=\"0\"}", 3.0));
    // In milliseconds it would be far more.
    assertThat(sink.get("blob2sql_latency_seconds{task=\"0\"}")).isStrictlyBetween(0.0, 200.0);
  }

  private static void assertThatNamesAgree(Stream<String> samples) throws IOException {
    List<String> exposed = samples.map(sample -> sample.replaceFirst("\\{.*", "")).toList();
    for (String file : List.of("alerts.yaml", "dashboard.json")) {
      assertThat(METRIC.matcher(Files.readString(Exporter.FOLDER.resolve(file))).results())
          .map(MatchResult::group)
          .isNotEmpty()
          .isSubsetOf(exposed);
    }
    String table = manual().replaceFirst("(?s).*\\| Attribute \\|(.*?)\n\n.*", "$1");
    assertThat(Pattern.compile("`([a-z-]+)`").matcher(table).results())
        .map(name -> "blob2sql_" + name.group(1).replaceFirst("-ms$", "-seconds").replace('-', '_'))
        .hasSameElementsAs(
            exposed.stream().filter(name -> name.matches("blob2sql_(?!connector).*")).toList());
  }

  /** The lines of the plugin's own loggers, each as its level and its message. */
  private static String logOf(Worker worker, Pipeline pipeline) {
    return worker
        .log()
        .lines()
        .filter(
            line -> line.contains("[" + pipeline.topic() + "-") && line.contains("(io.blob2sql."))
        .map(line -> line.replaceAll("\\[[^]]*] ", ""))
        .collect(joining("\n"));
  }

  @Test
  void theAlertsPassTheirTestsAndAreInTheManual() throws IOException {
    promtool("check", "rules", "alerts.yaml");
    promtool("test", "rules", "alerts-test.yaml");

    String alerts = Files.readString(Exporter.FOLDER.resolve("alerts.yaml"));
    List<String> names =
        Pattern.compile("Blob2sql\\w+").matcher(alerts).results().map(MatchResult::group).toList();
    assertThat(manual()).contains(names);
    assertThat(Exporter.FOLDER.resolve("alerts-test.yaml")).content().contains(names);
  }

  @Test
  void theDashboardsQueriesParse() throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<Map<String, String>> rules = new ArrayList<>();
    for (String query :
        json.readTree(Exporter.FOLDER.resolve("dashboard.json").toFile())
            .findValuesAsText("expr")) {
      rules.add(
          Map.of("record", "query" + rules.size(), "expr", query.replaceAll("\\$__\\w+", "5m")));
    }
    Path file = folder.resolve("queries.json");
    json.writeValue(
        file.toFile(), Map.of("groups", List.of(Map.of("name", "all", "rules", rules))));

    assertThat(rules).isNotEmpty();
    promtool("check", "rules", file.toString());
  }

  private static void promtool(String command, String kind, String file) {
    Optional<Path> program = Programs.find("promtool", List.of());
    assumeTrue(program.isPresent(), "promtool is not on PATH. Debian's prometheus package has it.");
    Command.run(
        new ProcessBuilder(program.orElseThrow().toString(), command, kind, file)
            .directory(Exporter.FOLDER.toFile()));
  }

  private static String manual() {
    return Manual.page("docs/operations.md").text();
  }
}
