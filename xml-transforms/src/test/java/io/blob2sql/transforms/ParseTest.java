package io.blob2sql.transforms;

import static io.blob2sql.transforms.Transforms.explode;
import static io.blob2sql.transforms.Transforms.file;
import static io.blob2sql.transforms.Transforms.json;
import static io.blob2sql.transforms.Transforms.parseJson;
import static io.blob2sql.transforms.Transforms.parseXml;
import static io.blob2sql.transforms.Transforms.record;
import static io.blob2sql.transforms.Transforms.show;
import static io.blob2sql.transforms.Transforms.with;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.core.envelope.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParseTest {
  @Test
  void xmlIsNamedAsDataFactoryNamesIt() {
    String xml =
        """
        <p:r xmlns:p='urn:p' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' p:id=' 007 '>
          <a c='E'>1.50</a> <e/> <a>2</a> <n xsi:nil='true'/> <f on='y'/>
          <m>x <b>y</b>z<![CDATA[<]]> </m>
        </p:r>\
        """;

    assertThat(show(parseXml(), xml.getBytes(UTF_8)))
        .isEqualTo(
            "{'p:r':{'@p:id':'007','a':[{'@c':'E','_value_':'1.50'},{'@c':null,'_value_':'2'}],'e':null,'n':null,"
                + "'f':{'@on':'y','_value_':null},'m':{'b':'y','_value_':'x z<'}}}");
    assertThat(
            show(
                parseXml("xml.namespace.prefixes", "=urn:p", "null.value", "-"),
                "<p:r xmlns:p='urn:p'><e/><n>-</n></p:r>"))
        .isEqualTo("{'r':{'e':'','n':null}}");
  }

  @Test
  void aSettingGivesOneAndManyTheSameSchema() {
    var parse = parseXml("force.array", "//a", "force.struct", "/r/b");
    SinkRecord one = parse.apply(record("<r><a>1</a><b>x</b></r>"));
    SinkRecord many = parse.apply(record("<r><a>1</a><a>2</a><b/></r>"));

    assertThat(show(one)).isEqualTo("{'r':{'a':['1'],'b':{'_value_':'x'}}}");
    assertThat(many.valueSchema()).isSameAs(one.valueSchema());
  }

  @Test
  void anXsdSettlesShapesAndTypes(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("r.xsd"),
        """
        <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
          <element name="a" maxOccurs="9"><complexType><simpleContent><extension base="decimal">
            <attribute name="ok" type="boolean"/></extension></simpleContent></complexType></element>
          <element name="id" type="string"/><element name="n" type="int"/>
        </sequence></complexType></element></schema>\
        """);
    System.setProperty(AllowedPaths.PROPERTY, folder.toString());
    var parse = parseXml("xml.schema", folder.toString(), "detect.data.types", "true");
    System.clearProperty(AllowedPaths.PROPERTY);

    assertThat(show(parse, "<r><a>1.50</a><id>1</id><n>07</n></r>"))
        .isEqualTo("{'r':{'a':[{'_value_':1.50}],'id':'1','n':7}}");
    assertThat(show(parse, "<r><a ok='1'>2</a></r>"))
        .isEqualTo("{'r':{'a':[{'@ok':true,'_value_':2}]}}");
    assertThatThrownBy(() -> show(parse, "<r>\n<n>x</n></r>"))
        .hasMessageContaining("line 2, column 1, at /r/n");
  }

  @Test
  void detectionChangesNoValue() {
    assertThat(
            show(
                parseXml("detect.data.types", "true"),
                "<r n='5' b='true'><d>1.5</d><d>2.25</d><z>7</z><z>007</z><e>1e5</e></r>"))
        .isEqualTo("{'r':{'@n':5,'@b':true,'d':[1.50,2.25],'z':['7','007'],'e':'1e5'}}");
  }

  @Test
  void jsonNumbersAreExactAndDriftWidens() {
    assertThat(
            show(
                parseJson(),
                json(
                    "{'a':9007199254740993.01,'b':[1,2.5],'c':[1,'x',null],'d':1e3,'e':1e999999999,'f':[],'g':{},'h':'','i':[[1]],'j':92233720368547758070}")))
        .isEqualTo(
            "{'a':9007199254740993.01,'b':[1.0,2.5],'c':['1','x',null],'d':1000,'e':'1e999999999','f':[],'g':{},'h':'','i':['[1]'],'j':92233720368547758070}");
    assertThat(show(parseJson(), json("{'a':1,'b':null,'k':1,'k':2}\n{'a':{'x':true},'b':[3]}")))
        .isEqualTo(
            "[{'a':{'x':null,'_value_':1},'b':null,'k':[1,2]},{'a':{'x':true,'_value_':null},'b':[3],'k':null}]");
    assertThat(show(parseJson(), "[]")).isEqualTo("[]");
    assertThat(show(parseJson(), "null")).isEqualTo("{}");
    assertThatThrownBy(() -> show(parseJson(), json("{'a':'\\ud800'}")))
        .hasMessageContainingAll("surrogate", "/a");
  }

  @Test
  void embeddedDocumentsOpenInTextAndInMaps() {
    var parse = parseJson("embedded.xml", "/x");

    assertThat(show(parse, json("{'x':'<a><b>1</b></a>'}")))
        .isEqualTo(show(parse, Map.of("x", "<a><b>1</b></a>")))
        .isEqualTo("{'x':{'a':{'b':'1'}}}");
  }

  @Test
  void oneFieldIsReplacedAndTheRestKept() {
    Schema schema =
        SchemaBuilder.struct()
            .name("row")
            .field("xml", Schema.OPTIONAL_BYTES_SCHEMA)
            .field("note", SchemaBuilder.string().optional().defaultValue("x").build())
            .build();
    var parse = parseXml("field", "xml", "detect.data.types", "true");
    SinkRecord parsed =
        parse.apply(record(new Struct(schema).put("xml", "<a>1.5</a>".getBytes(UTF_8))));

    assertThat(show(parsed)).isEqualTo("{'xml':{'a':1.5},'note':null}");
    assertThat(parsed.valueSchema().name()).isEqualTo("row");
    assertThat(show(parse, new Struct(schema))).isEqualTo("{'xml':null,'note':null}");
    assertThat(parse.apply(record(Map.of("xml", "<a>1.5</a>", "id", 1))).value())
        .isEqualTo(Map.of("xml", Map.of("a", "1.5"), "id", 1));
    assertThatThrownBy(() -> show(parseXml("field", "body"), new Struct(schema)))
        .hasMessageContaining("no field \"body\"");
    assertThatThrownBy(() -> show(parseXml(), new Struct(schema)))
        .hasMessageContaining("Set field");
  }

  @Test
  void aKeyIsParsedAndItsValueLeft() {
    SinkRecord parsed =
        with(new ParseJson.Key<>())
            .apply(new SinkRecord("t", 0, null, "{\"id\":7}", null, null, 1));

    assertThat(((Struct) parsed.key()).getInt64("id")).isEqualTo(7);
    assertThat(parsed.value()).isNull();
  }

  @Test
  void headersStayAndNoticesPassButChunksAndAlteredBytesFail() {
    byte[] latin = "<a>é</a>".getBytes(ISO_8859_1);
    Envelope whole = new Envelope.Content(file(8), 0, 8, Sha256.of(latin));
    SinkRecord notice = record(null, new Envelope.Notice(file(8), "broken"));

    assertThat(
            EnvelopeHeaders.read(
                parseXml("file.encoding", "iso-8859-1").apply(record(latin, whole)).headers()))
        .isEqualTo(whole);
    assertThat(explode("rows", "/a").apply(notice)).isSameAs(notice);
    assertThatThrownBy(
            () -> parseXml().apply(record(latin, new Envelope.Content(file(99), 0, 8, null))))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("in/a.xml", "split.path");
    assertThatThrownBy(() -> parseXml().apply(record(new String(latin, UTF_8), whole)))
        .hasMessageContaining("ByteArrayConverter");
  }

  @Test
  void sparseRowsPastTheLimitAreRefused() {
    String sparse =
        String.join("\n", IntStream.range(0, 4000).mapToObj(i -> "{\"k" + i + "\":1}").toList());

    assertThatThrownBy(() -> show(parseJson(), sparse)).hasMessageContaining("10,000,000 fields");
    assertThatThrownBy(() -> show(explode("rows", "/"), sparse))
        .hasMessageContaining("10,000,000 fields");
  }

  @Test
  void theCacheForgetsItsOldestSchemas() {
    var parse = parseJson();
    Schema first = parse.apply(record("{\"a\":1}")).valueSchema();
    IntStream.range(0, SchemaCache.MAX_FIELDS)
        .forEach(i -> parse.apply(record("{\"k" + i + "\":1}")));

    assertThat(parse.apply(record("{\"a\":1}")).valueSchema()).isEqualTo(first).isNotSameAs(first);
  }
}
