package io.blob2sql.sink.dialect.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.Login;
import io.blob2sql.sink.sql.Vendor;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;
import org.postgresql.Driver;

/** PostgreSQL's own driver. */
public final class PostgresVendor implements Vendor {
  /** A worker that is lost in mid-transaction must not keep its successor waiting for its locks. */
  private static final String SESSION =
      """
      SELECT set_config(name, wanted, false) FROM (VALUES ('tcp_keepalives_idle', '60'),
        ('tcp_keepalives_interval', '10'), ('idle_in_transaction_session_timeout', '%ds')) AS s (name, wanted)
      WHERE name LIKE 'tcp%%' OR current_setting(name) = '0'\
      """
          .formatted(SILENCE_SECONDS);

  /** The stock compression of long values takes longer than parsing them. */
  private static final String FAST_COMPRESSION =
      """
      SELECT set_config(name, 'lz4', false) FROM pg_settings
      WHERE name = 'default_toast_compression' AND source = 'default' AND 'lz4' = ANY (enumvals)\
      """;

  private static final Pattern FILES = Pattern.compile("sslcert|sslkey|sslrootcert");
  private static final Pattern REFUSED =
      Pattern.compile(
          "(?i).*(factory|class|callback|verifier|plugin|file|jaas|datatype|service).*|autosave");
  private static final Pattern OWN_TLS =
      Pattern.compile("org\\.postgresql\\.ssl\\.(DefaultJavaSSL|NonValidating|LibPQ)Factory");

  @Override
  public boolean accepts(String url) {
    return url.startsWith("jdbc:postgresql:");
  }

  @Override
  public void check(String url, AllowedPaths allowed) {
    String[] halves = url.split("\\?", 2);
    for (String option : halves.length < 2 ? new String[0] : halves[1].split("&", -1)) {
      String[] pair = option.split("=", 2);
      String value = pair.length < 2 ? "" : decode(pair[1]);
      if (FILES.matcher(pair[0]).matches()) {
        allowed.check(Login.URL, value);
      } else if (REFUSED.matcher(pair[0]).matches()
          && !(pair[0].equals("sslfactory") && OWN_TLS.matcher(value).matches())) {
        throw Login.refusedOption(pair[0]);
      }
    }
    // The driver logs a URL that it cannot parse, so it is not shown the options.
    if (halves[0].contains("@") || Driver.parseURL(halves[0], noPassword()) == null) {
      throw malformed();
    }
  }

  @Override
  public Connection connect(Login login) throws SQLException {
    Properties properties = noPassword();
    properties.putAll(login.properties());
    properties.setProperty("ApplicationName", "blob2sql");
    properties.setProperty("loginTimeout", String.valueOf(LOGIN_SECONDS));
    properties.setProperty("socketTimeout", String.valueOf(SILENCE_SECONDS));
    properties.setProperty("tcpKeepAlive", "true");
    Connection connection = new Driver().connect(login.url(), properties);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    return connection;
  }

  @Override
  public Dialect detect(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // The driver sets the worker's zone, which a table's defaults and triggers would then see.
      statement.execute("SET TIME ZONE 'UTC'");
      statement.execute(SESSION + ";" + FAST_COMPRESSION);
    }
    return new PostgresDialect();
  }

  @Override
  public List<Map.Entry<String, Dialect>> dialects() {
    return List.of(Map.entry("postgresql", new PostgresDialect()));
  }

  /** Given no password at all, the driver would use the worker's own .pgpass. */
  private static Properties noPassword() {
    Properties properties = new Properties();
    properties.setProperty("password", "");
    return properties;
  }

  private static String decode(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  private static ConfigException malformed() {
    return Login.malformed("jdbc:postgresql://host:5432/database");
  }
}
