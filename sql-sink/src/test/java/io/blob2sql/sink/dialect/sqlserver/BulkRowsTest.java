package io.blob2sql.sink.dialect.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.value.BadValue;
import io.blob2sql.sink.dialect.synapse.SynapseDialect;
import io.blob2sql.sink.sql.ColumnFacts;
import io.blob2sql.sink.sql.SqlColumn;
import io.blob2sql.sink.sql.StreamedText;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import microsoft.sql.DateTimeOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the driver is handed for each type of column, and what never reaches it. */
class BulkRowsTest {
  private final SqlServerDialect dialect = new SqlServerDialect();

  private SqlColumn column(String type, long length, int precision, int scale, String collation) {
    return dialect.interpret(
        new ColumnFacts("c", type, length, precision, scale, scale, true, false, true, collation));
  }

  private SqlColumn column(String type) {
    return column(type, -1, 0, 7, "1252 Latin1_General_CI_AS");
  }

  private static BulkRows rows(SqlColumn column, Object value) {
    return new BulkRows(
        List.of(column), false, Collections.singleton(new Object[] {value}).iterator());
  }

  private Object handed(String type, Object value) {
    BulkRows rows = rows(column(type), value);
    assertThat(rows.next()).isTrue();
    return rows.getRowData()[0];
  }

  @ParameterizedTest
  @CsvSource({
    "nvarchar, 20, 0, 0, NVARCHAR, 10",
    "sysname, 256, 0, 0, NVARCHAR, 128",
    "nchar, 6, 0, 0, NCHAR, 3",
    "varchar, 20, 0, 0, VARCHAR, 20",
    "char, 3, 0, 0, CHAR, 3",
    "nvarchar, -1, 0, 0, LONGNVARCHAR, 2147483647",
    "varchar, -1, 0, 0, LONGNVARCHAR, 2147483647",
    "ntext, 16, 0, 0, LONGNVARCHAR, 2147483647",
    "xml, -1, 0, 0, LONGNVARCHAR, 2147483647",
    "tinyint, 1, 3, 0, TINYINT, 3",
    "smallint, 2, 5, 0, SMALLINT, 5",
    "numeric, 17, 38, 10, NUMERIC, 38",
    "money, 8, 19, 4, DECIMAL, 19",
    "real, 4, 24, 0, REAL, 24",
    "time, 4, 12, 3, TIME, 12",
    "datetime2, 8, 27, 7, TIMESTAMP, 27",
    "uniqueidentifier, 16, 0, 0, CHAR, 36",
    "binary, 4, 0, 0, BINARY, 4",
    "varbinary, -1, 0, 0, LONGVARBINARY, 2147483647"
  })
  void aColumnIsDeclaredAsWhatItIs(
      String type, long length, int precision, int scale, JDBCType declared, int size) {
    BulkRows rows = rows(column(type, length, precision, scale, "1252 Latin1_General_CI_AS"), null);
    assertThat(JDBCType.valueOf(rows.getColumnType(1))).isEqualTo(declared);
    assertThat(rows.getPrecision(1)).isEqualTo(size);
    assertThat(rows.getScale(1)).isEqualTo(scale);
  }

  @Test
  void textForATemporaryTableGoesAsUnicode() {
    SqlColumn greek = column("varchar", 9, 0, 0, "1253 Greek_CI_AS");
    assertThat(new BulkRows(List.of(greek), true, Collections.emptyIterator()).getColumnType(1))
        .isEqualTo(Types.NVARCHAR);
  }

  @Test
  void valuesHaveTheClassesThatTheDriverCastsTo() {
    assertThat(handed("real", 0.1)).isEqualTo(0.1f);
    assertThat(handed("date", LocalDate.of(1, 1, 1))).isEqualTo("0001-01-01");
    assertThat(handed("time", LocalTime.of(3, 4, 0, 100)))
        .isEqualTo(Timestamp.valueOf("1970-01-01 03:04:00.0000001"));
    assertThat(handed("datetime2", LocalDateTime.parse("2026-01-02T03:04")))
        .isEqualTo(Timestamp.valueOf("2026-01-02 03:04:00"));
    assertThat(handed("uniqueidentifier", new UUID(0, 1)))
        .isEqualTo("00000000-0000-0000-0000-000000000001");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-01-02T03:04+05:30, 2026-01-02T03:04:00+05:30",
    "2026-01-02T03:04:05.0000001Z, 2026-01-02T03:04:05.0000001+00:00",
    "2026-01-02T18:00+18:00, 2026-01-02T00:00:00+00:00",
    "1900-01-01T00:19:32+00:19:32, 1900-01-01T00:00:00+00:00"
  })
  void anOffsetIsKeptWhereItCanBe(OffsetDateTime given, String text) {
    assertThat(SqlServerValues.spelled(given)).isEqualTo(text);
    DateTimeOffset handed = (DateTimeOffset) handed("datetimeoffset", given);
    assertThat(handed.getTimestamp().toInstant()).isEqualTo(given.toInstant());
    assertThat(60 * handed.getMinutesOffset())
        .isEqualTo(OffsetDateTime.parse(text).getOffset().getTotalSeconds());
  }

  @Test
  void whatABulkCopyWouldMoveOrRefuseGoesByInsert() {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    try {
      assertThat(canCopy(dialect, "datetime2", LocalDateTime.parse("2026-03-29T03:30"))).isTrue();
      assertThat(canCopy(dialect, "datetime2", LocalDateTime.parse("2026-03-29T02:30"))).isFalse();
      assertThat(canCopy(dialect, "date", LocalDate.of(1, 1, 1))).isTrue();
      assertThat(canCopy(dialect, "date", LocalDate.of(1582, 10, 10))).isFalse();
      assertThat(canCopy(dialect, "datetimeoffset", OffsetDateTime.parse("1500-01-01T00:00Z")))
          .isFalse();
      assertThat(canCopy(dialect, "uniqueidentifier", null)).isTrue();
      assertThat(canCopy(new SynapseDialect(), "uniqueidentifier", null)).isFalse();
    } finally {
      TimeZone.setDefault(before);
    }
  }

  private boolean canCopy(SqlServerDialect chosen, String type, Object value) {
    return new SqlServerWriter(chosen, "[t]", List.of(column(type)))
        .canCopy(Collections.singletonList(new Object[] {value}));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<?xml version='1.0' encoding='UTF-8'?>"})
  void onlyAnXmlColumnLosesTheDeclaration(String declaration) {
    String body = "<?xml-stylesheet href='a'?><a>" + "é".repeat(2_000) + "</a>";
    String xml = declaration + body;
    StreamedText trickle =
        new StreamedText(() ->
            new StringReader(xml) {
              @Override
              public int read(char[] buffer, int offset, int length) throws IOException {
                return super.read(buffer, offset, Math.min(length, 3));
              }
            });
    assertThat(handed("xml", xml)).isEqualTo(body);
    assertThat(new StreamedText(() -> (Reader) handed("xml", trickle)).readAll()).isEqualTo(body);
    assertThat(new StreamedText(() -> (Reader) handed("nvarchar", trickle)).readAll())
        .isEqualTo(xml);
  }

  @Test
  void valuesThatWouldBeChangedInSilenceAreRefused() {
    assertRefuses(column("datetime"), LocalDateTime.parse("2026-01-02T03:04:05.001"), "rounded");
    assertRefuses(column("datetime"), LocalDateTime.parse("1752-12-31T00:00"), "1753");
    assertRefuses(column("smalldatetime"), LocalDateTime.parse("2079-06-07T00:00"), "range");
    assertRefuses(column("smalldatetime"), LocalDateTime.parse("2026-01-02T03:04:05"), "seconds");
    assertRefuses(column("datetimeoffset"), OffsetDateTime.parse("9999-12-31T23:00-05:00"), "UTC");
    assertRefuses(column("smallmoney", 4, 10, 4, " "), new BigDecimal("214748.3648"), "too large");
    assertRefuses(column("varchar"), "株", "code page");
    assertRefuses(column("varchar", 2, 0, 0, "65001 Latin1_General_100_BIN2_UTF8"), "株", "2 bytes");
    assertRefuses(column("nvarchar", 2, 0, 0, "1252 Latin1_General_CI_AS"), "😀", "counts twice");
    assertRefuses(
        dialect.asKey(column("nvarchar", 510, 0, 0, "1252 Latin1_General_100_BIN2")),
        "a ",
        "space");
  }

  private static void assertRefuses(SqlColumn column, Object value, String message) {
    assertThatThrownBy(() -> column.check().accept(value))
        .isInstanceOf(BadValue.class)
        .hasMessageContaining(message);
  }
}
