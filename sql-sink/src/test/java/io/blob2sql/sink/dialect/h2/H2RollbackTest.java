package io.blob2sql.sink.dialect.h2;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Login;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2RollbackTest {
  private static final int TASKS = 6;
  private static final int TURNS = 3_000;
  private static final String COUNT = "UPDATE counter SET n = n + 1";

  @Test
  void aRollbackNeverTakesBackWhatAnotherTaskCommitted(@TempDir Path folder) throws Exception {
    Login login = new Login(new H2Vendor(), "jdbc:h2:" + folder.resolve("database"), null, null);
    ExecutorService threads = Executors.newFixedThreadPool(TASKS);
    try (Database database = Database.open(login)) {
      database.define(List.of("CREATE TABLE counter AS SELECT 0 n"));
      Callable<Void> task =
          () -> {
            count(login);
            return null;
          };
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(TASKS, task))) {
        done.get();
      }

      assertThat(database.query("SELECT n FROM counter", row -> row.getInt(1)))
          .containsExactly(TASKS * TURNS);
    } finally {
      threads.shutdown();
    }
  }

  private static void count(Login login) throws SQLException {
    try (Database database = Database.open(login)) {
      for (int turn = 0; turn < TURNS; turn++) {
        database.update(COUNT);
        database.rollback();
        database.update(COUNT);
        database.commit();
      }
    }
  }
}
