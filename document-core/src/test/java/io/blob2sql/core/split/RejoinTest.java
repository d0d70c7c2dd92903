package io.blob2sql.core.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.core.mapping.MappingException;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Random files, split at random paths and joined again, give the unsplit rows or are rejected. */
class RejoinTest {
  private static final String DECLARATION = "<?xml version='1.0'?>";

  private final Splits splits = new Splits(Map.of("embedded.xml", "/r/e"));
  private Random random;
  private boolean bulky;
  private int ids;

  @Property(tries = 5_000)
  void givesTheRowsOfTheUnsplitFile(@ForAll Random source) throws Exception {
    random = source;
    bulky = random.nextInt(3) == 0;
    boolean xml = random.nextBoolean();
    String file = xml ? xmlFile() : jsonFile();
    String path = pick("/", "/r", "/r/a", "/r/a", "/r/*", "/r/a/b", "/r/*/a", "/r/e/a/b", "/x/a");
    String mapping = mapping(xml ? "xml" : "json");
    List<Splitter.Part> parts = splits.split(path, file.getBytes(UTF_8), Long.MAX_VALUE);

    assertThat(splits.split(path, file.getBytes(UTF_8), random.nextInt(3_000)))
        .as("in two passes")
        .extracting(RejoinTest::show)
        .isEqualTo(parts.stream().map(RejoinTest::show).toList());
    for (Splitter.Part part : parts) {
      assertThat(splits.split("/", part.value(), Long.MAX_VALUE)).as("well-formed").hasSize(1);
    }
    String unsplit = outcome(mapping, Document.of(file.getBytes(UTF_8)));
    String joined = outcome(mapping, Splits.join(parts));
    String kind = joined.equals("left out") || joined.equals("rejected") ? joined : "rows";
    if (kind.equals("left out")) {
      assertThat(bulky || path.startsWith("/r/e/") || path.equals("/r/*/a")).isTrue();
    } else {
      assertThat(joined).as("%s%n%s%n%s", path, mapping, file).isEqualTo(unsplit);
    }
    Statistics.collect(kind);
    Statistics.coverage(coverage -> {
      coverage.check("rows").percentage(share -> share > 40);
      coverage.check("left out").percentage(share -> share > 1);
    });
  }

  private static String show(Splitter.Part part) {
    return new String(part.value(), UTF_8) + part.slice() + part.sha256();
  }

  private String outcome(String mapping, Document document) throws Exception {
    try {
      return splits.rows(mapping, document).toString();
    } catch (MappingException outsideTheSubset) {
      Assume.that(false);
      throw outsideTheSubset;
    } catch (DocumentException e) {
      return e.getMessage().contains("split.path left out") ? "left out" : "rejected";
    }
  }

  private String mapping(String subtree) {
    String parent = pick("/r", "/r/a", "/r/*", "/r/e/a", "/r/a[2]", "/r/a[v]", "//a");
    Supplier<String> column =
        () ->
            switch (random.nextInt(8)) {
              case 0 -> "{path: '%s', exists: true}".formatted(pick("b[2]", "../v[3]", "*[3]"));
              case 1 -> "{path: '%s', type: %s}".formatted(pick(".", "..", "/r"), subtree);
              case 2 -> "{path: '%s[1]'}".formatted(pick("/r/e", "../v"));
              default ->
                  "{path: '%s%s', join: '|'}"
                      .formatted(pick("", "../", "/r/", "b/", "../b[2]/", ".//"), pick("v", "@id"));
            };
    return """
    tables:
      p: {rows: '%s', columns: {x: %s, y: %s}}
      c: {rows: '%s/%s', columns: {x: %s}}
    """
        .formatted(parent, column.get(), column.get(), parent, pick("a", "b", "v"), column.get());
  }

  private String xmlFile() {
    Supplier<String> document =
        () -> DECLARATION + "<r xmlns='urn:r' xmlns:p='urn:p'>" + xmlContent(0, true) + "</r>\n";
    return document.get() + (random.nextInt(5) == 0 ? document.get() : "");
  }

  private String xmlContent(int depth, boolean mayEmbed) {
    return several(
        depth < 3 ? 6 : 1,
        "",
        () ->
            switch (random.nextInt(12)) {
              case 0 -> pick("\n  ", "<!-- c -->", "<?pi d?>", "mixed");
              case 1, 2, 3 ->
                  "<v>%s</v>"
                      .formatted(pick("", "é😀", "&lt;&#13;]]&gt;", "<![CDATA[&]]>", bulk()));
              case 4 ->
                  mayEmbed
                      ? "<e>"
                          + embedded()
                              .replace("&", "&amp;")
                              .replace("<", "&lt;")
                              .replace(">", "&gt;")
                          + "</e>"
                      : "";
              default ->
                  "<%1$s id='%2$d&#10;\"'>%3$s</%1$s>"
                      .formatted(
                          pick("a", "a", "b", mayEmbed ? "p:a" : "a"),
                          ++ids,
                          xmlContent(depth + 1, false));
            });
  }

  private String embedded() {
    return pick("", DECLARATION)
        + "<%1$s>%2$s</%1$s>".formatted(pick("a", "b"), xmlContent(1, false));
  }

  private String jsonFile() {
    Supplier<String> root =
        () -> random.nextInt(9) == 0 ? pick("1", "null", "[[2]]") : "{\"r\":" + value(0) + "}";
    return random.nextBoolean()
        ? "[" + several(3, ",", root) + "]"
        : root.get() + "\n" + several(2, "\n", root);
  }

  private String value(int depth) {
    return random.nextInt(3) == 0
        ? "[" + several(3, ",", () -> object(depth)) + "]"
        : object(depth);
  }

  private String object(int depth) {
    if (random.nextInt(15) == 0) {
      return pick("null", "7");
    }
    Supplier<String> member =
        () ->
            switch (random.nextInt(6)) {
              case 0, 1 ->
                  "\"v\":"
                      + pick(
                          "1.10",
                          "null",
                          "[]",
                          "[1,[2e5]]",
                          "\"é\\n\\\"\\ud83d\\ude00\"",
                          '"' + bulk() + '"');
              case 2 -> "\"e\":\"" + embedded().replace("\"", "\\\"").replace("\n", "\\n") + '"';
              default -> "\"%s\":%s".formatted(pick("a", "b"), value(depth + 1));
            };
    return "{" + several(depth < 2 ? 5 : 1, ",", member) + "}";
  }

  private String bulk() {
    return bulky ? "x".repeat(Context.REPEATED_BYTES) : String.valueOf(++ids);
  }

  private String several(int most, String separator, Supplier<String> item) {
    return Stream.generate(item).limit(random.nextInt(most + 1)).collect(joining(separator));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
