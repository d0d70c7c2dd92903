package io.blob2sql.benchmarks.pipeline;

import static java.util.stream.Collectors.joining;

import io.blob2sql.benchmarks.pipeline.Timer.Entrant;
import io.blob2sql.testing.Folders;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Shared;
import io.blob2sql.testing.workloads.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/**
 * What a database can do by itself with the statements. The tables' primary key is an ascending
 * number, as the sink's is, since a key of text would cost more.
 */
final class Peers {
  static final List<String> TABLES = List.of("statement", "entry", "transaction");

  private static final String COLUMNS =
      """
      statement (statement_id $text, message_id $text, created_at $instant, iban $text, currency $text,
        owner_name $text, opening_balance decimal(24,2), closing_balance decimal(24,2), closing_side $text);
      entry (entry_ref $text, statement_id $text, amount decimal(24,2), currency $text,
        credit_debit $text, status $text, booking_date date, value_date date, servicer_ref $text, additional_info $text);
      transaction (tx_id $text, entry_ref $text, statement_id $text, end_to_end_id $text,
        mandate_id $text, amount decimal(24,2), currency $text, debtor_name $text, debtor_iban $text,
        creditor_name $text, remittance $text)\
      """;

  private final Workload statements;

  Peers(Workload statements) {
    this.statements = statements;
  }

  Entrant xmlTable() throws IOException {
    TestDatabase database =
        withTables(PostgresServer.shared().newDatabase(), "text", "timestamptz");
    Folders.openToAll(statements.files());
    database.execute("CREATE TABLE source (number serial, path text)");
    try (Stream<Path> files = Files.walk(statements.files())) {
      database.execute(
          "INSERT INTO source (path) VALUES "
              + files
                  .filter(Files::isRegularFile)
                  .map(file -> "('" + file + "')")
                  .collect(joining(",")));
    }
    String script = Files.readString(Shared.path("workloads/xmltable.sql")).replace(":parts", "2");
    return entrant(
        "peer: XMLTABLE on two connections",
        database,
        () -> {
          Thread other = new Thread(() -> database.execute(script.replace(":part", "1")));
          other.start();
          database.execute(script.replace(":part", "0"));
          other.join();
        });
  }

  Entrant copy() {
    TestDatabase database =
        withTables(PostgresServer.shared().newDatabase(), "text", "timestamptz");
    Connection connection = database.connect();
    return entrant(
        "limit: COPY of ready-made CSV",
        database,
        () -> {
          for (String table : TABLES) {
            copy(
                connection,
                "COPY %s (%s) FROM STDIN (FORMAT csv, HEADER)".formatted(table, header(table)),
                statements.rows(table));
          }
        });
  }

  static void copy(Connection connection, String statement, Path file)
      throws SQLException, IOException {
    try (InputStream rows = Files.newInputStream(file)) {
      connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement, rows);
    }
  }

  Entrant loadData(Engine engine, Path folder) throws IOException {
    TestDatabase database = withTables(engine.newDatabase(folder), "text", "varchar(40)");
    List<String> loads = new ArrayList<>();
    for (String table : TABLES) {
      // LOAD DATA would take an empty field for the empty text.
      String rows =
          Files.readString(statements.rows(table))
              .replace("\r\n", "\n")
              .replaceAll("(?m),(?=,|$)", ",NULL");
      loads.add(
          "LOAD DATA LOCAL INFILE '%s' INTO TABLE %s CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"' ESCAPED BY '' IGNORE 1 LINES (%s)"
              .formatted(
                  Files.writeString(folder.resolve(table + ".csv"), rows), table, header(table)));
    }
    return entrant(
        "limit: LOAD DATA into " + engine, database, () -> loads.forEach(database::execute));
  }

  Entrant csvRead(Path folder) {
    TestDatabase created = Engine.H2.newDatabase(folder);
    // Otherwise H2 would close, and compact its file, after each statement.
    TestDatabase database =
        new TestDatabase(created.url() + ";DB_CLOSE_DELAY=-1", created.user(), created.password());
    return entrant(
        "limit: CSVREAD into H2",
        withTables(database, "varchar", "timestamp with time zone"),
        () -> {
          for (String table : TABLES) {
            database.execute(
                "INSERT INTO %s (%s) SELECT * FROM CSVREAD('%s', NULL, 'charset=UTF-8')"
                    .formatted(table, header(table), statements.rows(table)));
          }
        });
  }

  private String header(String table) throws IOException {
    try (BufferedReader rows = Files.newBufferedReader(statements.rows(table))) {
      return rows.readLine();
    }
  }

  private Entrant entrant(String label, TestDatabase database, Timer.Work load) {
    return new Entrant(
        label,
        load,
        () -> {
          statements.assertMatches(database);
          TABLES.forEach(table -> database.execute("TRUNCATE TABLE " + table));
        });
  }

  private static TestDatabase withTables(TestDatabase database, String text, String instant) {
    String ending =
        database.url().matches("jdbc:(mysql|mariadb):.*")
            ? ", _row bigint AUTO_INCREMENT PRIMARY KEY) CHARSET utf8mb4"
            : ", _row bigint GENERATED BY DEFAULT AS IDENTITY (CACHE 10000) PRIMARY KEY)";
    for (String table : COLUMNS.split(";", -1)) {
      database.execute(
          "CREATE TABLE "
              + table
                  .replace("$text", text)
                  .replace("$instant", instant)
                  .replaceFirst("\\)$", ending));
    }
    return database;
  }
}
