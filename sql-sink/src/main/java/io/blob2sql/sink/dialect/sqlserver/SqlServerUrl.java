package io.blob2sql.sink.dialect.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.core.config.EntraHosts;
import io.blob2sql.sink.sql.Login;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;

/** Refuses the URLs that make Microsoft's driver run code, read files or give away a token. */
final class SqlServerUrl {
  private static final List<String> AZURE_HOSTS =
      List.of(
          "*.database.windows.net",
          "*.sql.azuresynapse.net",
          "*.database.fabric.microsoft.com",
          "*.database.usgovcloudapi.net",
          "*.sql.azuresynapse.usgovcloudapi.net",
          "*.database.chinacloudapi.cn",
          "*.sql.azuresynapse.azure.cn");
  private static final List<String> FILES =
      List.of("trustStore", "serverCertificate", "clientCertificate", "clientKey");

  /** Classes to load, statements run twice, and Always Encrypted with its key stores. */
  private static final Pattern REFUSED =
      Pattern.compile(
          "\\w*Class|\\w*ConstructorArg|jaasConfigurationName|retryExec|columnEncryptionSetting|(keyStore|keyVault|enclave)\\w*");

  private SqlServerUrl() {}

  static void check(String url, AllowedPaths allowed) {
    Map<String, String> options = options(url);
    Map<String, String> defaults = options("jdbc:sqlserver://");
    options.forEach((option, value) -> {
      if (REFUSED.matcher(option).matches() && !value.equals(defaults.get(option))) {
        throw Login.refusedOption(option);
      }
      if (FILES.contains(option)) {
        allowed.check(Login.URL, value);
      }
    });
    String login = options.getOrDefault("authentication", "").toLowerCase(Locale.ROOT);
    if (login.endsWith("interactive") || login.endsWith("default")) {
      throw new ConfigException(
          Login.URL
              + " asks for a login that opens a browser or runs a developer's tools. Use authentication=ActiveDirectoryManagedIdentity or ActiveDirectoryServicePrincipal.");
    }
    boolean entra = !List.of("", "notspecified", "sqlpassword").contains(login);
    // NTLM takes the config's own password. The other schemes take the worker's ticket.
    boolean workersTicket =
        Boolean.parseBoolean(options.get("integratedSecurity"))
            && !"NTLM".equalsIgnoreCase(options.get("authenticationScheme"));
    if (entra || workersTicket) {
      checkTokenHosts(options);
    }
  }

  private static void checkTokenHosts(Map<String, String> options) {
    EntraHosts hosts = EntraHosts.ofWorker(AZURE_HOSTS);
    hosts.check(Login.URL, options.getOrDefault("serverName", "localhost"));
    for (String option : List.of("failoverPartner", "hostNameInCertificate")) {
      if (options.containsKey(option)) {
        hosts.check(Login.URL, options.get(option).replace("*.", "any."));
      }
    }
    if (Boolean.parseBoolean(options.get("trustServerCertificate"))
        || !options.getOrDefault("encrypt", "true").matches("(?i)true|mandatory|strict")) {
      throw new ConfigException(
          Login.URL
              + " would send a token over a connection that is not verified. Remove encrypt=false and trustServerCertificate=true.");
    }
  }

  /** As the driver itself reads them, under its own names, with its defaults. */
  private static Map<String, String> options(String url) {
    Map<String, String> options = new HashMap<>();
    try {
      for (DriverPropertyInfo option :
          new SQLServerDriver().getPropertyInfo(url, new Properties())) {
        if (option.value != null && !option.value.isEmpty()) {
          options.put(option.name, option.value);
        }
      }
      return options;
    } catch (SQLException e) {
      throw Login.malformed("jdbc:sqlserver://host:1433;databaseName=name");
    }
  }
}
