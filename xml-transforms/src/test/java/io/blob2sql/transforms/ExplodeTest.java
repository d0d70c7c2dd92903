package io.blob2sql.transforms;

import static io.blob2sql.transforms.Transforms.explode;
import static io.blob2sql.transforms.Transforms.file;
import static io.blob2sql.transforms.Transforms.json;
import static io.blob2sql.transforms.Transforms.parseXml;
import static io.blob2sql.transforms.Transforms.record;
import static io.blob2sql.transforms.Transforms.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.Sha256;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.split.Splitter;
import io.blob2sql.testing.Checkout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;

class ExplodeTest {
  private static final String XML =
      "<s><id>007</id><e><amt c='E'>1.5</amt><d><on>2024-02-29</on></d><t>a</t><t>b</t></e><e><amt>2</amt></e></s>";
  private static final String COLUMNS =
      """
      id: {path: ../id, required: true}
      amount: {path: amt, type: "decimal(9,2)"}
      currency: amt/@c
      day: {path: d/on, type: date}
      """;

  @Test
  void columnsGiveTypedRowsAlsoAfterParseXml() {
    var explode = explode("rows", "/s/e", "columns", COLUMNS);
    SinkRecord rows = explode.apply(record(XML));

    assertThat(show(rows))
        .isEqualTo(show(explode.apply(parseXml().apply(record(XML)))))
        .isEqualTo(
            "[{'id':'007','amount':1.50,'currency':'E','day':'2024-02-29'},{'id':'007','amount':2.00,'currency':null,'day':null}]");
    Schema row = rows.valueSchema().valueSchema();
    assertThat(row.field("id").schema()).isEqualTo(Schema.STRING_SCHEMA);
    assertThat(row.field("amount").schema().parameters())
        .containsEntry("scale", "2")
        .containsEntry("connect.decimal.precision", "9");
    assertThat(explode.apply(record("<s/>")).valueSchema()).isSameAs(rows.valueSchema());
    assertThat(show(explode.apply(parseXml().apply(record("<s/>"))))).isEqualTo("[]");
  }

  @Test
  void columnsMayAllBeIndented() {
    for (String columns :
        List.of(
            COLUMNS,
            "a:\n  path: amt\n  type: double\nc: amt/@c",
            "a: # the amount\n  path: amt\n  type: double",
            "a: >-\n  amt",
            "a: {path: amt,\n  type: double}")) {
      assertThat(show(explode("rows", "/s/e", "columns", columns.indent(4)), XML))
          .isEqualTo(show(explode("rows", "/s/e", "columns", columns), XML))
          .contains("1.5");
    }
  }

  @Test
  void withoutColumnsEachRowFlattens() {
    var explode = explode("rows", "/s/e");

    assertThat(show(explode, XML))
        .isEqualTo(
            "[{'amt':'1.5','amt_c':'E','d_on':'2024-02-29','t':'[\\'a\\',\\'b\\']'},{'amt':'2','amt_c':null,'d_on':null,'t':null}]");
    assertThat(show(explode("rows", "/s/e", "output", "json").apply(parseXml().apply(record(XML)))))
        .startsWith("{'amt_c':'E','amt':'1.5','d_on':'2024-02-29','t':['a','b']}\n");
    assertThat(show(explode("rows", "//n"), json("{'n':1,'x':{'n':[2.5]}}")))
        .isEqualTo("[{'n':1.0},{'n':2.5}]");
    assertThat(show(explode("rows", "/"), json("{'a':{'b':1},'a_b':2}")))
        .isEqualTo("[{'a/b':1,'a_b':2}]");
    assertThat(List.of("<s/>", "[]")).allMatch(empty -> show(explode, empty).equals("[]"));
    assertThatThrownBy(() -> show(explode, "<other/>")).hasMessageContaining("/s/e");
  }

  @Test
  void outputRowTakesOneRowAndDropsARecordWithNone() {
    var explode = explode("rows", "/s/e", "columns", "{\"amount\": \"amt\"}", "output", "ROW");

    assertThat(show(explode, "<s><e><amt>1</amt></e></s>")).isEqualTo("{'amount':'1'}");
    assertThat(explode.apply(record("<s/>"))).isNull();
    assertThatThrownBy(() -> show(explode, XML)).hasMessageContainingAll("2 rows", "split.path");
  }

  @Test
  void timesAreExactOrRefused() {
    String columns =
        "{a: {path: a, type: timestamptz}, b: {path: b, type: timestamp}, c: {path: c, type: time}}";
    String times =
        "<r><a>2024-01-01T01:00:00+02:00</a><b>2024-01-01T01:00:00</b><c>10:00:00.%s</c></r>";

    assertThat(
            show(explode("rows", "/r", "columns", columns, "output", "row"), times.formatted("25")))
        .isEqualTo("{'a':'2023-12-31T23:00:00Z','b':'2024-01-01T01:00:00Z','c':'10:00:00.25'}");
    assertThat(
            show(
                explode("rows", "/r", "columns", columns, "output", "json"),
                times.formatted("000001")))
        .isEqualTo(
            "{'a':'2024-01-01T01:00:00+02:00','b':'2024-01-01T01:00:00','c':'10:00:00.000001'}");
    assertThatThrownBy(
            () -> show(explode("rows", "/r", "columns", columns), times.formatted("000001")))
        .hasMessageContaining("/r/c");
  }

  @Test
  void fileColumnsComeFromTheHeaders() {
    var explode = explode("rows", "/a", "columns", "channel: {file: channel}");
    byte[] xml = "<a/>".getBytes(UTF_8);

    assertThat(
            show(explode.apply(record(xml, new Envelope.Content(file(4), 0, 4, Sha256.of(xml))))))
        .isEqualTo("[{'channel':'007'}]");
    assertThatThrownBy(() -> show(explode, xml)).hasMessageContaining("no blob2sql headers");
  }

  @Test
  void eachSplitRecordGivesItsRowOrNamesWhatWasLeftOut() throws Exception {
    String xml = "<s><e>é</e><e>b</e><id>7</id>" + "<big>1</big>".repeat(999) + "</s>";
    List<SinkRecord> records = new ArrayList<>();
    new Splitter(Splitter.parsePath("/s/e"), ReadingSettings.read(Map.of()))
        .split(
            Document.of(xml.getBytes(UTF_8)),
            part ->
                records.add(
                    record(
                        part.value(),
                        new Envelope.Split(
                            file(1), part.number(), part.count(), part.slice(), part.sha256()))));
    Transformation<SinkRecord> explode =
        explode(
            "rows",
            "/s/e",
            "columns",
            "{e: ., id: ../id}",
            "output",
            "row",
            "file.encoding",
            "IBM037");

    assertThat(records.stream().map(record -> show(explode.apply(record))))
        .containsExactly("{'e':'é','id':'7'}", "{'e':'b','id':'7'}");
    assertThatThrownBy(
            () -> explode("rows", "/s/e", "columns", "b: ../big[1]").apply(records.get(0)))
        .hasMessageContaining("left out \"big\"");
    assertThat(show(explode("rows", "/s/e").apply(records.get(0)))).isEqualTo("[{'e':'é'}]");
    for (String rows : List.of("/s", "/s/big")) {
      assertThatThrownBy(() -> explode("rows", rows).apply(records.get(0)))
          .hasMessageContaining("left out \"big\"");
    }
    SinkRecord parsed = parseXml().apply(records.get(0));
    assertThat(show(explode.apply(parsed))).isEqualTo("{'e':'é','id':'7'}");
    assertThatThrownBy(() -> explode("rows", "/s/e", "columns", "b: ../big[1]").apply(parsed))
        .hasMessageContaining("left out \"big\"");
  }

  @Test
  void mistakesInTheSettingsAreNamed() {
    assertThatThrownBy(() -> explode("rows", "/a", "columns", "a: b\nc: {path: d, type: nt}"))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("Line 2 of columns");
    assertThatThrownBy(() -> explode("rows", "/a[b='c']")).hasMessageContaining("Set columns");
    assertThatThrownBy(() -> explode("rows", "/a/b", "columns", "c: d", "parent.rows", "/x"))
        .hasMessageContaining("parent.rows");
    assertThatThrownBy(() -> explode("rows", "$.a")).hasMessageContaining("JSONPath");
  }

  @Test
  void aParentWithNoRowsKeepsConstantsAndItsOwnSignedValues() {
    var explode =
        explode(
            "rows",
            "/d/s/e",
            "parent.rows",
            "/d/s",
            "columns",
            """
            kind: {value: k}
            total: {path: ../t, type: int, sign: {path: ../side, minus: D}}
            count: {path: n, type: int, default: 1}
            """);
    assertThat(
            show(explode.apply(record("<d><s><t>1</t><e/></s><s><t>2</t><side>D</side></s></d>"))))
        .isEqualTo("[{'kind':'k','total':1,'count':1},{'kind':'k','total':-2,'count':null}]");
  }

  @Test
  void theDataExplorerConfigsGiveOneLineForEachOrder() throws IOException {
    Map<String, String> sink = dataExplorerConfig("kusto-sink");
    assertThat(dataExplorerConfig("blob-source")).containsEntry("topic", sink.get("topics"));
    assertThat(sink).containsEntry("transforms.orders.type", Explode.Value.class.getName());
    Map<String, String> settings = new HashMap<>();
    sink.forEach((key, value) -> settings.put(key.replace("transforms.orders.", ""), value));
    Transformation<SinkRecord> explode = new Explode.Value<>();
    explode.configure(settings);
    String id = "0f8fad5b-d9cb-469f-a165-70867728950e";
    String item = json("{'ItemID':'" + id + "','ItemName':'%s','Orders':%s}");
    String order = "<Order><Quantity>5577</Quantity><Price>75.25</Price></Order>";
    String line = "{'ItemID':'" + id + "','ItemName':'%s','Quantity':%s,'Price':%s}";
    String items =
        List.of(
                item.formatted("none", "\"<Orders/>\""),
                item.formatted("one", "\"<Orders>" + order + "</Orders>\""),
                item.formatted("null", "null"),
                item.formatted("many", "\"<Orders>" + order.repeat(3000) + "</Orders>\""))
            .toString();

    SinkRecord result = explode.apply(record(items.getBytes(UTF_8)));

    assertThat(result.valueSchema()).isEqualTo(Schema.STRING_SCHEMA);
    assertThat(show(result).lines())
        .hasSize(3003)
        .startsWith(
            line.formatted("none", null, null),
            line.formatted("one", 5577, "75.25"),
            line.formatted("null", null, null),
            line.formatted("many", 5577, "75.25"));
    assertThatThrownBy(() -> show(explode, items.replace("75.25", "75.255")))
        .hasMessageContaining("Price");
  }

  /** The properties file, once it is known to say what the REST request does. */
  private static Map<String, String> dataExplorerConfig(String name) throws IOException {
    Path folder = Checkout.root().resolve("config/data-explorer");
    Properties file = new Properties();
    try (InputStream in = Files.newInputStream(folder.resolve(name + ".properties"))) {
      file.load(in);
    }
    JsonNode request = new ObjectMapper().readTree(folder.resolve(name + ".json").toFile());
    Map<String, String> config = new HashMap<>(Map.of("name", request.path("name").asText()));
    request
        .path("config")
        .properties()
        .forEach(entry -> config.put(entry.getKey(), entry.getValue().asText()));
    assertThat(new HashMap<Object, Object>(config)).isEqualTo(file);
    return config;
  }
}
