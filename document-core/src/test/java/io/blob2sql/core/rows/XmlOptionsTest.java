package io.blob2sql.core.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.read.DetectedType;
import io.blob2sql.core.value.ColumnType.Kind;
import io.blob2sql.core.xsd.ElementDeclaration;
import io.blob2sql.core.xsd.SimpleType;
import io.blob2sql.core.xsd.XsdSet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlOptionsTest {
  private static final String ORDER = "<o xmlns='urn:o'><n c='E'>%s</n></o>";

  @TempDir Path folder;

  @BeforeEach
  void writeSchemas() throws IOException {
    System.setProperty(AllowedPaths.PROPERTY, folder.toString());
    xsd(
        "main dir/order.xsd",
        "urn:o",
        """
        <xs:include schemaLocation="part.xsd"/>
        <xs:import namespace="urn:t" schemaLocation="../common/types.xsd"/>
        <xs:element name="o"><xs:complexType><xs:sequence>
          <xs:element ref="n" maxOccurs="3"/>
          <xs:choice minOccurs="0"><xs:element name="a" type="xs:int"/>
            <xs:sequence><xs:element name="b" type="xs:date"/><xs:element name="a" type="xs:int"/></xs:sequence>
          </xs:choice>
          <xs:sequence minOccurs="0" maxOccurs="2"><xs:element name="g" type="xs:string"/></xs:sequence>
        </xs:sequence></xs:complexType></xs:element>\
        """);
    xsd(
        "main dir/part.xsd",
        "urn:o",
        """
        <xs:import namespace="urn:t" schemaLocation="../common/types.xsd"/>
        <xs:element name="n"><xs:complexType><xs:simpleContent><xs:extension base="t:money">
          <xs:attribute name="c" type="xs:string"/>
        </xs:extension></xs:simpleContent></xs:complexType></xs:element>\
        """);
    xsd(
        "common/types.xsd",
        "urn:t",
        """
        <xs:simpleType name="money"><xs:restriction base="xs:decimal">
          <xs:totalDigits value="9"/><xs:fractionDigits value="2"/>
        </xs:restriction></xs:simpleType>\
        """);
    xsd(
        "envelope.xsd",
        "urn:e",
        "<xs:element name='e'><xs:complexType><xs:sequence><xs:any/></xs:sequence></xs:complexType></xs:element>");
  }

  @AfterEach
  void forgetFolder() {
    System.clearProperty(AllowedPaths.PROPERTY);
  }

  @Test
  void anXsdBringsItsImportsAndAnErrorGivesPlaceAndRule() throws Exception {
    Rows rows = validating("xsd", "main dir/order.xsd");

    assertThat(rows.read(ORDER.formatted("1.50"))).containsExactly("1.50");
    assertThat(rows.rejection("\n" + ORDER.formatted("1.505")))
        .startsWith("Not valid against order.xsd: cvc-fractionDigits-valid")
        .endsWith("(line 2, column 32, at /o/n).");
    assertThat(rows.rejection(ORDER.formatted("x".repeat(5000))))
        .contains("is not a valid value")
        .hasSizeLessThan(300);
  }

  @Test
  void schemasAreChosenByNamespaceAlsoUnderAWildcardAndInEmbeddedXml() throws Exception {
    Rows rows = validating("xsd", "").set("embedded.xml", "/x");
    String envelope = "<e xmlns='urn:e'>" + ORDER + "</e>";

    assertThat(rows.read(envelope.formatted("2"))).containsExactly("2");
    assertThat(rows.rejection(envelope.formatted("two"))).contains("cvc-datatype-valid");
    assertThat(rows.rejection("{\"x\":\"" + ORDER.formatted("two") + "\"}"))
        .contains("embedded", "cvc-datatype-valid");
    assertThat(rows.rejection("<o xmlns='urn:other'/>")).contains("No XSD", "urn:other");
  }

  @Test
  void ofTwoSchemasForOneRootTheDocumentMustNameOne() throws Exception {
    xsd("v1.xsd", "urn:v", "<xs:element name='n' type='xs:int'/>");
    xsd("v2.xsd", "urn:v", "<xs:element name='n' type='xs:string'/>");
    String named =
        "<n xmlns='urn:v' xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:schemaLocation='urn:v ../%s'>x</n>";
    Rows rows = validating("xsd", "");

    assertThat(rows.read(named.formatted("v2.xsd"))).containsExactly("x");
    assertThat(rows.rejection(named.formatted("v1.xsd"))).contains("Not valid against v1.xsd");
    assertThat(rows.rejection("<n xmlns='urn:v'>1</n>")).contains("v1.xsd, v2.xsd");
  }

  @Test
  void nothingThatADocumentOrASchemaNamesIsFetched() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + server.getLocalPort() + "/x";
      String hinting =
          "<e xmlns='urn:e' xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:schemaLocation='urn:x %s.xsd'><x xmlns='urn:x'/></e>"
              .formatted(url);
      assertThat(validating("xsd", "").rejection(hinting)).contains("cvc-complex-type");
      assertThat(validating("dtd", "").rejection("<!DOCTYPE n SYSTEM '" + url + ".dtd'><n/>"))
          .contains("needs the DTD");

      xsd("remote.xsd", "urn:r", "<xs:import namespace='urn:x' schemaLocation='" + url + ".xsd'/>");
      assertThatThrownBy(() -> validating("xsd", "").read("<n/>"))
          .hasMessageContainingAll("remote.xsd", "Nothing is fetched");

      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aDtdIsFoundByItsFileName() throws Exception {
    Files.writeString(folder.resolve("names.ent"), "<!ENTITY eur 'Euro'>");
    Files.writeString(
        folder.resolve("o.dtd"),
        "<!ENTITY % names SYSTEM 'names.ent'>%names;<!ELEMENT o (n+)><!ELEMENT n (#PCDATA)>");
    String doctype = "<!DOCTYPE o SYSTEM 'dtds/O.dtd'>\n";
    Rows rows = validating("dtd", "");

    assertThat(rows.read(doctype + "<o> <n>&eur;</n></o>")).containsExactly("Euro");
    assertThat(validating("none", "").read(doctype + "<o><n>&eur;</n><z/></o>"))
        .containsExactly("Euro");
    assertThat(rows.rejection(doctype + "<o><n/><z/></o>"))
        .contains("Not valid against its DTD", "<z>", "line 2");
    assertThat(rows.rejection("<o><n/></o>")).contains("no DOCTYPE");
    assertThat(
            rows.rejection(
                "<!DOCTYPE n [<!ELEMENT n ANY><!ENTITY x SYSTEM 'names.ent'>]><n>&x;</n>"))
        .contains("never fetched");
  }

  @Test
  void mistakesInTheSettingsShowAtOnce() throws Exception {
    xsd("broken.xsd", "urn:b", "\n<xs:element name='b' type='missing'/>");

    assertThatThrownBy(() -> schemas("broken.xsd")).hasMessageContainingAll("broken.xsd", "Line 2");
    assertThatThrownBy(() -> schemas("absent")).hasMessageContaining("no file");
    assertThatThrownBy(() -> schemas("..")).hasMessageContaining(AllowedPaths.VARIABLE);
    assertThatThrownBy(() -> ReadingSettings.read(Map.of("xml.validation", "XSD")))
        .hasMessageContaining("xml.schema");
    assertThatThrownBy(() -> ReadingSettings.read(Map.of("xml.namespace.prefixes", "urn:a")))
        .hasMessageContaining("prefix=URI");
  }

  @Test
  void anXsdTellsRepetitionAttributesAndTypes() {
    ElementDeclaration order = schemas("").root("urn:o", "o", "");
    ElementDeclaration amount = order.child("urn:o", "n");

    assertThat(List.of("n", "a", "b", "g"))
        .filteredOn(name -> order.child("urn:o", name).repeats())
        .containsExactly("n", "g");
    assertThat(List.of(order.hasAttributes(), order.hasChildren(), order.hasText()))
        .containsExactly(false, true, false);
    assertThat(List.of(amount.hasAttributes(), amount.hasChildren(), amount.hasText()))
        .containsExactly(true, false, true);
    assertThat(amount.simpleType()).isEqualTo(new SimpleType(Kind.DECIMAL, 9, 2));
    assertThat(amount.attribute("c").kind()).isEqualTo(Kind.TEXT);
    assertThat(order.child("urn:o", "b").simpleType().kind()).isEqualTo(Kind.DATE);
  }

  @Test
  void pathsUseTheGivenPrefixesAndSubtreesKeepTheirOwn() throws Exception {
    String xml =
        "<r xmlns='urn:a' xmlns:a='urn:c' xmlns:z='urn:b'><v z:k='k'>1</v><z:v>2</z:v><a:v>3</a:v></r>";

    assertThat(
            Rows.of("/a:r", "a:v", "b:v", "a:v/@b:k", "{path: 'b:v', type: xml}")
                .set("xml.namespace.prefixes", "a=urn:a, b=urn:b")
                .read(xml))
        .containsExactly("1|2|k|<z:v xmlns=\"urn:a\" xmlns:a=\"urn:c\" xmlns:z=\"urn:b\">2</z:v>");
  }

  @Test
  void withoutNamespacesPrefixesNeedNoDeclaration() throws Exception {
    String xml = "<r xmlns:a='urn:a'><u:v>1</u:v><a:w xmlns:b='urn:b'/><n xsi:nil='true'>x</n></r>";

    assertThat(
            Rows.of("/r", "u:v", "'@xmlns:a'", "n", "{path: 'a:w', type: xml}")
                .set("xml.namespaces", "false")
                .read(xml))
        .containsExactly("1|urn:a|null|<a:w xmlns:a=\"urn:a\" xmlns:b=\"urn:b\"/>");
  }

  @Test
  void onlyTextThatSurvivesIsDetected() {
    assertThat(
            List.of(
                "007",
                "1e5",
                "12D",
                "1".repeat(30),
                "+1",
                "-0",
                "1.",
                ".5",
                "1.2.3",
                "True",
                "-",
                "",
                "00.5",
                "٣"))
        .allMatch(text -> DetectedType.of(text) == DetectedType.TEXT);
    assertThat(List.of("0", "-12", "0.50", "false"))
        .map(DetectedType::of)
        .containsExactly(
            DetectedType.INTEGER, DetectedType.INTEGER, DetectedType.DECIMAL, DetectedType.BOOLEAN);
  }

  private XsdSet schemas(String place) {
    return ReadingSettings.read(Map.of("xml.schema", folder.resolve(place).toString()))
        .xml()
        .schemas();
  }

  private Rows validating(String validation, String place) {
    return Rows.of("//n", ".")
        .set("xml.validation", validation)
        .set("xml.schema", folder.resolve(place).toString());
  }

  private void xsd(String name, String namespace, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(
        file,
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' xmlns='%s' targetNamespace='%s' elementFormDefault='qualified'>%s</xs:schema>"
            .formatted(namespace, namespace, content));
  }
}
