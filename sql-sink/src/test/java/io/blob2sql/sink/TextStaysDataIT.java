package io.blob2sql.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.core.read.JsonText;
import io.blob2sql.testing.servers.Engine;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Keys, values and file names that would be SQL if anything pasted them into a statement. */
class TextStaysDataIT {
  private static final List<String> TEXTS =
      List.of(
          "a'); DROP TABLE kept; --",
          "b\"; DROP TABLE kept; --",
          "c`; DROP TABLE kept; #",
          "d]; DROP TABLE kept",
          "e\\'; DROP TABLE kept; --",
          "f$$ ? :path {call x} %s",
          "g*/ \n\\.\n\\N",
          "h’ ʼ ＇");

  abstract static class Contract extends SinkFixture {
    Contract(Engine engine) {
      super(engine);
    }

    @Test
    void inAutomaticTablesTheLedgerAndAfterLoadSql() {
      database.execute("CREATE TABLE kept (name varchar(200))");
      settings.remove("mapping");
      settings.put("table.name.format", "t");
      settings.put("after.load.sql", "INSERT INTO kept VALUES (:path)");

      // The second file of each text turns its column into a table.
      for (String form : List.of("{%1$s: %1$s, \"v\": %1$s}", "{%1$s: [%1$s, %1$s]}")) {
        load(
            TEXTS.stream()
                .map(text ->
                    records.file(form.length() + text, form.formatted(JsonText.quoted(text, 0))))
                .toList());
      }

      assertThat(rows("SELECT status FROM blob2sql_files"))
          .hasSize(2 * TEXTS.size())
          .containsOnly("loaded");
      assertThat(rows("SELECT v FROM t WHERE v IS NOT NULL"))
          .containsExactlyInAnyOrderElementsOf(TEXTS);
      assertThat(rows("SELECT name FROM kept"))
          .containsExactlyInAnyOrderElementsOf(rows("SELECT path FROM blob2sql_files"))
          .extracting(name -> name.substring(2))
          .hasSameElementsAs(TEXTS);
    }
  }

  @Nested
  class OnH2 extends Contract {
    OnH2() {
      super(Engine.H2);
    }
  }

  @Nested
  class OnPostgres extends Contract {
    OnPostgres() {
      super(Engine.POSTGRESQL);
    }
  }

  @Nested
  class OnMySql extends Contract {
    OnMySql() {
      super(Engine.MYSQL);
    }
  }
}
