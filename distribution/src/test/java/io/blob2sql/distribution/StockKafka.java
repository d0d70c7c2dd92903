package io.blob2sql.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.blob2sql.testing.kafka.Broker;
import io.blob2sql.testing.servers.Ports;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.awaitility.core.ConditionTimeoutException;

/**
 * A stand-in for the folder of a Kafka release: its two worker configs, and scripts that start
 * Kafka's own classes. Only addresses differ, and offsets are flushed at the default of a minute.
 */
final class StockKafka implements AutoCloseable {
  private static final String DISTRIBUTED =
      """
      group.id=connect-cluster
      offset.storage.topic=connect-offsets
      offset.storage.replication.factor=1
      config.storage.topic=connect-configs
      config.storage.replication.factor=1
      status.storage.topic=connect-status
      status.storage.replication.factor=1
      """;
  private static final String LOGGING =
      """
      log4j.rootLogger=INFO, out
      log4j.appender.out=org.apache.log4j.ConsoleAppender
      log4j.appender.out.layout=org.apache.log4j.TTCCLayout
      """;

  final Path home;
  final String restAddress = Ports.LOOPBACK + ":" + Ports.free();

  StockKafka(Broker broker, Path folder) throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    home = folder.resolve("kafka");
    Files.createDirectories(home.resolve("bin"));
    Files.createDirectories(home.resolve("config"));
    Files.writeString(home.resolve("config/log4j.properties"), LOGGING);
    install(broker, "distributed", "ConnectDistributed", DISTRIBUTED);
    install(
        broker,
        "standalone",
        "ConnectStandalone",
        "offset.storage.file.filename=" + home.resolve("connect.offsets") + "\n");
  }

  private void install(Broker broker, String mode, String mainClass, String settings)
      throws IOException {
    Files.writeString(
        home.resolve("config/connect-" + mode + ".properties"),
        """
        bootstrap.servers=%s
        key.converter=org.apache.kafka.connect.json.JsonConverter
        value.converter=org.apache.kafka.connect.json.JsonConverter
        key.converter.schemas.enable=true
        value.converter.schemas.enable=true
        """
                .formatted(broker.bootstrapServers())
            + settings);
    Path script =
        Files.writeString(
            home.resolve("bin/connect-" + mode + ".sh"),
            """
            #!/bin/sh
            home=$(dirname "$0")/..
            echo $$ > "$home/pid"
            (cat "$1"; echo listeners=http://%s) > "$home/worker.properties"
            shift
            CLASSPATH='%s' exec '%s/bin/java' -Xmx512m -XX:TieredStopAtLevel=1 \\
              -Dlog4j.configuration="file:$home/config/log4j.properties" \\
              org.apache.kafka.connect.cli.%s "$home/worker.properties" "$@" > "$home/log" 2>&1
            """
                .formatted(
                    restAddress,
                    broker.version().classpath(),
                    System.getProperty("java.home"),
                    mainClass));
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
  }

  /** Waits until the three sample statements have an outcome. */
  void awaitSamples(TestDatabase database) throws IOException {
    try {
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreException(IllegalStateException.class)
          .until(() -> database.count("SELECT COUNT(*) FROM blob2sql_files") == 3);
    } catch (ConditionTimeoutException e) {
      String log = log();
      throw new AssertionError(log.substring(Math.max(0, log.length() - 8_000)), e);
    }
  }

  String log() throws IOException {
    return new String(Files.readAllBytes(home.resolve("log")), UTF_8);
  }

  /** Ends the worker that a script started, which is no child of this process. */
  @Override
  public void close() {
    Path pid = home.resolve("pid");
    try {
      if (Files.exists(pid)) {
        ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
            .ifPresent(ProcessHandle::destroyForcibly);
        Files.delete(pid);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
