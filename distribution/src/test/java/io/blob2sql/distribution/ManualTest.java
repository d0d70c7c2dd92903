package io.blob2sql.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.read.ConnectValues;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.split.Splitter;
import io.blob2sql.distribution.Manual.Block;
import io.blob2sql.distribution.Manual.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's links, mappings and worked examples. {@link ManualIT} runs its commands. */
class ManualTest {
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");
  private static final Pattern MAPPING_WORDS =
      Pattern.compile("\\b(tables|rows|columns|declared|raw):|\\{(path|file):");
  private static final Pattern TABLE_IN_PROSE = Pattern.compile("`([\\w.]+: \\{files: [^`]+)`");

  @ParameterizedTest
  @MethodSource("io.blob2sql.distribution.Manual#pages")
  void linksResolve(Page page) {
    assertThat(page.links())
        .allSatisfy(link -> {
          Path target =
              link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
          assertThat(target).exists();
          if (!link.group(2).isEmpty()) {
            assertThat(anchors(Manual.page(target.toString()))).contains(link.group(2));
          }
        });
  }

  /** As GitHub makes them. */
  private static Stream<String> anchors(Page page) {
    return HEADING
        .matcher(page.prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("[^\\w -]", "").replace(' ', '-'));
  }

  static Stream<Block> mappings() throws IOException {
    return Manual.blocks()
        .filter(block -> block.is("yaml") && MAPPING_WORDS.matcher(block.text()).find());
  }

  @ParameterizedTest
  @MethodSource
  void mappings(Block block) {
    boolean oneColumn = block.text().lines().count() == 1 && !block.text().startsWith("tables");
    Mapping mapping =
        Mapping.parse(
            oneColumn
                ? "tables: {t: {rows: /, columns: {%s}}}".formatted(block.text().strip())
                : block.text());

    assertThat(mapping.tables().size() + mapping.copies().size()).isPositive();
  }

  @Test
  void tablesInProseAreMappingsToo() throws IOException {
    assertThat(Manual.pages().stream().flatMap(p -> TABLE_IN_PROSE.matcher(p.prose()).results()))
        .isNotEmpty()
        .allSatisfy(table -> Mapping.parse("tables: {" + table.group(1) + "}"));
  }

  @Test
  void splittingGivesTheRecordsShown() throws Exception {
    Page page = Manual.page("docs/splitting.md");
    List<Block> xml = page.blocks().stream().filter(block -> block.is("xml")).toList();
    String path = page.prose().replaceFirst("(?s).*?Splitting this at `(.+?)`.*", "$1");
    List<String> records = new ArrayList<>();

    new Splitter(Splitter.parsePath(path), ReadingSettings.read(Map.of()))
        .split(
            Document.of(xml.get(0).text().getBytes(UTF_8)),
            part -> records.add(new String(part.value(), UTF_8)));

    assertThat(records)
        .map(record -> record.replaceFirst("<\\?xml.*?>", "").strip())
        .isEqualTo(xml.get(1).text().lines().toList());
  }

  @Test
  void parseXmlGivesTheStructShown() throws Exception {
    Page page = Manual.page("docs/transforms.md");
    List<String> example = page.blockWith("{\"Stmt\"").text().lines().toList();

    SinkRecord parsed =
        ManualConfigsTest.transform(ManualConfigsTest.settings(page.blockWith("ParseXml$")), "xml")
            .apply(new SinkRecord("t", 0, null, null, null, example.get(0), 0));

    ObjectMapper json = new ObjectMapper();
    assertThat(json.readTree(ConnectValues.json(parsed.valueSchema(), parsed.value())))
        .isEqualTo(json.readTree(example.get(1)));
  }
}
