package io.blob2sql.sink.dialect.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.sink.sql.Login;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;

/**
 * A MySQL or MariaDB URL as options for MariaDB's driver. Only options that are known to be safe
 * reach the driver. Those of MySQL's own driver are translated.
 *
 * @param address the URL without its options
 */
record MySqlUrl(String address, Map<String, String> options) {
  static final String SSL_MODE = "sslMode";
  static final String CREATE_DATABASE = "createDatabaseIfNotExist";

  /**
   * The driver is not told of a failover mode, in which it would reconnect in silence and without
   * the session's settings. It tries the hosts in turn anyway.
   */
  private static final Pattern FORM =
      Pattern.compile(
          "jdbc:(?:mysql|mariadb):(?:sequential:|failover:)?(//[\\w.,:\\[\\]-]+(?:/[^/?]*)?)(?:\\?(.*))?");

  private static final List<String> FILES =
      List.of("serverSslCert", "serverRsaPublicKeyFile", "keyStore", "trustStore");
  private static final List<String> PASSED =
      List.of(
          "user",
          "password",
          SSL_MODE,
          "connectTimeout",
          "socketTimeout",
          "allowPublicKeyRetrieval",
          CREATE_DATABASE,
          "useCompression",
          "keyPassword",
          "keyStorePassword",
          "keyStoreType",
          "trustStorePassword",
          "trustStoreType",
          "enabledSslProtocolSuites",
          "enabledSslCipherSuites",
          "sessionVariables",
          "allowLocalInfile",
          "tcpKeepAlive");

  /** These tune a driver in ways that the sink settles for itself. */
  private static final Pattern IGNORED =
      Pattern.compile(
          "(?i)rewriteBatchedStatements|useUnicode|characterEncoding|serverTimezone|connectionTimeZone|autoReconnect"
              + "|use\\w*PrepStmts|cachePrepStmts|prepStmtCache\\w*|useLegacyDatetimeCode|zeroDateTimeBehavior|permitMysqlScheme"
              + "|allowMultiQueries|nullCatalogMeansCurrent|useBulkStmts|connectionCollation|enabledTLSProtocols|tinyInt1isBit");

  static MySqlUrl parse(String url) {
    Matcher parts = FORM.matcher(url);
    if (!parts.matches()) {
      throw Login.malformed("jdbc:mysql://host:3306/database");
    }
    Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String option : requireNonNullElse(parts.group(2), "").split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (!option.isEmpty() && !IGNORED.matcher(pair[0]).matches()) {
        given.put(pair[0], pair.length < 2 ? "" : decode(pair[1], url));
      }
    }
    translate(given);
    Map<String, String> options = new HashMap<>();
    given.forEach((name, value) ->
        options.put(
            Stream.concat(FILES.stream(), PASSED.stream())
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> Login.refusedOption(name)),
            value));
    return new MySqlUrl("jdbc:mariadb:" + parts.group(1), options);
  }

  private static void translate(Map<String, String> options) {
    String useSsl = options.remove("useSSL");
    boolean required = Boolean.parseBoolean(options.remove("requireSSL"));
    boolean verified = Boolean.parseBoolean(options.remove("verifyServerCertificate"));
    if ("PREFERRED".equalsIgnoreCase(options.get(SSL_MODE))) {
      options.remove(SSL_MODE);
    } else if (verified) {
      options.putIfAbsent(SSL_MODE, "verify-ca");
    } else if (useSsl != null || required) {
      options.putIfAbsent(SSL_MODE, required || Boolean.parseBoolean(useSsl) ? "trust" : "disable");
    }
    String infile = options.remove("allowLoadLocalInfile");
    if (infile != null) {
      options.put("allowLocalInfile", infile);
    }
  }

  /** MySQL's driver decodes percent signs, and MariaDB's does not. */
  private static String decode(String value, String url) {
    try {
      return url.startsWith("jdbc:mysql:") ? URLDecoder.decode(value, UTF_8) : value;
    } catch (IllegalArgumentException e) {
      throw new ConfigException(Login.URL + " has a % that starts no escape. Write it as %25.");
    }
  }

  void checkFiles(AllowedPaths allowed) {
    for (String option : FILES) {
      String value = options.get(option);
      if (value != null && !value.startsWith("-----BEGIN")) {
        // The driver would take anything else for a URL or a resource.
        if (!Path.of(value).isAbsolute()) {
          throw new ConfigException(Login.URL + " must give " + option + " as an absolute path.");
        }
        allowed.check(Login.URL, value);
      }
    }
  }

  @Override
  public String toString() {
    return address;
  }
}
