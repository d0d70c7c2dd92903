package io.blob2sql.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.core.read.Limit;
import io.blob2sql.testing.kafka.ConnectApi;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real worker shows of secrets and of files, with the plugin logging all that it can. */
class SafetyIT {
  /** Valid as a password, a key and a signature, and no part of anything else. */
  private static final String WRONG = "V3JvbmdTZWNyZXQw";

  private static final String PASSWORD = "Pass7word7Of7Loader";

  @TempDir Path folder;
  private final ConnectApi api = Cluster.WORKER.api();
  private final int logStart = Cluster.WORKER.log().length();
  private final TestDatabase database = PostgresServer.shared().newDatabase();
  private final List<String> shown = new ArrayList<>();
  @AutoClose private final Pipeline pipeline = new Pipeline(Cluster.WORKER, database);

  @Test
  void noSecretIsShownWhileConnectorsWorkOrWhenTheyFail() throws IOException {
    AzuriteServer azurite = AzuriteServer.shared();
    Files.writeString(folder.resolve("good.json"), "{\"a\": 1}");
    Files.writeString(folder.resolve("bad.json"), "{");
    BlobContainerClient container = azurite.newContainer();
    azurite.upload(container, folder);
    String sas =
        container.generateSas(
            new BlobServiceSasSignatureValues(
                OffsetDateTime.now(ZoneOffset.UTC).plusDays(1),
                BlobContainerSasPermission.parse("rl")));
    String signature = sas.replaceFirst(".*sig=([^&]*).*", "$1");
    database.execute("CREATE ROLE loader SUPERUSER LOGIN PASSWORD '" + PASSWORD + "'");
    pipeline.source.put("azure.storage.container.name", container.getBlobContainerName());
    pipeline.sink.putAll(
        Map.of(
            "connection.url",
            database.url() + "?password=" + PASSWORD,
            "connection.user",
            "loader",
            "connection.password",
            PASSWORD,
            "max.retries",
            "0"));
    validateMistakes(azurite);
    pipeline.source.put("azure.storage.endpoint", azurite.endpoint() + "?" + sas);

    pipeline.start().awaitFiles(2);
    database.execute("ALTER ROLE loader PASSWORD 'changed'");
    database.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'loader'");
    container.getBlobClient("late.json").uploadFromFile(folder.resolve("good.json").toString());
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> api.status(pipeline.sinkName()).toString().contains("Cannot use the database"));
    container.delete();
    await().atMost(Duration.ofMinutes(1)).until(() -> log().contains("Cannot list"));

    for (String connector : List.of(pipeline.sourceName(), pipeline.sinkName())) {
      shown.add(api.status(connector) + " " + api.offsets(connector));
    }
    for (String table :
        database.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
      shown.addAll(database.rows("SELECT * FROM " + table));
    }
    showHeaders();
    shown.add(log());
    assertThat(String.join("\n", shown))
        .contains("] DEBUG ", "blob2sql.store", "bad.json")
        .doesNotContain(
            WRONG, PASSWORD, azurite.accountKey(), signature, URLDecoder.decode(signature, UTF_8));
    // Connect itself gives a config back as it was posted.
    assertThat(api.request("GET", "/connectors/" + pipeline.sinkName() + "/config", "").toString())
        .contains(PASSWORD);
  }

  private void validateMistakes(AzuriteServer azurite) {
    String endpoint = "azure.storage.endpoint";
    String connection = "azure.storage.connection.string";
    String wrongKey = azurite.connectionString().replace(azurite.accountKey(), WRONG);
    validate(pipeline.source, "403", Map.of(connection, wrongKey));
    validate(pipeline.source, "not a connection string", Map.of(connection, "AccountKey=" + WRONG));
    validate(
        pipeline.source,
        "403",
        Map.of(
            endpoint,
            azurite.endpoint(),
            "azure.storage.sas.token",
            "sv=2024-08-04&sp=rl&sig=" + WRONG));
    validate(
        pipeline.source,
        "Base64",
        Map.of(endpoint, azurite.endpoint(), "azure.storage.account.key", WRONG + "!"));
    validate(
        pipeline.source,
        "BLOB2SQL_ALLOWED_ENTRA_HOSTS",
        Map.of(
            endpoint,
            azurite.endpoint().replace("http:", "https:"),
            "azure.storage.auth",
            "client-secret",
            "azure.client.secret",
            WRONG));

    String url = "connection.url";
    String server = URI.create(database.url().substring("jdbc:".length())).getAuthority();
    validate(pipeline.sink, "refused", Map.of(url, database.url() + "?password=" + WRONG));
    validate(
        pipeline.sink,
        "not a URL",
        Map.of(url, "jdbc:postgresql://loader:" + WRONG + "@" + server + "/a"));
    validate(
        pipeline.sink,
        "BLOB2SQL_ALLOWED_PATHS",
        Map.of(url, database.url() + "?sslkey=/not/allowed&sslpassword=" + WRONG));
    validate(
        pipeline.sink,
        "BLOB2SQL_ALLOWED_PATHS",
        Map.of(url, "jdbc:mysql://" + server + "/a?keyStore=/not/allowed&password=" + WRONG));
    validate(
        pipeline.sink,
        "BLOB2SQL_ALLOWED_ENTRA_HOSTS",
        Map.of(
            url,
            "jdbc:sqlserver://"
                + server
                + ";authentication=ActiveDirectoryServicePrincipal;password="
                + WRONG));
    validate(
        pipeline.sink,
        "403",
        Map.of(
            "xml.schema",
            "blob:schemas/",
            connection,
            wrongKey,
            "azure.storage.container.name",
            "schemas"));
  }

  private void validate(Map<String, String> base, String error, Map<String, String> mistake) {
    Map<String, String> config = new HashMap<>(base);
    config.putAll(mistake);
    config.put("name", "checked");
    String path = "/connector-plugins/" + config.get("connector.class") + "/config/validate";
    JsonNode answer = api.request("PUT", path, new ObjectMapper().valueToTree(config).toString());
    assertThat(answer.findValues("errors").toString()).contains(error);
    shown.add(answer.toString());
  }

  private void showHeaders() {
    try (KafkaConsumer<String, String> consumer = Cluster.read(pipeline.topic())) {
      consumer
          .poll(Duration.ofSeconds(30))
          .forEach(record ->
              record
                  .headers()
                  .forEach(header -> shown.add(header.key() + new String(header.value(), UTF_8))));
    }
  }

  @Test
  void filesForgeNoLogLineAndThoseAtAndPastALimitLeaveTheWorkerRunning() throws IOException {
    String longest = "Ж" + "x".repeat(Limit.VALUE.most - 1);
    String forged = "\\nFORGED\\u001b[2J" + "x".repeat(700) + "END";
    Files.writeString(folder.resolve("longest.xml"), "<r><v>" + longest + "</v></r>");
    Files.writeString(folder.resolve("deep.xml"), "<r>".repeat(1_001));
    Files.writeString(folder.resolve("a\nFORGED\u001b[2J.json"), "{\"n\": \"" + forged + "\"}");
    Files.writeString(folder.resolve("constraint.json"), "{\"n\": -1, \"v\": \"" + forged + "\"}");
    Files.writeString(folder.resolve("key.json"), "{\"" + forged + "\": tru}");
    Files.writeString(folder.resolve("name.xml"), "<r></" + "x".repeat(700) + "END>");
    Files.writeString(folder.resolve("b\rFORGED.zip"), "PK\3\4");
    database.execute("CREATE TABLE t (v text, n int CHECK (n > 0))");
    pipeline
        .fromFolder(folder)
        .sink
        .putAll(
            Map.of(
                "raw.table",
                "copy",
                "mapping",
                "tables: {t: {rows: /, columns: {v: //v, n: {path: n, type: int}}}}"));

    pipeline.start().awaitFiles(7);

    assertThat(database.count("SELECT length(v) FROM t")).isEqualTo(Limit.VALUE.most);
    assertThat(database.count("SELECT COUNT(*) FROM copy")).isEqualTo(1);
    pipeline.awaitThat(() -> log().split("Rejected ", -1).length > 6);
    assertThat(log())
        .contains(Limit.DEPTH.toString(), "a\\u000AFORGED")
        .doesNotContain("\u001b", "\nFORGED", "\rFORGED", "xEND");
    assertThat(database.rows("SELECT error FROM blob2sql_files"))
        .noneMatch(error -> error.contains("xEND"));
  }

  private String log() {
    return Cluster.WORKER.log().substring(logStart);
  }
}
