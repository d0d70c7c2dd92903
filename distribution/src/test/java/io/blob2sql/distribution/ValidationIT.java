package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a UI gets from a real worker's REST interface for a config with mistakes. */
class ValidationIT {
  private static final String WRONG_KEY = "d3Jvbmcta2V5";
  private static final AzuriteServer AZURITE = AzuriteServer.shared();
  private static final BlobContainerClient CONTAINER = AZURITE.newContainer();
  private static final TestDatabase DATABASE = PostgresServer.shared().newDatabase();

  @AutoClose private final Pipeline pipeline = new Pipeline(Cluster.WORKER, DATABASE);

  @BeforeEach
  void configure() {
    pipeline.source.putAll(
        Map.of(
            "azure.storage.endpoint", AZURITE.endpoint(),
            "azure.storage.account.key", AZURITE.accountKey(),
            "azure.storage.container.name", CONTAINER.getBlobContainerName(),
            "split.path", "/a"));
    pipeline.sink.putAll(
        Map.of(
            "transforms", "x",
            "transforms.x.type", "io.blob2sql.transforms.Explode$Value",
            "transforms.x.rows", "/a"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          source | azure.storage.container.name | absent                 | Check azure.storage.container.name
          source | azure.storage.account.key    | d3Jvbmcta2V5           | Check that the login is right
          source | azure.storage.account.key    | ${vault:store:key}     | config.providers has "vault"
          source | azure.storage.auth           | entra                  | managed-identity
          source | file.pattern                 | {a/*.xml               | without its
          source | value.converter              | StringConverter        | Use org.apache.kafka.connect.converters.ByteArrayConverter
          source | file.encoding                | klingon                | Use a name such as UTF-8
          source | xml.schema                   | /etc/a.xsd             | Add its folder to BLOB2SQL_ALLOWED_PATHS
          source | topic                        | ${vault:topic}         | placeholder
          sink   | connection.password          | d3Jvbmcta2V5           | Check both
          sink   | connection.password          | ''                     | Check both
          sink   | connection.password          | ${vault:database:key}  | config.providers has "vault"
          sink   | connection.user              | ${vault:database:user} | placeholder
          sink   | connection.url               | ${vault:database:url}  | placeholder
          sink   | connection.url               | jdbc:h2:/etc/database  | Add its folder to BLOB2SQL_ALLOWED_PATHS
          sink   | mapping                      | tables: {t: {row: /}}  | Line 1 .*Did you mean rows\\?
          sink   | mapping                      | /etc/mapping.yaml      | Add its folder to BLOB2SQL_ALLOWED_PATHS
          sink   | file.encoding                | klingon                | Use a name such as UTF-8
          sink   | max.retries                  | many                   | Not a number
          sink   | delete.enabled               | true                   | not supported
          sink   | transforms.x.columns         | {a: {pth: b}}          | Line 1 of columns.*Did you mean path\\?
          sink   | transforms.x.file.encoding   | klingon                | Use a name such as UTF-8
          sink   | transforms.x.xml.schema      | /etc/a.xsd             | Add its folder to BLOB2SQL_ALLOWED_PATHS
          """)
  void aMistakeIsPinnedOnItsSetting(String connector, String setting, String value, String remedy) {
    Map<String, String> config = connector.equals("source") ? pipeline.source : pipeline.sink;
    config.put(setting, value);

    Map<String, List<String>> errors = validate(config);

    assertThat(errors).containsOnlyKeys(setting);
    assertThat(errors.get(setting)).singleElement().asString().containsPattern(remedy);
  }

  @Test
  void severalMistakesAreAllReported() {
    Map<String, String> source =
        Map.of(
            "azure.storage.container.name", "absent",
            "file.pattern", "{a",
            "topic", "a,b",
            "value.converter", "StringConverter",
            "post.process.path", "../up",
            "xml.schema", "/etc/a.xsd");
    Map<String, String> sink =
        Map.of(
            "connection.password", WRONG_KEY,
            "dialect.name", "mysql",
            "mapping", "tables: {t: {row: /}}",
            "file.encoding", "klingon",
            "xml.schema", "/etc/a.xsd",
            "max.retries", "many",
            "delete.enabled", "true",
            "timestamp.fields.list", "at");
    pipeline.source.putAll(source);
    pipeline.sink.putAll(sink);

    assertThat(validate(pipeline.source)).containsOnlyKeys(source.keySet());
    assertThat(validate(pipeline.sink)).containsOnlyKeys(sink.keySet());
  }

  @Test
  void aLocalFolderMustBeAllowed() {
    pipeline.source.keySet().removeIf(name -> name.startsWith("azure."));

    assertThat(validate(pipeline.fromFolder(Path.of("/etc")).source))
        .containsOnlyKeys("local.directory");
  }

  @Test
  void aRefusedConnectionIsPinnedOnTheAddress() throws IOException {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "//127.0.0.1:" + notListening.getLocalPort() + "/a";
      pipeline.source.put("azure.storage.endpoint", "http:" + address);
      pipeline.sink.put("connection.url", "jdbc:postgresql:" + address);

      assertThat(validate(pipeline.source).toString())
          .matches("\\{azure.storage.endpoint=.*cannot be reached.*Check the address.*");
      assertThat(validate(pipeline.sink)).containsOnlyKeys("connection.url");
    }
  }

  /** Each client's own timeout is 15 seconds or more, and has other words. */
  @Test
  void aServerThatNeverAnswersIsGivenFiveSeconds() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      Map<String, String> sink = new HashMap<>(pipeline.sink);
      pipeline.source.put("azure.storage.endpoint", "http://" + address + "/devstoreaccount1");
      pipeline.source.put("xml.schema", "blob:schemas");
      pipeline.source.forEach((name, value) -> {
        if (name.matches("azure\\..*|xml\\.schema")) {
          sink.put(name, value);
        }
      });
      List<Future<Map<String, List<String>>>> sinks = new ArrayList<>();
      for (String url : List.of("postgresql://%s/a", "mysql://%s/a", "sqlserver://%s")) {
        Map<String, String> config = new HashMap<>(sink);
        config.put("connection.url", "jdbc:" + url.formatted(address));
        sinks.add(
            CompletableFuture.supplyAsync(() -> validate(config), r -> new Thread(r).start()));
      }

      assertThatTimedOut(validate(pipeline.source), "azure.storage.endpoint");
      assertThat(sinks)
          .allSatisfy(errors -> assertThatTimedOut(errors.get(), "connection.url", "xml.schema"));
    }
  }

  @Test
  void aConfigProviderGivesSecretsAndIsAskedAgainAtARestart(@TempDir Path folder)
      throws IOException {
    int logged = Cluster.WORKER.log().length();
    Path secrets = folder.resolve("secrets.properties");
    Files.writeString(
        secrets,
        "key=%s\npassword=%s\npattern=a.xml\n"
            .formatted(AZURITE.accountKey(), DATABASE.password()));
    pipeline.source.put("azure.storage.account.key", "${file:" + secrets + ":key}");
    pipeline.sink.put("connection.password", "${file:" + secrets + ":pasword}");
    assertThat(validate(pipeline.sink).get("connection.password").get(0)).contains("placeholder");
    pipeline.sink.put("connection.password", "${file:" + secrets + ":password}");
    pipeline.source.put("file.pattern", "${file:" + secrets + ":pattern}");
    for (String name : List.of("a.xml", "b.xml")) {
      CONTAINER.getBlobClient(name).upload(BinaryData.fromString("<a><b>1</b></a>"));
    }

    assertThat(validate(pipeline.source)).isEmpty();
    assertThat(validate(pipeline.sink)).isEmpty();
    pipeline.start().awaitCount("SELECT COUNT(*) FROM " + pipeline.topic(), 1);
    assertThat(DATABASE.rows("SELECT path FROM blob2sql_files")).containsExactly("a.xml");
    Files.writeString(secrets, "pattern=b.xml", StandardOpenOption.APPEND);
    Cluster.WORKER
        .api()
        .request("POST", "/connectors/" + pipeline.sourceName() + "/tasks/0/restart", "");
    pipeline.awaitFiles(2);

    for (String connector : List.of(pipeline.sourceName(), pipeline.sinkName())) {
      assertThatHasNoSecret(
          Cluster.WORKER
              .api()
              .request("GET", "/connectors/" + connector + "/tasks", "")
              .toString());
    }
    assertThatHasNoSecret(Cluster.WORKER.log().substring(logged));
  }

  @Test
  void theLogHasTheCauseThatKafkaHidesForAProvidersValue(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("wrong"), "container=misspelt\npassword=" + WRONG_KEY);
    pipeline.source.put("azure.storage.container.name", "${file:" + file + ":container}");
    pipeline.sink.put("connection.password", "${file:" + file + ":password}");
    int before = Cluster.WORKER.log().length();

    assertThat(validate(pipeline.source)).containsOnlyKeys("azure.storage.container.name");
    assertThat(validate(pipeline.sink)).containsOnlyKeys("connection.password");

    String log = Cluster.WORKER.log().substring(before);
    assertThat(log)
        .contains(
            "Validation failed: azure.storage.container.name",
            "Validation failed: connection.password or connection.user was refused");
    assertThatHasNoSecret(log);
  }

  private static void assertThatTimedOut(Map<String, List<String>> errors, String... settings) {
    assertThat(errors).containsOnlyKeys(settings);
    assertThat(errors.values()).allSatisfy(e -> assertThat(e.get(0)).contains("in 5 seconds"));
  }

  private static void assertThatHasNoSecret(String text) {
    assertThat(List.of(WRONG_KEY, AZURITE.accountKey(), DATABASE.password()))
        .noneMatch(text::contains);
  }

  private static Map<String, List<String>> validate(Map<String, String> config) {
    Map<String, String> named = new HashMap<>(config);
    named.put("name", "checked");
    Map<String, List<String>> errors = Cluster.WORKER.api().validate(named);
    assertThatHasNoSecret(errors.toString());
    return errors;
  }
}
