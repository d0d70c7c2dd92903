package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.distribution.Manual.Block;
import io.blob2sql.sink.SqlSinkConnector;
import io.blob2sql.sink.config.Validation;
import io.blob2sql.source.BlobSourceConnector;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Validates the settings in the manual and in {@code config}, without connecting to anything. */
class ManualConfigsTest {
  private static final Set<String> SOURCE = new BlobSourceConnector().config().names();
  private static final Set<String> SINK = new SqlSinkConnector().config().names();
  private static final Predicate<String> IS_KAFKAS =
      Pattern.compile(
              "name|connector\\.class|tasks\\.max|topics|(key|value|header)\\.converter.*"
                  + "|(transforms|predicates|errors|topic\\.creation|producer|consumer|admin"
                  + "|config\\.providers|plugin|exactly\\.once|offset\\.flush)\\b.*")
          .asMatchPredicate();
  private static final Map<String, String> SECRETS =
      Map.of(
          "connection.url", "jdbc:postgresql://127.0.0.1/finance",
          "azure.storage.connection.string", "UseDevelopmentStorage=true",
          "azure.storage.container.name", "files");

  @TempDir static Path etc;

  @BeforeAll
  static void allowTheFilesThatExamplesName() throws IOException {
    Files.writeString(
        Files.createDirectory(etc.resolve("schemas")).resolve("a.xsd"),
        "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='a'/></schema>");
    System.setProperty(AllowedPaths.PROPERTY, etc + "," + ConfigFiles.FOLDER);
  }

  @AfterAll
  static void forgetThem() {
    System.clearProperty(AllowedPaths.PROPERTY);
  }

  static Stream<Block> blocksAreValid() throws IOException {
    return Manual.blocks()
        .filter(b -> b.is("properties") || (b.is("json") && b.text().contains("connector.class")));
  }

  @ParameterizedTest
  @MethodSource
  void blocksAreValid(Block block) throws Exception {
    assumeTrue(block.notRun() == null, block.notRun());
    assertValid(settings(block));
  }

  /** Each name of a connector's file in either form, so that a missing twin is noticed. */
  static Stream<String> filesAreValidInBothForms() throws IOException {
    try (Stream<Path> files = Files.walk(ConfigFiles.FOLDER)) {
      return files
          .map(file -> ConfigFiles.FOLDER.relativize(file).toString())
          .filter(name -> name.matches(".*-(source|sink)\\.(json|properties)"))
          .map(name -> name.replaceFirst("\\.\\w+$", ""))
          .distinct()
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource
  void filesAreValidInBothForms(String name) throws Exception {
    assertValid(ConfigFiles.connector(name));
  }

  /** Settings that are no whole config are added to one of each connector that has them. */
  private static void assertValid(Map<String, String> given) throws Exception {
    given.replaceAll((key, value) ->
        value.matches("\\$\\{\\w+:.*")
            ? SECRETS.getOrDefault(key, "secret")
            : value
                .replace("/etc/blob2sql/schemas", etc + "/schemas")
                .replace("/etc/blob2sql", ConfigFiles.FOLDER.toString()));
    for (String alias : given.getOrDefault("transforms", "").split(", *", -1)) {
      if (given.getOrDefault("transforms." + alias + ".type", "").startsWith("io.blob2sql")) {
        transform(given, alias).close();
      }
    }
    List<String> own = given.keySet().stream().filter(IS_KAFKAS.negate()).toList();
    String type = given.getOrDefault("connector.class", "");
    if (type.equals(BlobSourceConnector.class.getName())) {
      assertThat(own).isSubsetOf(SOURCE);
      // Unlike validation, it makes no request.
      new BlobSourceConnector().start(given);
    } else if (type.equals(SqlSinkConnector.class.getName())) {
      assertThat(own).isSubsetOf(SINK);
      assertThat(Validation.offline(given).configValues())
          .flatMap(ConfigValue::errorMessages)
          .isEmpty();
    } else if (!type.isEmpty()) {
      assertThat(type).as("another project's connector").doesNotContain("blob2sql");
    } else if (!own.isEmpty()) {
      Map<String, String> whole =
          ConfigFiles.connector(SINK.containsAll(own) ? "sql-sink" : "blob-source");
      if (own.contains("azure.storage.endpoint")) {
        whole.remove("azure.storage.connection.string");
      }
      whole.putAll(given);
      assertValid(whole);
    }
  }

  static Map<String, String> settings(Block block) throws IOException {
    if (block.is("properties")) {
      return ConfigFiles.properties(new StringReader(block.text()));
    }
    JsonNode request = new ObjectMapper().readTree(block.text());
    Map<String, String> settings = new HashMap<>();
    (request.has("config") ? request.path("config") : request)
        .properties()
        .forEach(setting -> settings.put(setting.getKey(), setting.getValue().asText()));
    return settings;
  }

  @SuppressWarnings("unchecked") // Our transforms take any record.
  static Transformation<SinkRecord> transform(Map<String, String> config, String alias)
      throws ReflectiveOperationException {
    String prefix = "transforms." + alias + ".";
    Map<String, String> own = new HashMap<>();
    config.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .forEach(key -> own.put(key.substring(prefix.length()), config.get(key)));
    var transform =
        (Transformation<SinkRecord>)
            Class.forName(own.remove("type"))
                .asSubclass(Transformation.class)
                .getConstructor()
                .newInstance();
    own.keySet().removeAll(Set.of("predicate", "negate"));
    assertThat(own.keySet()).isSubsetOf(transform.config().names());
    transform.configure(own);
    return transform;
  }
}
