package io.blob2sql.sink.dialect.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.core.value.ColumnType;
import io.blob2sql.sink.dialect.synapse.SynapseDialect;
import io.blob2sql.sink.sql.Ddl;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.Fault;
import io.blob2sql.sink.sql.TableDefinition;
import io.blob2sql.sink.sql.TableName;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements that the two dialects write, and how they judge errors and URLs. */
class TransactSqlTest {
  private final Dialect sqlServer = new SqlServerDialect();
  private final Dialect synapse = new SynapseDialect();

  private static final TableDefinition TABLE =
      new TableDefinition(
          TableName.parse("BI.odd]name"),
          List.of(
              TableDefinition.ColumnDefinition.required("id", "bigint"),
              TableDefinition.ColumnDefinition.optional("code", "text"),
              TableDefinition.ColumnDefinition.optional("body", "xml"),
              TableDefinition.ColumnDefinition.optional("item", "uuid"),
              TableDefinition.ColumnDefinition.optional("at", "timestamptz")),
          List.of("id"),
          List.of("code"),
          List.of("at"));

  @Test
  void sqlServerTablesHaveKeysAndIndexes() throws SQLException {
    assertThat(new Ddl(sqlServer).create(TABLE))
        .containsExactly(
            """
            CREATE TABLE [BI].[odd]]name] (
              [id] bigint NOT NULL,
              [code] nvarchar(255) COLLATE Latin1_General_100_BIN2 NOT NULL,
              [body] xml NULL,
              [item] uniqueidentifier NULL,
              [at] datetimeoffset(7) NULL,
              PRIMARY KEY ([id]),
              UNIQUE ([code])
            )\
            """,
            "CREATE INDEX [odd]]name_at] ON [BI].[odd]]name] ([at])");
  }

  @Test
  void synapseTablesAreHeapsWithoutKeysXmlOrUniqueidentifier() throws SQLException {
    assertThat(new Ddl(synapse).create(TABLE))
        .containsExactly(
            """
            CREATE TABLE [BI].[odd]]name] (
              [id] bigint NOT NULL,
              [code] nvarchar(255) COLLATE Latin1_General_100_BIN2 NOT NULL,
              [body] nvarchar(max) NULL,
              [item] nvarchar(36) NULL,
              [at] datetimeoffset(7) NULL
            ) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)\
            """);
  }

  @Test
  void anUpsertGoesThroughATemporaryTableWithoutMerge() {
    String name = sqlServer.temporaryName("rows");
    assertThat(sqlServer.createTemporary(name, "t.[a]", "FROM [x] t WHERE 1 = 0"))
        .isEqualTo("SELECT t.[a] INTO #rows FROM [x] t WHERE 1 = 0");
    assertThat(synapse.createTemporary(name, "t.[a]", "FROM [x] t WHERE 1 = 0"))
        .isEqualTo(
            "CREATE TABLE #rows WITH (DISTRIBUTION = ROUND_ROBIN, HEAP) AS SELECT t.[a] FROM [x] t WHERE 1 = 0");
    assertThat(sqlServer.update("[x]", name, "t.[k] = s.[k]", List.of("[a]", "[b]")))
        .isEqualTo(
            "UPDATE t SET [a] = s.[a], [b] = s.[b] FROM [x] t JOIN #rows s ON t.[k] = s.[k]");
  }

  @Test
  void columnsAreReadFromTheCatalogOfTheTablesOwnDatabase() {
    List<Object> parameters = new ArrayList<>();
    assertThat(sqlServer.columnsQuery(TableName.parse("other.BI.it's"), parameters))
        .contains("FROM [other].sys.columns c", "generated_always_type")
        .doesNotContain("it's");
    assertThat(synapse.columnsQuery(TableName.parse("stg.Users"), parameters))
        .contains("FROM sys.columns c")
        .doesNotContain("generated_always_type");
    assertThat(parameters).containsExactly("[other].[BI].[it's]", "[stg].[Users]");
  }

  @Test
  void tablesAreReshapedByTheProceduresOfTheirOwnDatabase() {
    TableName table = TableName.parse("other.BI.it's");

    assertThat(sqlServer.renameTable(table, TableName.parse("other.BI.a]b")))
        .isEqualTo("EXEC [other].sys.sp_rename N'[other].[BI].[it''s]', N'a]b'");
    assertThat(sqlServer.renameColumn(TableName.parse("t"), "a.b", "c"))
        .isEqualTo("EXEC sys.sp_rename N'[t].[a.b]', N'c', 'COLUMN'");
    assertThat(sqlServer.comment(table, "c", "/a"))
        .startsWith("EXEC [other].sys.sp_executesql N'DECLARE")
        .endsWith("''COLUMN'', N''c'''");
    assertThat(synapse.renameColumn(TableName.parse("t"), "a", "b"))
        .isEqualTo("EXEC sp_rename N'[t].[a]', N'b', 'COLUMN'");
    assertThat(synapse.renameTable(TableName.parse("s.a"), TableName.parse("s.b")))
        .isEqualTo("RENAME OBJECT [s].[a] TO [b]");
    assertThat(sqlServer.sqlType(ColumnType.parse("text(5000)"), true))
        .startsWith("nvarchar(4000)");
  }

  @Test
  void aCommitThatLeavesATransactionOpenIsAnError() throws SQLException {
    // H2 stands in for the server, and is asked for a constant in place of the count.
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
      sqlServer.afterTransaction(answering(h2, 0));

      assertThatThrownBy(() -> sqlServer.afterTransaction(answering(h2, 1)))
          .hasMessageContaining("left it open");
    }
  }

  private static Connection answering(Connection h2, int count) {
    ClassLoader classes = TransactSqlTest.class.getClassLoader();
    Object statement =
        Proxy.newProxyInstance(
            classes,
            new Class<?>[] {Statement.class},
            (self, method, sql) ->
                sql == null
                    ? null
                    : h2.createStatement()
                        .executeQuery(sql[0].toString().replace("@@TRANCOUNT", "" + count)));
    return (Connection)
        Proxy.newProxyInstance(
            classes, new Class<?>[] {Connection.class}, (self, method, none) -> statement);
  }

  @Test
  void callBecomesTheDriversEscape() {
    assertThat(sqlServer.userStatement(" CALL BI.p(?, ?);\n")).isEqualTo("{CALL BI.p(?, ?)}");
    assertThat(sqlServer.userStatement("EXEC BI.p ?")).isEqualTo("EXEC BI.p ?");
  }

  @ParameterizedTest
  @CsvSource({
    "2627, 23000, Violation of PRIMARY KEY, DATA",
    "9402, S0001, unable to switch the encoding, DATA",
    "50000, S0001, Raised by a procedure, DATA",
    "1205, 40001, Deadlock, CONFLICT",
    "40613, S0001, Database is not currently available, OUTAGE",
    "40197, S0001, Error code 40020., OUTAGE",
    "40197, S0001, Error code 4815., DATA",
    "40197, S0001, Error code 4816., SETUP",
    "4816, S0001, Invalid column type from bcp client, SETUP",
    "229, S0005, Permission denied, SETUP",
    "103010, S0001, Parse error, SETUP",
    "0, 08S01, Connection reset, OUTAGE",
    "0, 22000, An error occurred while reading the value from the stream object, OUTAGE",
    "0, 22026, Out of range, DATA"
  })
  void anErrorMeansTheSameWhenABulkCopyHidesIt(
      int number, String state, String message, Fault fault) {
    SQLException error = new SQLException(message, state, number);
    assertThat(sqlServer.classify(error)).isEqualTo(fault);
    assertThat(sqlServer.classify(new SQLException("Unable to retrieve column metadata.", error)))
        .isEqualTo(fault);
  }

  private static void check(String url) {
    System.clearProperty(AllowedPaths.PROPERTY);
    new SqlServerVendor().check("jdbc:sqlserver://" + url, AllowedPaths.ofWorker());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "host\\instance;password={a;socketFactoryClass=b};sendStringParametersAsUnicode=false",
        "host;integratedSecurity=true;authenticationScheme=NTLM;domain=corp",
        "host;columnEncryptionSetting=disabled",
        "a.database.windows.net:1433;encrypt=true;trustServerCertificate=false;hostNameInCertificate=*.database.windows.net;authentication=ActiveDirectoryServicePrincipal"
      })
  void theseUrlsPass(String url) {
    org.assertj.core.api.Assertions.assertThatNoException().isThrownBy(() -> check(url));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "host;\1socketFactoryClass=x | socketFactoryClass",
        "host;ſocketFactoryClaſſ=x | socketFactoryClass",
        "host;accessTokenCallbackClass=x | accessTokenCallbackClass",
        "host;retryExec=1205:3 | retryExec",
        "host;columnEncryption=Enabled | columnEncryptionSetting",
        "host;keyStoreAuthentication=KeyVaultManagedIdentity | keyStoreAuthentication",
        "host;trusted_connection=true | Azure's own hosts",
        "a.database.windows.net;server=host;authentication=ActiveDirectoryMSI | Azure's own hosts",
        "a.database.windows.net;hostNameInCertificate=host;authentication=ActiveDirectoryMSI | Azure's own hosts",
        "a.database.windows.net;authentication=ActiveDirectoryDefault | developer's tools"
      })
  void theseAreRefusedHoweverTheyAreSpelled(String url, String message) {
    assertThatThrownBy(() -> check(url))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }
}
