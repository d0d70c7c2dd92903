package io.blob2sql.core.split;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitterTest {
  private final Splits plain = new Splits(Map.of());

  @Test
  void givesEachMatchItsContextFromBeforeAndAfter() throws Exception {
    String xml = "<r k='1'><h>H</h><s><n>1</n><id>A</id><n>2</n></s><s><id>B</id></s><t>T</t></r>";

    assertThat(texts(plain.split("/r/s/n", xml)))
        .containsExactly(
            "<r k=\"1\"><h>H</h><s><n>1</n><id>A</id></s><t>T</t></r>",
            "<r k=\"1\"><h>H</h><s><id>A</id><n>2</n></s><t>T</t></r>",
            "<r k=\"1\"><h>H</h><s><id>B</id></s><t>T</t></r>");
  }

  @Test
  void keepsTheShapeOfJson() throws Exception {
    String json = "[{\"n\":[1.10,{}],\"id\":\"\\ud800\"},{\"id\":2,\"n\":[]},{\"n\":3}]";

    assertThat(texts(plain.split("/n", json)))
        .containsExactly(
            "{\"n\":[1.10],\"id\":\"\\ud800\"}",
            "{\"n\":[{}],\"id\":\"\\ud800\"}",
            "{\"id\":2,\"n\":[]}",
            "{\"n\":3}");
    assertThat(texts(plain.split("/", "[]"))).containsExactly("[]");
  }

  @Test
  void runsIntoEmbeddedXml() throws Exception {
    Splits splits = new Splits(Map.of("embedded.xml", "/O"));
    List<Splitter.Part> parts =
        splits.split("/O/Os/O", "[{\"O\":\"<Os><O q='1'/><O q='2'/></Os>\",\"id\":7}]");

    assertThat(splits.rows(table("/O/Os/O", "x: /id, y: '@q'"), Splits.alone(parts.get(1))))
        .containsExactly("t 1 0 0 [7, 2]");
    assertThatThrownBy(() -> splits.rows(table("/", "x: O"), Splits.join(parts)))
        .hasMessageContaining("exact text of an embedded document");
    assertThatThrownBy(
            () -> new Splits(Map.of("embedded.json", "/O")).split("/O/a", "{\"O\":\"{}\"}"))
        .hasMessageContaining("cannot run into embedded JSON");
  }

  @Test
  void keepsEveryCharacterAndRefusesHalfOfOne() throws Exception {
    String text = "a\u007f\u0080\u07ff\u0800\uffe0😀".repeat(9_000);

    assertThat(texts(plain.split("/r", "<r>" + text + "</r>")))
        .containsExactly("<r>" + text + "</r>");
    assertThatThrownBy(() ->
            new Splits(Map.of("embedded.xml", "/x")).split("/x/a", "{\"x\":\"<a>\\ud800</a>\"}"))
        .isInstanceOf(DocumentException.class);
  }

  @Test
  void readsInTheFilesEncodingAndWritesUtf8() throws Exception {
    Splits latin = new Splits(Map.of("file.encoding", "ISO-8859-1"));

    List<Splitter.Part> parts = latin.split("/r/a", "<r><a>é</a></r>".getBytes(ISO_8859_1), 0);

    assertThat(latin.rows(table("/r/a", "x: ."), Splits.join(parts)))
        .containsExactly("t 1 0 0 [é]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'../b[2000]'", "{path: ../b, exists: true}", "{path: .., type: xml}"})
  void aPathIntoWhatWasLeftOutIsAnError(String column) throws Exception {
    List<Splitter.Part> parts =
        plain.split("/r/a", "<r><a/>" + "<b>1</b>".repeat(2_000) + "<c>C</c></r>");

    for (Document document : List.of(Splits.join(parts), Splits.alone(parts.get(0)))) {
      assertThat(plain.rows(table("/r/a", "x: ../c"), document)).containsExactly("t 1 0 0 [C]");
      assertThatThrownBy(() -> plain.rows(table("/r/a", "x: " + column), document))
          .hasMessageContaining("split.path left out");
    }
  }

  @Test
  void boundsContextWhoseKeysAreData() throws Exception {
    String keys = IntStream.range(0, 99_000).mapToObj("\"k%d\":1,"::formatted).collect(joining());
    List<Splitter.Part> parts = plain.split("/a", "{" + keys + "\"a\":1}");

    assertThat(parts.get(0).value()).hasSizeLessThan(300_000);
    assertThatThrownBy(() -> plain.rows(table("/a", "x: ../k98000"), Splits.join(parts)))
        .hasMessageContaining("split.path left out");
  }

  @Test
  void aFaultyFileGivesNoRecord() {
    List<Splitter.Part> parts = new ArrayList<>();
    Splitter splitter = new Splitter(Splitter.parsePath("/r/a"), ReadingSettings.read(Map.of()), 0);

    assertThatThrownBy(() -> splitter.split(xml("<r><a/><a/>\n<a>"), parts::add))
        .hasMessageContaining("line 2");
    assertThatThrownBy(
            () -> splitter.split(xml("<r><a/><a>" + "é".repeat(600_000) + "</a></r>"), parts::add))
        .hasMessageContainingAll("750,000 bytes", "/r/a[2]");
    assertThatThrownBy(() ->
            splitter.split(
                xml("<r><b>" + "x".repeat(60_000) + "</b>" + "<a/>".repeat(40_000) + "</r>"),
                parts::add))
        .hasMessageContaining("too much context");
    assertThat(parts).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"//a", "/r/a[1]", "/r/@a"})
  void takesOnlyNames(String path) {
    assertThatThrownBy(() -> Splitter.parsePath(path)).hasMessageContaining("only names");
  }

  private static Document xml(String text) {
    return Document.of(text.getBytes(UTF_8));
  }

  private static String table(String rows, String columns) {
    return "tables: {t: {rows: '%s', columns: {%s}}}".formatted(rows, columns);
  }

  private static List<String> texts(List<Splitter.Part> parts) {
    return parts.stream()
        .map(part -> new String(part.value(), UTF_8).replaceFirst("<\\?xml.*?>", "").strip())
        .toList();
  }
}
