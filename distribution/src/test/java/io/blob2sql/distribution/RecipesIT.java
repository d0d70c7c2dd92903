package io.blob2sql.distribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/** The recipes in {@code config}, on every database, with only their connections changed. */
class RecipesIT {
  private static final String STATEMENT =
      """
      <?xml version="1.0" encoding="%s"?>
      <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt><Id>%s</Id>
      <Ntry><NtryRef>001</NtryRef><Amt Ccy="EUR">9007199254740993.01</Amt><AddtlNtryInf>Büro</AddtlNtryInf></Ntry>
      <Ntry><NtryRef>002</NtryRef><Amt Ccy="EUR">%s</Amt></Ntry>
      </Stmt></BkToCstmrStmt></Document>\
      """;

  @TempDir Path folder;
  private final BlobContainerClient container = AzuriteServer.shared().newContainer();
  private RecipeDatabase recipe;
  private Pipeline pipeline;

  private void connect(Engine engine) throws SQLException {
    recipe = new RecipeDatabase(engine, folder);
    pipeline = new Pipeline(Cluster.WORKER, recipe.database).fromContainer(container);
  }

  @AfterEach
  void stop() {
    if (recipe != null) {
      pipeline.close();
      recipe.close();
    }
  }

  private void upload(String path, String content) {
    upload(path, content.getBytes(UTF_8));
  }

  private void upload(String path, byte[] content) {
    container.getBlobClient(path).upload(BinaryData.fromBytes(content));
  }

  private List<String> rows(String query) {
    return recipe.database.rows(query);
  }

  @ParameterizedTest
  @EnumSource
  void bankFilesAreKeptWholeAndSplitByAMapping(Engine engine) throws Exception {
    connect(engine);
    recipe.run("bank-files/tables.sql", Engine.SQL_SERVER);
    assertSplitsBankFiles("mapping-sink");
    assertThat(rows("SELECT STATEMENT_ID FROM BI.BANK_STATEMENT"))
        .containsExactlyInAnyOrder("0041", "0042");
  }

  /** Synapse has no XML methods for a procedure to use. */
  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "SYNAPSE")
  void bankFilesAreKeptWholeAndSplitByAProcedure(Engine engine) throws Exception {
    connect(engine);
    recipe.run("bank-files/tables.sql", Engine.SQL_SERVER);
    recipe.run("bank-files/procedure.sql", Engine.SQL_SERVER);
    assertSplitsBankFiles("procedure-sink");
  }

  private void assertSplitsBankFiles(String sink) throws IOException {
    String first = "\uFEFF" + STATEMENT.formatted("UTF-8", "0041", "0.10");
    upload("MainFolder/k3Fz.xml", first);
    upload("MainFolder/sent again.XML", first);
    upload(
        "MainFolder/90aa.xml", STATEMENT.formatted("ISO-8859-1", "0042", "2").getBytes(ISO_8859_1));
    upload("MainFolder/bad.xml", STATEMENT.formatted("UTF-8", "0043", "9".repeat(20)));
    upload("Elsewhere/other.xml", STATEMENT.formatted("UTF-8", "0044", "1"));
    ConfigFiles.configure(pipeline, "bank-files/blob-source", "bank-files/" + sink)
        .start()
        .awaitFiles(4);

    assertThat(rows("SELECT status FROM blob2sql_files"))
        .containsExactlyInAnyOrder("loaded", "loaded", "duplicate", "rejected");
    assertThat(rows("SELECT XML_DATA FROM BI.XML_IMPORT"))
        .hasSize(2)
        .allMatch(xml -> xml.contains(">Büro<"));
    assertThat(rows("SELECT STATEMENT_ID, ENTRY_REF, AMOUNT FROM BI.BANK_ENTRY"))
        .containsExactlyInAnyOrder(
            "0041|001|9007199254740993.01000",
            "0041|002|0.10000",
            "0042|001|9007199254740993.01000",
            "0042|002|2.00000");
  }

  @ParameterizedTest
  @EnumSource
  void channelsAreLookedUpAndANewOneNeedsNoRestart(Engine engine) throws Exception {
    engine.assumeConstraints();
    connect(engine);
    recipe.run("channels/tables.sql", Engine.MYSQL, Engine.MYSQL_STOCK, Engine.MARIADB);
    recipe.database.execute("INSERT INTO channel VALUES (7, 'general')");
    upload(
        "general/2026-01-01.json",
        """
        [{"user": "U1", "ts": "1767225600.000100", "text": "Hi 😀", "user_profile": {"real_name": "Build bot"}},
         {"ts": "1767225601.000200"}]\
        """);
    upload("general/2026-01-02.json", "[]");
    upload("later/early.json", "[{\"ts\": 1}]");
    ConfigFiles.configure(pipeline, "channels/blob-source", "channels/sql-sink")
        .start()
        .awaitFiles(3);
    assertThat(rows("SELECT error FROM blob2sql_files WHERE status = 'rejected'"))
        .singleElement()
        .asString()
        .contains("\"later\" matches no rows of channel");

    recipe.database.execute("INSERT INTO channel VALUES (8, 'later')");
    upload("later/2026-01-03.json", "[{\"ts\": 2, \"text\": \"New\"}]");
    pipeline.awaitFiles(4);

    assertThat(
            rows(
                "SELECT channel_id, user_id, real_name, ts, body FROM message ORDER BY channel_id, ts"))
        .containsExactly(
            "7|U1|Build bot|1767225600.000100|Hi 😀",
            "7|null|null|1767225601.000200|null",
            "8|null|null|2.000000|New");
  }

  @ParameterizedTest
  @EnumSource
  void feedsAreStagedWhateverCharactersTheyHold(Engine engine) throws Exception {
    connect(engine);
    recipe.run("synapse-staging/tables.sql", Engine.SYNAPSE);
    String user = "{\"name\": \"a,b|c;'d' \\\"e\\\" \\\\N 株 😀\"}";
    String users = "[\r\n" + ("\t" + user + ",\r\n").repeat(200) + "{}]\n";
    upload("users/2026/01/all.json", users);
    upload("invoices/1.xml", "<invoice total='1,00'>é</invoice>");
    upload("events/day.jsonl", user + "\r\n\r\n[2]\n");
    upload("products/all.json", "[{\"sku\": \"007\", \"attributes\": {\"sizes\": [1.10, 2]}}]");
    upload("unknown/a.json", "{}");
    ConfigFiles.configure(pipeline, "synapse-staging/blob-source", "synapse-staging/sql-sink")
        .start()
        .awaitFiles(5);

    assertThat(rows("SELECT Prop_0 FROM stg.UsersJson")).containsExactly(users);
    // On PostgreSQL, the sink creates names as they are written.
    String quote = engine == Engine.POSTGRESQL ? "\"" : "";
    Function<String, List<String>> created = sql -> rows(sql.replace("`", quote));
    assertThat(created.apply("SELECT `FilePath`, `Prop_0` FROM stg.`InvoicesXml`"))
        .containsExactly("invoices/1.xml|<invoice total='1,00'>é</invoice>");
    assertThat(created.apply("SELECT `Prop_0` FROM stg.`EventsJson` ORDER BY _row"))
        .containsExactly(user, "[2]");
    assertThat(created.apply("SELECT `Sku`, `Attributes` FROM stg.`Products`"))
        .singleElement()
        .asString()
        .isEqualToIgnoringWhitespace("007|{\"sizes\":[1.10,2]}");
    assertThat(rows("SELECT path FROM blob2sql_files WHERE status = 'rejected'"))
        .containsExactly("unknown/a.json");
  }
}
