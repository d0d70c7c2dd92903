package io.blob2sql.cli;

import static io.blob2sql.cli.InProcess.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Shared;
import io.blob2sql.testing.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InferTest extends CommandFixture {
  @Test
  void proposesTheNarrowestTypesThatChangeNoValue() throws IOException {
    String entry =
        "<Ntry><Id>%s</Id><Acct>%s</Acct><Amt Ccy='EUR'>%s</Amt><Qty>%s</Qty><On>%s</On><At>%s</At></Ntry>";
    shell.write(
        "My Bank/a.xml",
        "<Doc><Ok>true</Ok>"
            + entry.formatted(1, "007", 5, 2, "2026-03-02", "2026-03-02T10:00:00Z")
            + "</Doc>");
    shell.write(
        "My Bank/b.xml",
        "<Doc><Note>a <b>b</b></Note>"
            + entry.formatted(2, 8, "1.5", 3, "2026-04-31", "2026-03-02T10:00:00+01:00").repeat(2)
            + "</Doc>");
    shell.write("My Bank/c.xml", "<Doc><Only>here");
    Shell.Result result = run("infer", shell.home.resolve("My Bank")).exits(1);
    assertThat(result.err()).containsOnlyOnce("Rejected c.xml");
    assertThat(result.out())
        .contains(
            "my_bank:",
            "rows: /Doc\n",
            "my_bank_ntry:",
            "# 3 rows, child of my_bank",
            "(in 1 of 2 rows)")
        .contains(
            "id: Id ",
            "acct: Acct ",
            "on: On ",
            "amt_ccy: Amt/@Ccy",
            "{path: Ok, type: boolean}",
            "{path: Note, type: xml}")
        .contains(
            "{path: Amt, type: \"decimal(18,2)\"}",
            "{path: Qty, type: bigint}",
            "{path: At, type: timestamptz}")
        .doesNotContain("Only");
  }

  @Test
  void keepsJsonsOwnTypesAndWhatHasNoColumn() throws IOException {
    Path file =
        shell.write(
            "a.json",
            """
            {"zip": "12", "n": 1.25, "a: #b": "x\\ny\\uFFFE", "who": "me", "byDay": {"2026-03-02": 4}}
            {"zip": "13", "n": 2e2, "who": {"name": "you"}, "tags": ["p", "q"]}
            """);
    Path mapping = shell.write("mapping.yaml", run("infer", file, "--table=t").exits(0).out());
    assertThat(mapping)
        .content()
        .contains(
            "zip: zip ",
            "{path: n, type: \"decimal(38,2)\"}",
            "{path: who, type: json}",
            "by_day_whole: {path: byDay, type: json}");
    assertThat(run("preview", file, "--mapping", mapping).exits(0).out())
        .contains("t: 2 rows", "t_tags: 2 rows", "200.00")
        .doesNotContain("feed no column", "never matched");
  }

  @Test
  void aSchemaSettlesRepetitionAndTypes() throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("a.xsd"),
            """
            <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
              <element name="label" type="string"/><element name="n" type="int" maxOccurs="unbounded"/>
            </sequence></complexType></element></schema>\
            """);
    Path file = shell.write("a.xml", "<r><label>12</label><n>007</n></r>");
    assertThat(run("infer", file, "--xsd", schema, "--table=t").exits(0).out())
        .contains("label: label ", "rows: /r/n\n", "{path: ., type: bigint}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "azure-logs",
        "camt053",
        "camt054",
        "cda",
        "cii",
        "dtd-entities",
        "encodings",
        "fatturapa",
        "feeds",
        "geojson",
        "github-webhooks",
        "jsontestsuite",
        "keyed-json",
        "mixed-content",
        "pain001",
        "recursive",
        "soap",
        "ubl",
        "xmlconf"
      })
  void itsMappingLoadsTheCorpus(String kind) throws IOException {
    assertLoadsUnchanged(Shared.path("corpus").resolve(kind), "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"statements", "channels", "orders", "large"})
  void itsMappingLoadsTheWorkloads(String name) throws IOException {
    Workload workload = Workload.generate(name, 7303, 0.002, folder);
    assertLoadsUnchanged(workload.files(), name.equals("orders") ? "/Orders" : "");
  }

  /** The mapping must load just the files that automatic tables take, and leave no value out. */
  private void assertLoadsUnchanged(Path files, String embedded) throws IOException {
    String reading = "--set=embedded.xml=" + embedded;
    String mapping = run("infer", files, reading).out();
    String automatic = run("preview", files, reading).out();
    assertThat(
            run("preview", files, reading, "--mapping", shell.write("mapping.yaml", mapping)).out())
        .contains("would load")
        .doesNotContain("feed no column");

    TestDatabase database = defaultDatabase();
    LedgerFixture sink = new LedgerFixture(database, "inferred", mapping);
    sink.settings().put("embedded.xml", embedded);
    sink.sendFolder(files);
    long loaded = database.count("SELECT COUNT(*) FROM blob2sql_files WHERE status = 'loaded'");
    assertThat(loaded).isPositive();
    assertThat(automatic.substring(automatic.lastIndexOf("Files: ")))
        .as("%s", database.query("SELECT path, error FROM blob2sql_files WHERE error IS NOT NULL"))
        .startsWith("Files: " + loaded + " would load");
  }
}
