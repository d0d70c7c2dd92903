package io.blob2sql.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.testing.servers.Engine;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a session is told. */
class SessionsIT {
  @TempDir Path folder;

  @Test
  void postgresLooksValuesUpByTheIndexOfATableThatItHasNotAnalyzed() throws SQLException {
    try (Database database = open(Engine.POSTGRESQL)) {
      database.execute("CREATE TABLE t (name text, n int, UNIQUE (name, n))");
      database.execute("INSERT INTO t SELECT n, n FROM generate_series(1, 5000) n");
      String scans = "SELECT seq_scan FROM pg_stat_xact_user_tables WHERE relname = 't'";
      List<Long> before = database.query(scans, row -> row.getLong(1));
      List<String> names = IntStream.rangeClosed(1, 600).mapToObj(String::valueOf).toList();

      assertThat(
              database.queryIn("SELECT * FROM t WHERE name IN (%s)", names, row -> row.getInt(2)))
          .hasSize(600);

      assertThat(database.query(scans, row -> row.getLong(1))).isNotEmpty().isEqualTo(before);
      assertThat(database.query("SHOW enable_seqscan", row -> row.getString(1)))
          .containsExactly("on");
    }
  }

  /** So that the server ends the transaction of a worker that is lost. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | SHOW idle_in_transaction_session_timeout | 1h
          POSTGRESQL | SHOW tcp_keepalives_idle | 60
          MYSQL | SELECT @@wait_timeout | 3600
          MARIADB | SELECT @@wait_timeout | 3600
          """)
  void aSilentSessionHasALimit(Engine engine, String query, String expected) throws SQLException {
    try (Database database = open(engine)) {
      assertThat(database.query(query, row -> row.getString(1))).containsExactly(expected);
    }
  }

  private Database open(Engine engine) throws SQLException {
    Map<String, String> settings = new HashMap<>(engine.newDatabase(folder).sinkSettings());
    settings.put("name", "test");
    return Database.open(new SinkConfig(settings).loadSettings().login());
  }
}
