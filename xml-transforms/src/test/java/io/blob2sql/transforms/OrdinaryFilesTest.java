package io.blob2sql.transforms;

import static io.blob2sql.transforms.Transforms.explode;
import static io.blob2sql.transforms.Transforms.json;
import static io.blob2sql.transforms.Transforms.parseJson;
import static io.blob2sql.transforms.Transforms.parseXml;
import static io.blob2sql.transforms.Transforms.record;
import static io.blob2sql.transforms.Transforms.show;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.TimeZone;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that trouble other loaders, through the parsers and through Explode. */
class OrdinaryFilesTest {
  private static final String DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>";

  private static Transformation<SinkRecord> parserOf(String document) {
    return document.contains("<") ? parseXml() : parseJson();
  }

  /** The rows of a document, which must be the same if it is parsed first. */
  private static String rows(String document, String rows, String columns) {
    byte[] bytes = (document.contains("<") ? document : json(document)).getBytes(UTF_8);
    var explode = explode("rows", rows, "columns", columns);
    String direct = show(explode, bytes);
    assertThat(show(explode.apply(parserOf(document).apply(record(bytes))))).isEqualTo(direct);
    return direct;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <d><i>x</i></d>                | [{'i':'x','u':null}]
          <d><i>x</i><i>x</i></d>        | [{'i':'x','u':null},{'i':'x','u':null}]
          <d/>                           | []
          <d><i u='kg'>x</i></d>         | [{'i':'x','u':'kg'}]
          <d><i>x</i><i u='kg'>y</i></d> | [{'i':'x','u':null},{'i':'y','u':'kg'}]
          {'d': {'i': 'x'}}              | [{'i':'x','u':null}]
          {'d': {'i': ['x']}}            | [{'i':'x','u':null}]
          {'d': {'i': ['x', 'x']}}       | [{'i':'x','u':null},{'i':'x','u':null}]
          {'d': {'i': []}}               | []
          {'d': {'i': 'x', 'i': 'y'}}    | [{'i':'x','u':null},{'i':'y','u':null}]
          """)
  void oneManyOrNoneAreTheSame(String document, String expected) {
    assertThat(rows(document, "/d/i", "{i: ., u: '@u'}")).isEqualTo(expected);
  }

  @Test
  void valuesStayAsTheyAreWritten() {
    String xml = "<d><a>00420</a><b>1.234,50</b><c>7f</c><e>2026-04-31</e></d>";
    String texts = "{'a':'00420','b':'1.234,50','c':'7f','e':'2026-04-31'}";
    String number = "{'n':9007199254740993.01}";

    assertThat(show(parseXml("detect.data.types", "true"), xml)).isEqualTo("{'d':" + texts + "}");
    assertThat(show(explode("rows", "/d", "detect.data.types", "true"), xml))
        .isEqualTo("[" + texts + "]");
    assertThat(show(parseJson(), json(number))).isEqualTo(number);
    assertThat(show(explode("rows", "/", "output", "json"), json(number))).isEqualTo(number);
    assertThat(rows(number, "/", "n: {path: n, type: 'decimal(20,2)'}"))
        .isEqualTo("[" + number + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal(10,2) | 1.234,50
          decimal(10,2) | 1.005
          double        | 7f
          double        | 9007199254740993.01
          int           | 0x7f
          date          | 2026-04-31
          timestamp     | 2026-04-31T00:00:00
          timestamp     | 2026-03-08T02:30:00+05:30
          """)
  void aValueThatItsTypeWouldChangeFails(String type, String value) {
    assertThatThrownBy(
            () -> rows("<d>" + value + "</d>", "/d", "v: {path: ., type: '" + type + "'}"))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll('"' + value + '"', "line 1", "/d");
  }

  @Test
  void theWorkersZonePlaysNoPart() {
    TimeZone own = TimeZone.getDefault();
    // Its clocks skip 02:30 on that day.
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      assertThat(
              rows(
                  "<d><a>2026-03-08T02:30:00+05:30</a><b>2026-03-08T02:30:00</b><c>2026-03-08</c></d>",
                  "/d",
                  "{a: {path: a, type: timestamptz}, b: {path: b, type: timestamp}, c: {path: c, type: date}}"))
          .isEqualTo("[{'a':'2026-03-07T21:00:00Z','b':'2026-03-08T02:30:00Z','c':'2026-03-08'}]");
    } finally {
      TimeZone.setDefault(own);
    }
  }

  @Test
  void namesThatAreAlikeOrRepeatedKeepEachValue() {
    String alike = "{'Id':1,'ID':2,'a.b':3,'a_b':4,'a':{'b':5}}";
    String twice = json("{'k':1,'k':2}");

    assertThat(show(parseJson(), json(alike))).isEqualTo(alike);
    assertThat(show(explode("rows", "/"), json(alike)))
        .isEqualTo("[{'Id':1,'ID':2,'a.b':3,'a_b':4,'a/b':5}]");
    assertThat(rows(alike, "/", "{p: Id, q: ID, r: '\"a.b\"', s: a_b, t: a/b}"))
        .isEqualTo("[{'p':'1','q':'2','r':'3','s':'4','t':'5'}]");
    assertThat(show(parseJson(), twice)).isEqualTo("{'k':[1,2]}");
    assertThat(show(explode("rows", "/"), twice)).isEqualTo("[{'k':'[1,2]'}]");
    assertThatThrownBy(() -> show(explode("rows", "/", "columns", "k: k"), twice))
        .hasMessageContaining("join");
  }

  /** Each document is saved in Latin-1. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                             | empty
          <d><i>x</i>                                    | line 1
          {"d": {"i": "x"}} {"d": {"i                    | line 1
          1,2,3                                          | line 1
          %PDF-1.7                                       | line 1
          <d>x</d>junk                                   | line 1
          <?xml version='1.0' encoding='UTF-8'?><d>é</d> | UTF-8
          {"d": "é"}                                     | UTF-8
          <d>a&#0;b</d>                                  | line 1
          <d>&#xD83D;</d>                                | line 1
          {"d": "\\ud83d"}                               | surrogate
          {"d": "\\ude00\\ud83d"}                        | surrogate
          {"d": {"\\ud83d": 1}}                          | surrogate
          """)
  void aDamagedOrForeignFileFails(String document, String cause) {
    for (var transform :
        List.of(
            parserOf(document), explode("rows", "/d"), explode("rows", "/d", "output", "json"))) {
      assertThatThrownBy(() -> transform.apply(record(document.getBytes(ISO_8859_1))))
          .isInstanceOf(DataException.class)
          .hasMessageContaining(cause);
    }
  }

  @Test
  void joinedDocumentsAndAByteOrderMarkAreRead() {
    String xml = DECLARATION + "<d>é</d>";

    assertThat(rows(xml + "\r\n" + xml, "/d", "d: .")).isEqualTo("[{'d':'é'},{'d':'é'}]");
    assertThat(rows("\uFEFF" + xml, "/d", "d: .")).isEqualTo("[{'d':'é'}]");
    assertThat(rows("\uFEFF{'d': 'é'}", "/d", "d: .")).isEqualTo("[{'d':'é'}]");
    assertThat(show(parseXml(), "<d>é</d>".getBytes(UTF_16))).isEqualTo("{'d':'é'}");
    // StringConverter leaves the mark in the text.
    assertThat(show(parseXml(), "\uFEFF" + xml)).isEqualTo("{'d':'é'}");
    assertThat(show(parseJson(), "\uFEFF{\"d\": \"é\"}")).isEqualTo("{'d':'é'}");
  }

  @Test
  void everyCharacterArrives() {
    String text = "a\t\\N 'q' \"d\" \r\n😀";
    String xml = "<d>a\t\\N 'q' \"d\" &#13;\n&#x1F600;</d>";
    String json = "{\"d\": \"a\\t\\\\N 'q' \\\"d\\\" \\r\\n\\ud83d\\ude00\\u0000\"}";
    var row = explode("rows", "/d", "columns", "d: .", "output", "row");
    var line = explode("rows", "/d", "columns", "d: .", "output", "json");

    for (String document : List.of(xml, json)) {
      SinkRecord given = record(document.getBytes(UTF_8));
      SinkRecord asLine = line.apply(given);
      assertThat((String) asLine.value()).hasLineCount(1);
      assertThat(
              List.of(parserOf(document).apply(given), row.apply(given), parseJson().apply(asLine)))
          .extracting(result -> ((Struct) result.value()).get("d"))
          .containsOnly(document.equals(xml) ? text : text + "\0");
    }
  }
}
