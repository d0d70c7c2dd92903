package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.testing.Checkout;
import io.blob2sql.testing.Command;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.MySqlServer;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.Programs;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks {@code docker-compose.yml}, and runs its own commands without their containers. */
class ComposeIT {
  @TempDir Path folder;
  private final Map<String, String> places = new LinkedHashMap<>();

  @ParameterizedTest
  @CsvSource({"postgres, 5432", "mysql, 3306", "sqlserver, 1433"})
  void aProfileAddsItsDatabaseAndItsSetup(String profile, int port) throws IOException {
    JsonNode services = services(profile);

    assertThat(services.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder(
            "kafka", "connect", "kafka-ui", "azurite", profile, "setup-" + profile);
    for (JsonNode service : services) {
      assertThat(service.path("image").asText()).matches(".*:(v?\\d+\\.\\d+.*|\\d{4}-CU\\d+.*)");
      assertThat(service.has("healthcheck")).isEqualTo(service.has("ports"));
      assertThat(service.path("ports"))
          .allMatch(published -> published.path("host_ip").asText().equals("127.0.0.1"));
      assertThat(service.path("volumes").findValuesAsText("source"))
          .allSatisfy(source -> assertThat(Path.of(source)).exists());
    }
    JsonNode plugin = services.at("/connect/volumes/0");
    assertThat(Path.of(plugin.path("source").asText())).isRegularFile();
    assertThat(plugin.at("/bind/create_host_path").asBoolean()).isFalse();
    JsonNode setup = services.path("setup-" + profile);
    assertThat(setup.path("depends_on").fieldNames()).toIterable().contains("connect", profile);
    assertThat(setup.at("/environment/DB_URL").asText()).contains("//" + profile + ":" + port);
  }

  @Test
  void theWorkerAndTheSetupStepLoadTheSamples() throws Exception {
    JsonNode services = services("*");
    String password = services.at("/connect/environment/BLOB2SQL_DB_PASSWORD").asText();
    TestDatabase postgres = PostgresServer.shared().newDatabase();
    postgres.execute("CREATE USER compose SUPERUSER PASSWORD '%s'".formatted(password));
    // As MySQL's image makes its user.
    TestDatabase mysql = MySqlServer.shared().localInfile(true).newDatabase();
    mysql.execute("CREATE USER compose IDENTIFIED BY '%s'".formatted(password));
    mysql.execute("GRANT ALL ON %s.* TO compose".formatted(mysql.scalar("SELECT DATABASE()")));

    try (StockKafka kafka = new StockKafka(Cluster.BROKER, folder)) {
      places.put("/opt/kafka", kafka.home.toString());
      places.put("kafka:19092", Cluster.BROKER.bootstrapServers());
      places.put("connect:8083", kafka.restAddress);
      places.put("http://azurite:10000/devstoreaccount1", AzuriteServer.shared().endpoint());
      places.put("jdbc:postgresql://postgres:5432/finance", postgres.url());
      places.put("jdbc:mysql://mysql:3306/finance", mysql.url());
      Process worker =
          natively(services.path("connect")).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      await()
          .atMost(Duration.ofMinutes(1))
          .failFast(() -> !worker.isAlive())
          .ignoreExceptionsInstanceOf(IOException.class)
          .untilAsserted(() ->
              URI.create("http://" + kafka.restAddress + "/health").toURL().openStream().close());

      for (String profile : List.of("postgres", "mysql", "postgres")) {
        ProcessBuilder setup = natively(services.path("setup-" + profile));
        setup.command().set(0, Programs.node().toString());
        setup.environment().put("DB_USER", "compose");
        Command.run(setup);
      }

      for (TestDatabase database : List.of(postgres, mysql)) {
        kafka.awaitSamples(database);
        assertThat(database.rows("SELECT status FROM blob2sql_files ORDER BY path"))
            .containsExactly("loaded", "loaded", "rejected");
        assertThat(database.scalar("SELECT SUM(amount) FROM entry")).isEqualTo("6831.85000");
      }
    }
  }

  /** The service's command and environment, with its mounts and hosts where the test has them. */
  private ProcessBuilder natively(JsonNode service) {
    service
        .path("volumes")
        .forEach(mount -> places.put(mount.path("target").asText(), mount.path("source").asText()));
    ProcessBuilder builder = new ProcessBuilder().directory(folder.toFile());
    service.path("command").forEach(word -> builder.command().add(placed(word)));
    builder.environment().keySet().retainAll(List.of("PATH"));
    service
        .path("environment")
        .properties()
        .forEach(
            variable -> builder.environment().put(variable.getKey(), placed(variable.getValue())));
    return builder;
  }

  private String placed(JsonNode value) {
    String text = value.asText();
    for (Map.Entry<String, String> place : places.entrySet()) {
      text = text.replace(place.getKey(), place.getValue());
    }
    return text;
  }

  private JsonNode services(String profile) throws IOException {
    Path json = folder.resolve("compose.json");
    List<String> command = new ArrayList<>(Programs.dockerCompose());
    command.addAll(List.of("--profile", profile, "config", "--format=json", "--output=" + json));
    ProcessBuilder builder = new ProcessBuilder(command).directory(Checkout.root().toFile());
    builder.environment().remove("BLOB2SQL_DB_PASSWORD");
    Command.run(builder);
    return new ObjectMapper().readTree(json.toFile()).path("services");
  }
}
