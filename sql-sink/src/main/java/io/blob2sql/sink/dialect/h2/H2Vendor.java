package io.blob2sql.sink.dialect.h2;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.Login;
import io.blob2sql.sink.sql.Vendor;
import java.io.File;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;
import org.h2.Driver;

/** H2, which runs inside the worker and so is allowed little. */
public final class H2Vendor implements Vendor {
  private static final String PREFIX = "jdbc:h2:";
  private static final Pattern ELSEWHERE = Pattern.compile("(mem|tcp|ssl):.*");
  private static final Pattern OPTION =
      Pattern.compile(
          "(?i)(USER|PASSWORD|MODE|SCHEMA|IFEXISTS|AUTO_SERVER|CACHE_SIZE|LOCK_TIMEOUT|NON_KEYWORDS|DB_CLOSE_DELAY"
              + "|DB_CLOSE_ON_EXIT|DATABASE_TO_LOWER|DATABASE_TO_UPPER|CASE_INSENSITIVE_IDENTIFIERS|DEFAULT_NULL_ORDERING)=.*");
  private static final Pattern WORD_VALUE = Pattern.compile("(?i)(USER|PASSWORD)=.*|\\w+=[\\w,-]*");
  private static final Pattern ONE_CHANGE =
      Pattern.compile("(?is)\\s*(INSERT|UPDATE|DELETE|MERGE|CALL|SELECT)\\b[^;]*;?\\s*");
  private static final Pattern REACHES_OUT =
      Pattern.compile("FILE_READ|FILE_WRITE|CSVREAD|CSVWRITE|LINK_SCHEMA|U&");

  @Override
  public boolean accepts(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public void check(String url, AllowedPaths allowed) {
    String[] parts = url.substring(PREFIX.length()).split(";", -1);
    for (String option : List.of(parts).subList(1, parts.length)) {
      if (!option.isEmpty()
          && !(OPTION.matcher(option).matches() && WORD_VALUE.matcher(option).matches())) {
        throw Login.refusedOption(option.split("=", 2)[0]);
      }
    }
    if (!ELSEWHERE.matcher(parts[0]).matches()) {
      String path = parts[0].replaceFirst("^file:", "");
      if (path.matches("\\w{2,}:.*|~.*") || (File.separatorChar == '/' && path.contains("\\"))) {
        throw Login.malformed("jdbc:h2:/folder/name");
      }
      allowed.check(Login.URL, path + ".mv.db");
    }
  }

  @Override
  public void checkStatement(String setting, String sql) {
    if (!ONE_CHANGE.matcher(sql).matches()
        || REACHES_OUT.matcher(sql.toUpperCase(Locale.ROOT)).find()) {
      throw new ConfigException(
          setting
              + " must be one INSERT, UPDATE, DELETE, MERGE, CALL or SELECT that names no file, since H2 runs inside the worker.");
    }
  }

  @Override
  public boolean createsDatabases(String url) {
    return !url.matches("jdbc:h2:(tcp|ssl):.*");
  }

  @Override
  public Connection connect(Login login) throws SQLException {
    Connection connection = new Driver().connect(login.url(), login.properties());
    // By default H2 writes a commit up to half a second later, after Kafka may have been told.
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET LOCK_TIMEOUT 10000");
      statement.execute("SET TIME ZONE 'UTC'");
      try (ResultSet admin =
          statement.executeQuery(
              "SELECT IS_ADMIN FROM INFORMATION_SCHEMA.USERS WHERE UPPER(USER_NAME) = UPPER(CURRENT_USER)")) {
        if (admin.next() && admin.getBoolean(1)) {
          statement.execute("SET WRITE_DELAY 0");
        }
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public Dialect detect(Connection connection) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    return new H2Dialect(
        connection.getCatalog(),
        database.storesUpperCaseIdentifiers(),
        database.storesLowerCaseIdentifiers());
  }

  @Override
  public List<Map.Entry<String, Dialect>> dialects() {
    return List.of(Map.entry("h2", new H2Dialect("", true, false)));
  }
}
