package io.blob2sql.distribution;

import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.Ports;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.tools.Server;

/** A database of any engine that a worker can reach, with a recipe's SQL in that engine's words. */
public final class RecipeDatabase implements AutoCloseable {
  private static final Pattern TABLE =
      Pattern.compile("(?s)CREATE TABLE (\\S+) \\((.*?)\\)( WITH \\(.*| CHARSET \\w+)?");
  private static final String SCHEMA = "CREATE SCHEMA ";

  private static final String POSTGRES_PROCEDURE =
      """
      CREATE PROCEDURE BI.SPLIT_BANK_FILE(file_id bigint, document text) LANGUAGE sql AS $$
        INSERT INTO BI.BANK_ENTRY SELECT file_id, e.*
        FROM CAST(document AS xml) AS parsed, xmltable('//*[local-name() = "Ntry"]' PASSING parsed COLUMNS
          statement_id text PATH '../*[local-name() = "Id"]',
          entry_ref text PATH '*[local-name() = "NtryRef"]',
          amount numeric PATH '*[local-name() = "Amt"]') e $$\
      """;
  private static final String MYSQL_PROCEDURE =
      """
      CREATE PROCEDURE BI.SPLIT_BANK_FILE(file_id bigint, document longtext CHARSET utf8mb4) BEGIN
        DECLARE n int DEFAULT 1;
        WHILE n <= ExtractValue(document, 'count(//Ntry)') DO
          INSERT INTO BI.BANK_ENTRY VALUES (file_id, ExtractValue(document, '//Stmt/Id'),
            ExtractValue(document, '//Ntry[$n]/NtryRef'), ExtractValue(document, '//Ntry[$n]/Amt'));
          SET n = n + 1;
        END WHILE;
      END\
      """;

  final TestDatabase database;
  private final Engine engine;
  private Server h2;

  RecipeDatabase(Engine engine, Path folder) throws SQLException {
    this.engine = engine;
    TestDatabase made = engine.newDatabase(folder);
    if (engine == Engine.H2) {
      // The worker and the test cannot both open H2's file.
      made.execute("SET DB_CLOSE_DELAY 0");
      System.setProperty("h2.bindAddress", Ports.LOOPBACK);
      h2 = Server.createTcpServer("-tcpPort", "" + Ports.free()).start();
      String address = "h2:tcp://%s:%d/".formatted(Ports.LOOPBACK, h2.getPort());
      made = new TestDatabase(made.url().replace("h2:", address), made.user(), made.password());
    }
    database = made;
  }

  /** Runs a script as it is on the engines that it was written for, and translated on others. */
  void run(String script, Engine... writtenFor) throws IOException {
    for (String sql : ConfigFiles.statements(script)) {
      Matcher table = TABLE.matcher(sql);
      if (sql.startsWith(SCHEMA)) {
        engine.createSchema(database, sql.substring(SCHEMA.length()));
      } else if (List.of(writtenFor).contains(engine)) {
        database.execute(sql);
      } else if (table.matches()) {
        engine.create(
            database,
            table.group(1),
            table
                .group(2)
                .replaceAll("nvarchar\\(max\\)|longtext", "\\$text")
                .replace(" xml", " $xml"));
      } else {
        database.execute(bankProcedure());
      }
    }
  }

  private String bankProcedure() {
    if (engine == Engine.H2) {
      return "CREATE ALIAS BI.SPLIT_BANK_FILE FOR '" + getClass().getName() + ".splitBankFile'";
    }
    return engine.isMySql() ? MYSQL_PROCEDURE : POSTGRES_PROCEDURE;
  }

  /** H2's procedures are Java methods. */
  public static void splitBankFile(Connection connection, long fileId, String document)
      throws SQLException {
    String id = document.substring(document.indexOf("<Id>") + 4, document.indexOf("</Id>"));
    Matcher entry =
        Pattern.compile("<NtryRef>(\\w+)</NtryRef>\\s*<Amt[^>]*>([^<]+)").matcher(document);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO BI.BANK_ENTRY VALUES (?, ?, ?, ?)")) {
      while (entry.find()) {
        insert.setLong(1, fileId);
        insert.setString(2, id);
        insert.setString(3, entry.group(1));
        insert.setString(4, entry.group(2));
        insert.executeUpdate();
      }
    }
  }

  @Override
  public void close() {
    if (h2 != null) {
      h2.stop();
    }
  }
}
