package io.blob2sql.core.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SafetyTest {
  private final Rows rows = Rows.of("/r", "a", "'@d'");

  @Test
  void internalEntitiesAndDefaultsApply() throws Exception {
    String doctype = "<!DOCTYPE r [<!ENTITY co 'Smith &amp; Sons'><!ATTLIST r d CDATA 'EUR'>]>";
    assertThat(rows.read(doctype + "<r><a>&co;</a>" + "<b>&co;</b>".repeat(200_000) + "</r>"))
        .containsExactly("Smith & Sons|EUR");
  }

  @Test
  void nothingThatADocumentNamesIsRead(@TempDir Path folder) throws Exception {
    Path dtd = Files.writeString(folder.resolve("r.dtd"), "<!ATTLIST r d CDATA 'from the disk'>");
    Path text = Files.writeString(folder.resolve("text.txt"), "from the disk");
    assertThat(rows.read("<!DOCTYPE r SYSTEM '" + dtd.toUri() + "'><r><a>1</a></r>"))
        .containsExactly("1|null");
    assertThat(
            rows.read(
                "<!DOCTYPE r [<!ENTITY % p SYSTEM '" + dtd.toUri() + "'>%p;]><r><a>1</a></r>"))
        .containsExactly("1|null");
    assertThat(
            rows.rejection(
                "<!DOCTYPE r [<!ENTITY e SYSTEM '" + text.toUri() + "'>]>\n<r><a>&e;</a></r>"))
        .contains("external entity", "line 2")
        .doesNotContain("from the disk");
  }

  @Test
  void anAddressThatIsNoUriIsTheFilesFaultAndAFailedReadIsNot() {
    assertThat(rows.rejection("<!DOCTYPE r SYSTEM 'file:///C:/My Files/r.dtd'><r/>"))
        .contains("My Files", "Correct the file");
    IOException outage = new IOException("outage");
    Document cutOff =
        () ->
            new SequenceInputStream(
                new ByteArrayInputStream(("<r>" + "<a/>".repeat(9_000)).getBytes(UTF_8)),
                new InputStream() {
                  @Override
                  public int read() throws IOException {
                    throw outage;
                  }

                  @Override
                  public int read(byte[] buffer, int offset, int length) throws IOException {
                    throw outage;
                  }
                });
    assertThatThrownBy(() ->
            new DocumentReader(ReadingSettings.read(Map.of()))
                .read(cutOff, Subtrees.xml(1).events()))
        .isSameAs(outage);
  }

  @Test
  void entitiesExpandOnlyWithinLimits() {
    StringBuilder nested = new StringBuilder("<!DOCTYPE r [<!ENTITY e0 'ha'>");
    for (int i = 1; i < 12; i++) {
      nested.append("<!ENTITY e%d '%s'>".formatted(i, ("&e" + (i - 1) + ";").repeat(10)));
    }
    assertThat(rows.rejection(nested + "]><r><a>&e11;</a></r>")).contains("safety limit");
    String wide = "<!DOCTYPE r [<!ENTITY e '" + "x".repeat(100_000) + "'>";
    String many = "&e;".repeat(20_000);
    assertThat(rows.rejection(wide + "]><r>" + many + "</r>")).contains("safety limit");
    assertThat(rows.rejection(wide + "]><r d='" + many + "'/>")).contains("safety limit");
    assertThat(rows.rejection(wide + "<!ATTLIST r d CDATA '" + many + "'>]><r/>"))
        .contains("safety limit");
    assertThat(rows.rejection("<!DOCTYPE r [<!ENTITY e '" + "x".repeat(400_000) + "'>]><r/>"))
        .contains("safety limit");
  }

  @Test
  void aLongAttributeOnTheRootIsNoProlog() throws Exception {
    assertThat(rows.read("<r d='" + "x".repeat(600_000) + "'/>").get(0)).hasSize(600_005);
  }

  @Test
  void nestingIsLimited() {
    assertThat(rows.rejection("<r>".repeat(1_001) + "</r>".repeat(1_001))).contains("safety limit");
    assertThat(rows.rejection("{\"r\":".repeat(1_001) + "1" + "}".repeat(1_001)))
        .contains("safety limit");
  }
}
