package io.blob2sql.sink;

import static io.blob2sql.sink.PresetsContract.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.core.mapping.Presets;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.workloads.Shared;
import io.blob2sql.testing.workloads.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the presets make of files. {@link PresetsContract} has what depends on the database. */
class PresetsTest extends SinkFixture {
  PresetsTest() {
    super(Engine.H2);
  }

  static List<String> presets() {
    return Presets.names();
  }

  private BigDecimal figure(String expression, String table, String path) {
    return new BigDecimal(
        database.scalar(
            "SELECT COALESCE(%s, 0) FROM %s WHERE _file_id = (SELECT id FROM blob2sql_files WHERE path = '%s')"
                .formatted(expression, table, path)));
  }

  @ParameterizedTest
  @CsvSource({
    "camt053, camt.053, entry",
    "camt054, camt.054, entry",
    "pain001, pain.001, payment",
    "ubl, ubl, invoice_line",
    "cii, cii, invoice_line"
  })
  void givesTheCountsAndSumsOfTheCorpus(String kind, String preset, String table)
      throws IOException {
    Path corpus = Shared.path("corpus");
    List<Map.Entry<String, JsonNode>> files =
        new ObjectMapper()
                .readTree(corpus.resolve("expected.json").toFile())
                .required("files")
                .properties()
                .stream()
                .filter(file -> file.getKey().startsWith(kind + "/"))
                .toList();
    assertThat(files).isNotEmpty();
    settings.put("mapping", "preset:" + preset);
    for (Map.Entry<String, JsonNode> file : files) {
      String path = file.getKey();
      load(records.chunks(path, 1, Files.readAllBytes(corpus.resolve(path)), Integer.MAX_VALUE));
      assertThat(error(path)).as(path).isNull();
      Map<String, BigDecimal> found = new HashMap<>();
      found.put("count", figure("COUNT(*)", table, path));
      found.put("sum", figure("SUM(amount)", table, path));
      if (table.equals("entry")) {
        found.put("signed_sum", figure("SUM(signed_amount)", table, path));
        found.put("transaction_details", figure("COUNT(*)", "entry_transaction", path));
      }
      JsonNode facts = file.getValue().required("facts");
      found.forEach((fact, value) ->
          assertThat(value)
              .as(path + " " + fact)
              .isEqualByComparingTo(facts.required(fact).asText()));
    }
  }

  @Test
  void loadsTheStatementsWorkloadWithEveryBalanceRight() throws IOException {
    Workload workload = Workload.generate("statements", 7, 0.01, folder);
    settings.put("mapping", "preset:camt.053");
    List<SinkRecord> batch = new ArrayList<>();
    try (Stream<Path> files = Files.walk(workload.files())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        batch.add(records.file(file.getFileName().toString(), Files.readString(file)));
      }
    }
    load(batch);

    JsonNode tables =
        new ObjectMapper()
            .readTree(workload.files().resolveSibling("expected.json").toFile())
            .required("tables");
    Map.of("entry", "/entry", "entry_transaction", "/transaction")
        .forEach((table, name) -> {
          assertThat(database.count("SELECT COUNT(*) FROM " + table))
              .isEqualTo(tables.requiredAt(name + "/rows").asLong());
          assertThat(new BigDecimal(database.scalar("SELECT SUM(amount) FROM " + table)))
              .isEqualByComparingTo(tables.requiredAt(name + "/sums/amount").asText());
        });
    assertThat(rows("SELECT checks FROM blob2sql_files WHERE NOT flagged"))
        .hasSize(workload.fileCount())
        .allMatch(checks -> checks.contains("\"closing_balance\",\"outcome\":\"ok\""));
  }

  @ParameterizedTest
  @MethodSource("presets")
  void flagsAWrongAmountAndRejectsAnotherKindOfFile(String preset) throws IOException {
    settings.put("mapping", "preset:" + preset);
    List<SinkRecord> batch = new ArrayList<>();
    for (String other : Presets.names()) {
      batch.add(records.file(other, sample(other).replaceFirst(">12.50<", ">12.51<")));
    }
    load(batch);
    assertThat(rows("SELECT path, flagged FROM blob2sql_files WHERE status <> 'rejected'"))
        .singleElement()
        .asString()
        .isEqualToIgnoringCase(preset + "|true");
  }

  @ParameterizedTest
  @CsvSource({
    "camt.053,, duplicate",
    "pain.008,, duplicate",
    "camt.053, load, loaded",
    "ubl,, loaded"
  })
  void bankPresetsSkipTheSameBytesUnlessToldOtherwise(String preset, String choice, String status)
      throws IOException {
    settings.put("mapping", " Preset:" + preset.toUpperCase(Locale.ROOT));
    if (choice != null) {
      settings.put("on.duplicate.content", choice);
    }
    load(records.file("a", sample(preset)), records.file("b", sample(preset)));
    assertThat(ledger()).containsExactly("a|v1|loaded", "b|v1|" + status);
  }

  @Test
  void listsThePresetsForAnUnknownName() {
    settings.put("mapping", "preset:camt53");
    assertThatThrownBy(this::loader)
        .hasMessageContainingAll("mapping", "camt53", "camt.053, camt.054");
  }
}
