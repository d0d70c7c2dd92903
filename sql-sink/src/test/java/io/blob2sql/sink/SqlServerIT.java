package io.blob2sql.sink;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.servers.Engine;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlServerIT extends DialectContract {
  SqlServerIT() {
    super(Engine.SQL_SERVER);
  }

  /** SQL Server's own types and features in a user's table. */
  @Nested
  class OnItsOwnTypes extends SinkFixture {
    OnItsOwnTypes() {
      super(Engine.SQL_SERVER);
    }

    /** The first row of each file decides whether the second goes by bulk copy or by INSERT. */
    @ParameterizedTest
    @ValueSource(strings = {"2026-01-02", "1582-10-10"})
    void bothWaysOfWritingStoreTheSameValues(String day) {
      engine.create(
          database,
          "mine",
          "d date, ti tinyint, si smallint, m money, sm smallmoney, n numeric(8,8), r real, c char(3), v varchar(9), nc nchar(2), vm varchar(max), dt datetime, sd smalldatetime, d2 datetime2(3), tm time(3), tz datetimeoffset(3), b varbinary(4)");
      List<String> names =
          List.of(
              "d", "ti", "si", "m", "sm", "n", "r", "c", "v", "nc", "vm", "dt", "sd", "d2", "tm",
              "tz", "b");
      settings.put(
          "mapping",
          names.stream()
              .map(name -> name + ": " + name)
              .collect(joining(", ", "tables: {mine: {rows: /, columns: {", "}}}")));
      load(
          records.file(
              "a.json",
              """
              {"d": "%s"}
              {"ti": 255, "si": -32768, "m": -922337203685477.5807, "sm": 0.0001, "n": 0.00000001, "r": 0.1,
               "c": "EUR", "v": "é€", "nc": "株式", "vm": "ü", "dt": "1753-01-01T23:59:59.997",
               "sd": "2079-06-06T23:59:00", "d2": "0001-01-01T00:00:00.001", "tm": "00:00:00.012",
               "tz": "2026-01-02T03:04:00.012-03:30", "b": "AP8="}\
              """
                  .formatted(day)));

      assertThat(ledger()).containsExactly("a.json|v1|loaded");
      assertThat(database.count("SELECT COUNT(*) FROM mine WHERE b IS NULL AND d = '" + day + "'"))
          .isOne();
      assertThat(
              rows(
                  "SELECT ti, si, m, sm, r, c, v, nc, vm, dt, sd, d2, tm, tz, b FROM mine WHERE n = 0.00000001"))
          .containsExactly(
              "255|-32768|-922337203685477.5807|0.0001|0.1|EUR|é€|株式|ü|1753-01-01 23:59:59.997|2079-06-06 23:59:00.0|0001-01-01 00:00:00.001|00:00:00.012|2026-01-02 03:04:00.012 -03:30|00FF");
    }

    @Test
    void aTriggerFiresAndCanRejectAFile() {
      engine.create(database, "payment", "ref varchar(9), amount decimal(9,2)");
      database.execute(
          "CREATE TRIGGER positive ON payment AFTER INSERT AS IF EXISTS (SELECT 1 FROM inserted WHERE amount < 0) THROW 50001, 'Negative amount', 1");
      load(records.file("a.json", payment("a", "1")), records.file("b.json", payment("b", "-1")));

      assertThat(rows("SELECT ref FROM payment")).containsExactly("a");
      assertThat(error("b.json")).contains("Negative amount");
    }

    @Test
    void aProcedureThatLeavesItsTransactionOpenLosesNoFile() {
      database.execute(
          "CREATE PROCEDURE careless @path nvarchar(99) AS BEGIN TRANSACTION; IF @path = 'b.json' RETURN; COMMIT");
      settings.put("after.load.sql", "EXEC careless :path");

      load(records.file("a.json", payment("a", "1")), records.file("b.json", payment("b", "2")));

      assertThat(payments()).containsExactly("a|1.00");
      assertThat(error("b.json")).contains("left it open");
    }

    @Test
    void keysThatDifferInTrailingSpacesAreNotMerged() {
      settings.put("mapping", PAYMENTS + "    key: ref\n");
      load(records.file("a.json", payment("a", "1")), records.file("b.json", payment("a ", "2")));

      assertThat(payments()).containsExactly("a|1.00");
      assertThat(error("b.json")).contains("payment.ref", "ends in a space");
    }
  }
}
