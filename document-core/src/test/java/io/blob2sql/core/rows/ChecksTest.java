package io.blob2sql.core.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.mapping.Mapping;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksTest {
  private static final String TABLES =
      """
      tables:
        t:
          rows: /d/g/p
          columns:
            amount: {path: a, type: "decimal(30,2)", sign: {path: s, minus: D}}
            late: /d/late
      checks:
      """;
  private static final String SUM = "  total: {per: /d/g, label: id, declared: sum, sum: t.amount}";
  private static final String FLAGGED = SUM.replace("}", ", on_mismatch: flag}");

  private static String outcome(String mapping, String document) throws Exception {
    Rows rows = new Rows(mapping);
    rows.read(document);
    return rows.report.outcomes().get(0).toString();
  }

  @Test
  void comparesEachGroupExactlyWhereverItsFigureStands() throws Exception {
    Rows rows = new Rows(TABLES + FLAGGED);
    rows.read(
        """
        <d><g><id>A</id><sum>0.3</sum><p><a>0.1</a></p><p><a>0.2</a></p><p/></g>
        <g><p><a>9007199254740993.01</a></p><sum>9007199254740993</sum></g>
        <g><p><a>5</a></p></g><g><sum>0</sum></g></d>\
        """);
    assertThat(rows.report.toJson())
        .isEqualTo(
            """
            {"format":1,"checks":[{"name":"total","outcome":"mismatch","matched":2,"mismatched":1,"figures":[\
            {"number":2,"declared":"9007199254740993","actual":"9007199254740993.01"},\
            {"number":4,"declared":"0","actual":"0"},\
            {"number":1,"label":"A","declared":"0.3","actual":"0.3"}]}]}\
            """);
  }

  @Test
  void rejectsByDefaultAndStillReports() {
    Rows rows = new Rows(TABLES + SUM);
    assertThat(rows.rejection("<d>\n<g><id>A</id><sum>2</sum><p><a>1</a></p></g></d>"))
        .contains("Check total fails: \"A\" declares 2, and its rows give 1.", "line 2", "/d/g");
    assertThat(rows.report.failures()).hasSize(1);
  }

  @Test
  void addsSignedRowsThatPassWhereToTheOpeningFigure() throws Exception {
    String mapping =
        TABLES
            + "  c: {per: /d/g, opening: from, declared: to, sum: t.amount, where: booked, unless: part}";
    String rows =
        "<p><a>3</a><s>D</s><booked/></p><p><a>1</a><booked/></p><p><a>50</a></p></g></d>";
    assertThat(outcome(mapping, "<d><g><from>10</from><to>8</to>" + rows)).contains("holds");
    assertThat(outcome(mapping, "<d><g><to>8</to>" + rows)).contains("no figure");
    assertThat(outcome(mapping, "<d><g><from>1</from><to>8</to><part/>" + rows))
        .contains("no figure");
  }

  @Test
  void aFileIsAllItsLines() throws Exception {
    String mapping =
        """
        tables: {t: {rows: "/[type='item']", columns: {id: id}}}
        checks: {lines: {declared: /count, count: t, on_mismatch: flag}}
        """;
    String item = "{\"type\": \"item\", \"id\": 1}\n";
    assertThat(outcome(mapping, item + item + "{\"type\": \"trailer\", \"count\": 3}"))
        .isEqualTo("Check lines fails: The file declares 3, and its rows give 2");
    assertThat(outcome(mapping.replace("/count", "{value: 2}"), item + item)).contains("holds");
  }

  @Test
  void aGroupCountsTheRowsOfGroupsInsideIt() throws Exception {
    assertThat(
            outcome(
                """
                tables: {t: {rows: "//g/p[ok]", columns: {}}}
                checks: {c: {per: //g, declared: "@n", count: t}}
                """,
                "<g n='3'><p><ok/></p><p/><g n='2'><p><ok/></p><p><ok/></p></g></g>"))
        .contains("holds 2 of 2 times");
  }

  @Test
  void aSecondPassCountsEachRowOnceAndTheReportStaysSmall() throws Exception {
    Rows rows = new Rows(TABLES + FLAGGED).waitingBytes(2_000);
    String good = "<g><sum>3</sum><p><a>1</a></p><p><a>2</a></p></g>";
    String bad = good.replace("<sum>3", "<id>" + "x".repeat(500) + "</id><sum>4");
    assertThat(rows.read("<d>" + (good + bad).repeat(500) + "<late>x</late></d>")).hasSize(2_000);
    assertThat(rows.passes).isEqualTo(2);
    assertThat(rows.report.toJson())
        .contains("\"matched\":500,\"mismatched\":500")
        .hasSizeLessThan(2_500);
  }

  @Test
  void aCheckDoesNotMakeAnotherKindOfDocumentAcceptable() {
    assertThat(
            new Rows(TABLES + "  c: {per: /d, declared: n, count: t}").rejection("<d><n>0</n></d>"))
        .contains("No table's rows match");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          declared: n                             | either count
          declared: n, sum: t.amuont              | Did you mean t.amount?
          declared: n, sum: t.late                | "t.late" is not one
          count: t                                | Add "declared:"
          declared: n, count: t, per: /x          | start of the table's rows
          declared: n, count: t, on_mismatch: no  | reject or flag
          declared: {path: n, type: date}, count: t | int, bigint or decimal
          """)
  void namesMistakes(String check, String message) {
    assertThatThrownBy(() -> Mapping.parse(TABLES + "  c: {" + check + "}"))
        .hasMessageContainingAll("Line 8", message);
  }
}
