package io.blob2sql.distribution;

import static java.util.stream.Collectors.joining;

import io.blob2sql.core.config.ContainerSettings;
import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.sink.SqlSinkConnector;
import io.blob2sql.source.BlobSourceConnector;
import io.blob2sql.transforms.Explode;
import io.blob2sql.transforms.ParseXml;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.connect.sink.SinkRecord;

/** Writes docs/settings.md from the plugins' own definitions. */
final class SettingsPage {
  private static final String HEAD =
      """
      # Settings

      <!-- Generated from the ConfigDefs by SettingsPage. SettingsTest fails when it is stale, and says how to renew it. -->

      Both connectors also take Connect's own settings, such as `tasks.max`, `topics` and `value.converter`; the pages of
      the [source](source.md) and the [sink](sink.md) say what those need. A list has commas between its items. Connect
      hides a password's value in its log and in the answer to a validation.
      """;

  private final StringBuilder page = new StringBuilder(HEAD);

  private SettingsPage() {}

  static String text() {
    SettingsPage page = new SettingsPage();
    page.plugin(
        "Source", "`io.blob2sql.source.BlobSourceConnector`.", new BlobSourceConnector().config());
    page.plugin("Sink", "`io.blob2sql.sink.SqlSinkConnector`.", new SqlSinkConnector().config());
    page.plugin(
        "ParseXml and ParseJson",
        "A [transform's](transforms.md) settings go after `transforms.ALIAS.`. These two ignore `input.format`.",
        new ParseXml.Value<SinkRecord>().config());
    page.plugin(
        "Explode",
        "`io.blob2sql.transforms.Explode$Value` and `$Key`.",
        new Explode.Value<SinkRecord>().config());
    page.page.append("\n## Reading\n\nSee [Reading options](reading.md).\n");
    page.table(ReadingSettings.define(new ConfigDef()), ReadingSettings.GROUP);
    page.page.append(
        "\n### %s\n\nThe sink and the transforms take these for a `blob:` folder in `xml.schema`. The source uses its own container.\n"
            .formatted(ContainerSettings.SCHEMAS_GROUP));
    page.table(
        ContainerSettings.defineForSchemas(new ConfigDef()), ContainerSettings.SCHEMAS_GROUP);
    return page.page.toString();
  }

  private void plugin(String title, String introduction, ConfigDef definition) {
    page.append(
        "\n## %s\n\n%s The [reading settings](#reading) apply too.\n"
            .formatted(title, introduction));
    for (String group : definition.groups()) {
      if (!group.equals(ReadingSettings.GROUP) && !group.equals(ContainerSettings.SCHEMAS_GROUP)) {
        page.append("\n### ").append(group).append('\n');
        table(definition, group);
      }
    }
  }

  private void table(ConfigDef definition, String group) {
    page.append("\n| Setting | Takes | Default | Meaning |\n|---|---|---|---|\n");
    definition.configKeys().values().stream()
        .filter(key -> group.equals(key.group))
        .sorted(Comparator.comparingInt(key -> key.orderInGroup))
        .forEach(key ->
            page.append(
                "| `%s` | %s | %s | %s |\n"
                    .formatted(
                        key.name, takes(key), defaultValue(key), escape(key.documentation))));
  }

  private static String takes(ConfigKey key) {
    return key.recommender == null || key.name.equals(ReadingSettings.FILE_ENCODING)
        ? key.type.name().toLowerCase(Locale.ROOT)
        : key.recommender.validValues(key.name, Map.of()).stream()
            .map(choice -> "`" + choice + "`")
            .collect(joining(", "));
  }

  private static String defaultValue(ConfigKey key) {
    if (!key.hasDefault()) {
      return "required";
    }
    String text = ConfigDef.convertToString(key.defaultValue, key.type);
    return text == null || text.isEmpty() ? "" : "`" + text + "`";
  }

  private static String escape(String text) {
    return text.replaceAll("[*|<]|\\b_|_\\b", "\\\\$0");
  }
}
