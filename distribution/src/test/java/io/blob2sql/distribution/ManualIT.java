package io.blob2sql.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.azure.storage.blob.BlobContainerClient;
import io.blob2sql.core.Version;
import io.blob2sql.distribution.Manual.Block;
import io.blob2sql.distribution.Manual.Page;
import io.blob2sql.testing.kafka.Broker;
import io.blob2sql.testing.kafka.KafkaVersion;
import io.blob2sql.testing.kafka.PluginArchive;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Follows the README from the two archives in an empty folder, and then every other page. */
class ManualIT {
  private static final Page README = Manual.page("README.md");
  private static final Map<String, String> NEVER_RUN =
      Map.of(
          "\\./(test|mvnw)|export BLOB2SQL_TEST_", "It is the build that runs this test.",
          "(JAVA_OPTS='[^']*' )?benchmarks/|java .*benchmarks",
              "Benchmarks take minutes, and are no test.",
          "distribution/faults", "It runs many faults. FaultsIT runs a short round of them.",
          "docker ", "It needs a Docker engine. ComposeIT runs the containers' commands.");

  @TempDir Path folder;
  @AutoClose private Broker broker;
  @AutoClose private StockKafka kafka;
  private final AzuriteServer azurite = AzuriteServer.shared();
  private final BlobContainerClient container = azurite.newContainer();
  private final TestDatabase database = PostgresServer.shared().newDatabase();
  private final List<Block> followed = new ArrayList<>();
  private Terminal terminal;
  private String printed = "";

  @Test
  void theReadmeGivesRowsOnAStandaloneWorker() throws Exception {
    followTheReadme(KafkaVersion.V3_9, "connect-standalone.sh");
  }

  @TestFactory
  Stream<DynamicTest> theReadmeGivesRowsOnADistributedWorkerAndTheOtherCommandsRun()
      throws Exception {
    followTheReadme(KafkaVersion.V4_4, "connect-distributed.sh");
    followed.add(README.blockWith("connect-standalone.sh"));
    terminal.run("cp -r config/samples statements");
    Path commandLine = terminal.folder.resolve(ArchiveIT.CLI_TOP + "blob2sql");
    Files.createSymbolicLink(terminal.folder.resolve("blob2sql"), commandLine);

    return Manual.blocks()
        .filter(block -> block.is("sh") || block.is("sql") || !block.name().isEmpty())
        .filter(block -> !followed.contains(block))
        .map(block -> dynamicTest(block.place(), () -> follow(block)));
  }

  private void followTheReadme(KafkaVersion version, String script) throws Exception {
    broker = Broker.start(version);
    kafka = new StockKafka(broker, folder);
    openTerminal();

    type("unzip -q blob2sql-0");
    azurite.upload(container, terminal.folder.resolve("config/samples"));
    type(script);
    kafka.awaitSamples(database);

    assertThat(database.rows("SELECT COUNT(*), SUM(amount) FROM entry"))
        .containsExactly("4|6831.85000");
    assertThat(type("blob2sql-cli-"))
        .containsPattern("statements +2 +0 +1 ")
        .containsPattern("rejected +2026-03-04.xml\\R.*1\\.250,00");
    assertThat(terminal.run("curl localhost:8083/connector-plugins"))
        .contains(
            "BlobSourceConnector\",\"type\":\"source\",\"version\":\"" + Version.CURRENT,
            "SqlSinkConnector\",\"type\":\"sink\",\"version\":\"" + Version.CURRENT);
    assertThat(kafka.log())
        .doesNotContain(azurite.accountKey(), database.password())
        .doesNotContainPattern("] (WARN|ERROR) (com\\.azure|reactor)")
        .doesNotContain("missing ServiceLoader manifests");
  }

  private void openTerminal() throws IOException {
    terminal = new Terminal(folder);
    for (Path archive : List.of(PluginArchive.find(), ArchiveIT.CLI)) {
      Files.copy(archive, terminal.folder.resolve(archive.getFileName()));
    }
    terminal.fillVariable("KAFKA_HOME", kafka.home);
    terminal.fillVariable("AZURE_STORAGE_CONNECTION_STRING", azurite.connectionString());
    terminal.fillVariable("AZURE_STORAGE_CONTAINER", container.getBlobContainerName());
    terminal.fillVariable("AZURE_STORAGE_KEY", azurite.accountKey());
    terminal.fillVariable("BLOB2SQL_DB_URL", database.url());
    terminal.fillVariable("BLOB2SQL_DB_USER", database.user());
    terminal.fillVariable("BLOB2SQL_DB_PASSWORD", database.password());
    terminal.fillPlace("(http://)?localhost:8083", kafka.restAddress);
    terminal.fillPlace("jdbc:postgresql://localhost(:5432)?/finance", database.url());
    terminal.fillPlace(
        "jdbc:postgresql://localhost/trial", PostgresServer.shared().newDatabase().url());
    terminal.fillPlace(
        "https://ACCOUNT.blob.core.windows.net/CONTAINER", container.getBlobContainerUrl());
  }

  private String type(String words) throws Exception {
    Block block = README.blockWith(words);
    followed.add(block);
    return terminal.run(block.text());
  }

  private void follow(Block block) throws Exception {
    if (block.notRun() != null) {
      abort(block + ": " + block.notRun());
    } else if (block.name().equals("output")) {
      assertThat(lines(printed)).containsSubsequence(lines(block.text()));
    } else if (!block.name().isEmpty()) {
      Files.writeString(terminal.folder.resolve(block.name()), block.text());
    } else if (block.is("sh")) {
      runWhatCanRun(block);
    } else if (block.text().startsWith("SELECT")) {
      database.execute(block.text());
    } else {
      abort(block + ": Only queries are run. A grant or a table belongs to the reader's server.");
    }
  }

  private void runWhatCanRun(Block block) throws Exception {
    List<String> commands = Terminal.commands(block.text());
    String script =
        commands.stream()
            .filter(c -> reasonsNotToRun(c).findAny().isEmpty())
            .collect(joining("\n"));
    if (script.isEmpty()) {
      abort(block + ": " + reasonsNotToRun(commands.get(0)).collect(joining()));
    }
    printed = terminal.run(script);
  }

  private static Stream<String> reasonsNotToRun(String command) {
    return NEVER_RUN.entrySet().stream()
        .filter(rule -> command.matches("(?s)(" + rule.getKey() + ").*"))
        .map(Map.Entry::getValue);
  }

  private static List<String> lines(String text) {
    return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }
}
