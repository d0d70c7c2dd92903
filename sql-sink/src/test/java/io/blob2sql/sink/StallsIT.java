package io.blob2sql.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.blob2sql.testing.servers.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which troubles fail a task after {@code stall.timeout.ms}, and which it waits out. */
class StallsIT extends TaskFixture {
  private final String user = "loader_" + System.nanoTime();

  StallsIT() {
    super(Engine.POSTGRESQL);
  }

  @BeforeEach
  void loadOneFile() {
    database.execute("CREATE ROLE %s SUPERUSER LOGIN PASSWORD 'first-secret'".formatted(user));
    settings.putAll(
        Map.of(
            "connection.user", user,
            "connection.password", "first-secret",
            "max.retries", "-1",
            "retry.backoff.ms", "100",
            "stall.timeout.ms", "1000"));
    start();
    task.put(List.of(records.file("a.json", payment("a", "1"))));
    pollUntil(() -> committable(1) == 1);
  }

  @Test
  void aLoginThatStaysRefusedFailsTheTask() {
    alterUser("PASSWORD 'second-secret'");
    putSecondFile();

    assertThatThrownBy(() -> pollUntil(() -> false))
        .hasMessageContainingAll("refused every try", "stall.timeout.ms", "password")
        .hasMessageNotContaining("first-secret");
    assertThat(committable(2)).isOne();
  }

  @Test
  void aLongerOutageShowsInTheMetricsAndIsWaitedOut() {
    alterUser("SET default_transaction_read_only = on");
    putSecondFile();

    pollUntil(() -> metric("", "stall-ms") > 2_200 && metric("", "oldest-waiting-ms") > 2_200);
    alterUser("RESET ALL");

    pollUntil(() -> committable(2) == 2);
    assertThat(metric("", "retries-total")).isGreaterThan(2);
    assertThat(metric("", "oldest-waiting-ms")).isZero();
    assertThat(metric("", "stall-ms")).isZero();
  }

  @Test
  void aCallThatHangsIsTriedOnANewConnection() throws SQLException {
    try (Connection other = database.connect()) {
      lockPayments(other);
      putSecondFile();
      pollUntil(() -> metric("", "retries-total") > 0);
    }

    pollUntil(() -> committable(2) == 2);
    assertThat(payments()).containsExactly("a|1.00", "b|2.00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "?socketTimeout=1"})
  void aCallThatHangsAgainFailsTheTask(String options) throws SQLException {
    task.stop();
    settings.put("connection.url", database.url() + options);
    start();
    try (Connection other = database.connect()) {
      lockPayments(other);
      putSecondFile();

      assertThatThrownBy(() -> pollUntil(() -> false)).hasMessageContainingAll("no answer", "lock");
    }
    assertThat(committable(2)).isOne();
  }

  private static void lockPayments(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    connection.createStatement().execute("LOCK TABLE payment");
  }

  private void alterUser(String change) {
    database.execute("ALTER ROLE " + user + " " + change);
    database.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + user + "'");
  }

  private void putSecondFile() {
    task.put(List.of(records.file("b.json", payment("b", "2"))));
  }

  private void pollUntil(BooleanSupplier done) {
    await()
        .pollInSameThread()
        .until(() -> {
          task.put(List.of());
          return done.getAsBoolean();
        });
  }
}
