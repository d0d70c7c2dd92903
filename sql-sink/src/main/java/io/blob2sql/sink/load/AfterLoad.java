package io.blob2sql.sink.load;

import io.blob2sql.core.Suggestions;
import io.blob2sql.core.read.DocumentReader;
import io.blob2sql.core.split.SplitDocument;
import io.blob2sql.sink.layout.Input;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Fault;
import io.blob2sql.sink.sql.FaultException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;

/** The user's {@code after.load.sql}, with its named parameters found. */
public final class AfterLoad {
  public static final String SETTING = "after.load.sql";

  /** A parameter, or something that only looks as if it held one. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^]:]*+]|--[^\\n]*+|/\\*.*?\\*/|(\\$\\w*\\$).*?\\1|::|(?<!\\w):([a-z_]+)");

  private static final List<String> NAMES = List.of("file_id", "path", "document");

  private final String sql;
  private final List<String> parameters = new ArrayList<>();

  public AfterLoad(String given) {
    sql =
        TOKEN
            .matcher(given)
            .replaceAll(token ->
                token.group(2) == null
                    ? Matcher.quoteReplacement(token.group())
                    : mark(token.group(2)));
  }

  private String mark(String name) {
    if (!NAMES.contains(name.toLowerCase(Locale.ROOT))) {
      throw new ConfigException(
          SETTING + " has the parameter :" + name + ". " + Suggestions.forName(name, NAMES));
    }
    parameters.add(name.toLowerCase(Locale.ROOT));
    return "?";
  }

  void run(Session session, long fileId, Input input) throws SQLException {
    if (input.document() instanceof SplitDocument && parameters.contains("document")) {
      throw new FaultException(
          Fault.DATA,
          ":document needs the file as it is, and the source has split it. Remove split.path.");
    }
    Database database = session.database;
    Map<String, Object> values =
        Map.of(
            "file_id",
            fileId,
            "path",
            input.file().documentPath(),
            "document",
            input.newText(new DocumentReader(session.settings.reading())));
    try {
      database.call(sql, parameters.stream().map(values::get).toArray());
    } catch (SQLException e) {
      throw new FaultException(
          database.classify(e), SETTING + " failed: " + database.login().describe(e));
    }
  }
}
