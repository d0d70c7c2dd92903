package io.blob2sql.benchmarks.pipeline;

import static java.util.stream.Collectors.joining;

import io.blob2sql.testing.Folders;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Shared;
import io.blob2sql.testing.workloads.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** What a database can do by itself with the statements, into tables that have a primary key. */
final class Peers {
  static final List<String> TABLES = List.of("statement", "entry", "transaction");

  private static final String COLUMNS =
      """
      statement (statement_id varchar(40) PRIMARY KEY, message_id $text, created_at $instant, iban $text, currency $text,
        owner_name $text, opening_balance decimal(24,2), closing_balance decimal(24,2), closing_side $text);
      entry (entry_ref varchar(40) PRIMARY KEY, statement_id $text, amount decimal(24,2), currency $text,
        credit_debit $text, status $text, booking_date date, value_date date, servicer_ref $text, additional_info $text);
      transaction (tx_id varchar(40) PRIMARY KEY, entry_ref $text, statement_id $text, end_to_end_id $text,
        mandate_id $text, amount decimal(24,2), currency $text, debtor_name $text, debtor_iban $text,
        creditor_name $text, remittance $text)""";

  private final Timer timer;
  private final Workload statements;

  Peers(Timer timer, Workload statements) {
    this.timer = timer;
    this.statements = statements;
  }

  void xmlTable() throws Exception {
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
    time(
        "peer: XMLTABLE on two connections",
        database,
        () -> {
          Thread other = new Thread(() -> database.execute(script.replace(":part", "1")));
          other.start();
          database.execute(script.replace(":part", "0"));
          other.join();
        });
  }

  void copy() throws Exception {
    TestDatabase database =
        withTables(PostgresServer.shared().newDatabase(), "text", "timestamptz");
    try (Connection connection = database.connect()) {
      time(
          "limit: COPY of ready-made CSV",
          database,
          () -> {
            for (String table : TABLES) {
              copy(
                  connection,
                  "COPY " + table + " FROM STDIN (FORMAT csv, HEADER)",
                  statements.rows(table));
            }
          });
    }
  }

  static void copy(Connection connection, String statement, Path file)
      throws SQLException, IOException {
    try (InputStream rows = Files.newInputStream(file)) {
      connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement, rows);
    }
  }

  void loadData(Engine engine, Path folder) throws Exception {
    TestDatabase database = withTables(engine.newDatabase(folder), "text", "varchar(40)");
    List<String> loads = new ArrayList<>();
    for (String table : TABLES) {
      // LOAD DATA would take an empty field for the empty text.
      String rows =
          Files.readString(statements.rows(table))
              .replace("\r\n", "\n")
              .replaceAll("(?m),(?=,|$)", ",NULL");
      loads.add(
          "LOAD DATA LOCAL INFILE '%s' INTO TABLE %s CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"' ESCAPED BY '' IGNORE 1 LINES"
              .formatted(Files.writeString(folder.resolve(table + ".csv"), rows), table));
    }
    time("limit: LOAD DATA into " + engine, database, () -> loads.forEach(database::execute));
  }

  void csvRead(Path folder) throws Exception {
    TestDatabase database =
        withTables(Engine.H2.newDatabase(folder), "varchar", "timestamp with time zone");
    try (Connection open = database.connect();
        Statement statement = open.createStatement()) {
      time(
          "limit: CSVREAD into H2",
          database,
          () -> {
            for (String table : TABLES) {
              statement.execute(
                  "INSERT INTO %s SELECT * FROM CSVREAD('%s', NULL, 'charset=UTF-8')"
                      .formatted(table, statements.rows(table)));
            }
          });
    }
  }

  private void time(String label, TestDatabase database, Timer.Work load) throws Exception {
    timer.time(
        label,
        1,
        load,
        () -> {
          statements.assertMatches(database);
          TABLES.forEach(table -> database.execute("TRUNCATE TABLE " + table));
        });
  }

  private static TestDatabase withTables(TestDatabase database, String text, String instant) {
    String options = database.url().startsWith("jdbc:mysql:") ? " CHARSET utf8mb4" : "";
    for (String table : COLUMNS.split(";", -1)) {
      database.execute(
          "CREATE TABLE " + table.replace("$text", text).replace("$instant", instant) + options);
    }
    return database;
  }
}
