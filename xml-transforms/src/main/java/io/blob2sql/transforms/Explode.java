package io.blob2sql.transforms;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.config.SettingGroup;
import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.path.Path;
import io.blob2sql.core.path.Step;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.read.ReadingOptions;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Turns a document into flat rows: an array of Structs, one Struct, or JSON Lines. */
public abstract class Explode<R extends ConnectRecord<R>> extends DocumentTransform<R> {
  static final String ROWS = "rows";
  static final String COLUMNS = "columns";
  static final String PARENT_ROWS = "parent.rows";
  private static final String OUTPUT = "output";

  private enum Output {
    ARRAY,
    ROW,
    JSON
  }

  private final SchemaCache schemas = new SchemaCache();
  private FlatRows.@Nullable Source source;
  private Output output = Output.ARRAY;

  private Explode(Part part) {
    super(part);
  }

  @Override
  public final ConfigDef config() {
    ConfigDef definition = new ConfigDef();
    SettingGroup group = new SettingGroup(definition, "Rows", Importance.HIGH);
    group.define(
        ROWS,
        ConfigDef.Type.STRING,
        ConfigDef.NO_DEFAULT_VALUE,
        ConfigDef.CompositeValidator.of(
            new ConfigDef.NonNullValidator(),
            new ConfigDef.NonEmptyString(),
            (name, value) -> path(name, (String) value)),
        "Rows",
        "The path of the nodes that become rows. / is each top-level JSON item.");
    group.define(
        COLUMNS,
        ConfigDef.Type.STRING,
        "",
        Explode::checkColumns,
        "Columns",
        "A mapping's columns, as YAML or JSON, without lookups. If unset, each row's own fields are flattened.");
    group.define(
        PARENT_ROWS,
        ConfigDef.Type.STRING,
        "",
        (name, value) -> path(name, String.valueOf(value)),
        "Parent rows",
        "A path above rows. Each node there that has no rows gives one, with only the columns that look up to it.");
    group.choiceInAnyCase(
        OUTPUT,
        List.of("array", "row", "json"),
        "Output",
        "array gives all rows as Structs, row the one row of a split record, and json text with one row a line.");
    return ReadingSettings.defineForTransform(ShapeRules.define(definition));
  }

  /**
   * Connect shows a validator no other setting, so the rows stand deep enough for any {@code ..}.
   */
  private static void checkColumns(String setting, @Nullable Object value) {
    if (value instanceof String columns && !columns.isBlank()) {
      var _ =
          new MappedRows(
              path(ROWS, "/*".repeat(20)), columns, null, ReadingSettings.read(Map.of()), 9);
    }
  }

  @Override
  final void prepare(Map<String, ?> settings) {
    AbstractConfig config = new AbstractConfig(config(), settings, false);
    output = Output.valueOf(config.getString(OUTPUT).toUpperCase(Locale.ROOT));
    ReadingOptions options = ReadingSettings.read(config);
    Path rows = path(ROWS, config.getString(ROWS));
    String columns = requireNonNullElse(config.getString(COLUMNS), "");
    String parent = requireNonNullElse(config.getString(PARENT_ROWS), "");
    if (!columns.isBlank()) {
      // Connect's Time and Timestamp stop at milliseconds.
      int fractionDigits = output == Output.JSON ? 9 : 3;
      source =
          new MappedRows(
              rows,
              columns,
              parent.isEmpty() ? null : path(PARENT_ROWS, parent),
              options,
              fractionDigits);
    } else if (parent.isEmpty() && rows.steps().stream().allMatch(Step::isPlain)) {
      source =
          new FlattenedRows(rows, new TreeReader(options, ShapeRules.read(config, rows)), schemas);
    } else {
      throw new ConfigException(
          "Set columns. Without it there can be no parent.rows, and rows takes only names, * and //.");
    }
  }

  private static Path path(String setting, String text) {
    try {
      return Path.parseAbsolute(text);
    } catch (IllegalArgumentException e) {
      throw new ConfigException(setting, text, e.getMessage());
    }
  }

  @Override
  final @Nullable SchemaAndValue transform(
      @Nullable Schema schema, Object value, @Nullable Envelope envelope)
      throws DocumentException, IOException {
    FlatRows rows =
        requireNonNull(source)
            .read(document(schema, value, envelope), envelope == null ? null : envelope.file());
    int count = rows.values().size();
    if (count == 0 && output != Output.ARRAY) {
      return null;
    }
    if (output == Output.JSON) {
      return new SchemaAndValue(Schema.STRING_SCHEMA, rows.jsonLines());
    }
    if (output == Output.ROW && count > 1) {
      throw new DataException(
          "It has %d rows, and output=row takes one. Set the source's split.path to the path in rows."
              .formatted(count));
    }
    Schema array = schemas.get(rows.fields(), rows::arraySchema);
    List<Struct> structs = rows.structs(array.valueSchema());
    return output == Output.ROW
        ? new SchemaAndValue(array.valueSchema(), structs.get(0))
        : new SchemaAndValue(array, structs);
  }

  public static final class Key<R extends ConnectRecord<R>> extends Explode<R> {
    public Key() {
      super(Part.KEY);
    }
  }

  public static final class Value<R extends ConnectRecord<R>> extends Explode<R> {
    public Value() {
      super(Part.VALUE);
    }
  }
}
