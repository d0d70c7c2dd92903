package io.blob2sql.source;

import io.blob2sql.core.Text;
import io.blob2sql.core.config.SettingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What Connect's own settings must say for a file's bytes to arrive as they were. */
final class DeliveryRules {
  private static final String KEY_CONVERTER = "key.converter";
  private static final String VALUE_CONVERTER = "value.converter";
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

  // Connect accepts a class's simple name too, with or without "Converter".
  private static final Set<String> BYTE_ARRAY = Set.of(BYTES, "ByteArrayConverter", "ByteArray");
  private static final Set<String> JSON =
      Set.of("org.apache.kafka.connect.json.JsonConverter", "JsonConverter", "Json");

  private DeliveryRules() {}

  static List<SettingException> violations(Map<String, String> settings) {
    List<SettingException> violations = new ArrayList<>();
    boolean transformed = hasTransforms(settings);
    String converter = get(settings, VALUE_CONVERTER);
    if (converter.isEmpty()) {
      violations.add(
          new SettingException(
              VALUE_CONVERTER,
              "must be set on this connector, since the worker's default may corrupt files. Use "
                  + BYTES
                  + "."));
    } else if (!transformed && !BYTE_ARRAY.contains(converter) && !JSON.contains(converter)) {
      violations.add(
          new SettingException(
              VALUE_CONVERTER,
              "is %s, which is not known to keep a file's bytes. Use %s."
                  .formatted(Text.printable(converter), BYTES)));
    }
    if (!transformed && BYTE_ARRAY.contains(get(settings, KEY_CONVERTER))) {
      violations.add(
          new SettingException(
              KEY_CONVERTER,
              "cannot write a file's path, which is text. Use org.apache.kafka.connect.storage.StringConverter."));
    }
    for (String name : settings.keySet()) {
      if (name.startsWith("topic.creation.")
          && name.endsWith(".cleanup.policy")
          && get(settings, name).contains("compact")) {
        violations.add(
            new SettingException(
                name,
                "must be delete. Compaction keeps only the last chunk and version of each file."));
      }
    }
    return violations;
  }

  /** Whether Connect skips a record that fails. Otherwise it skips only what a filter removes. */
  static boolean toleratesErrors(Map<String, String> settings) {
    return get(settings, "errors.tolerance").equalsIgnoreCase("all");
  }

  /** A transaction that lasts an interval is acknowledged only at its end. */
  static boolean acknowledgesPromptly(Map<String, String> settings) {
    return !get(settings, "transaction.boundary").equalsIgnoreCase("interval");
  }

  static boolean hasTransforms(Map<String, String> settings) {
    return !get(settings, "transforms").isEmpty();
  }

  private static String get(Map<String, String> settings, String name) {
    return Objects.requireNonNullElse(settings.get(name), "").strip();
  }
}
