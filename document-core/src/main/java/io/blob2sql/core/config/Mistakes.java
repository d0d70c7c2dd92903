package io.blob2sql.core.config;

import io.blob2sql.core.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gathers every mistake in a config, each on its setting. A setting that is wrong on its face is
 * set aside, so that the others can still be checked against each other and tried.
 */
public final class Mistakes {
  private static final Logger LOG = LoggerFactory.getLogger(Mistakes.class);
  private static final Pattern CONNECTION = Pattern.compile("(connection|azure)\\..*");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w.-]+):[^}]*}");

  private final Map<String, ConfigValue> values;
  private final Map<String, String> given;
  private final Set<String> setAside = new HashSet<>();

  public Mistakes(ConfigDef definition, Map<String, String> settings) {
    values = new LinkedHashMap<>(definition.validateAll(settings));
    given = new HashMap<>(settings);
    // Connect reports a null itself.
    given.values().removeIf(Objects::isNull);
    for (ConfigValue value : values.values()) {
      List<String> errors = value.errorMessages();
      if (!errors.isEmpty()) {
        setAside.add(value.name());
        // Kafka goes on to validate the null that it put in place of a value of the wrong type.
        errors.subList(1, errors.size()).clear();
      }
    }
  }

  /** The worker leaves a placeholder that it cannot resolve, which would pass for a wrong value. */
  public void refusePlaceholders() {
    values.forEach((name, value) -> {
      Matcher placeholder = PLACEHOLDER.matcher(given.getOrDefault(name, ""));
      if (placeholder.find()) {
        value.errorMessages().clear();
        value.addErrorMessage(
            "%s has a placeholder that was not resolved. Check that the worker's config.providers has %s, and that this provider has the key and may read it."
                .formatted(name, Text.excerpt(placeholder.group(1))));
        setAside.add(name);
      }
    });
  }

  /** The settings that are not set aside. One that is required has a stand-in if it is. */
  public Map<String, String> soundSettings(String required, String standIn) {
    Map<String, String> settings = new HashMap<>(given);
    settings.keySet().removeAll(setAside);
    settings.putIfAbsent(required, standIn);
    return settings;
  }

  /**
   * Runs a check that throws {@link SettingException}, unless a setting that it needs is set aside.
   * Returns whether it ran and passed.
   */
  public boolean check(Runnable check, String... needs) {
    if (Stream.of(needs).anyMatch(setAside::contains)) {
      return false;
    }
    try {
      check.run();
      return true;
    } catch (SettingException e) {
      add(e);
      return false;
    }
  }

  /** A setting's first mistake stands, since later ones mostly follow from it. */
  public void add(SettingException mistake) {
    ConfigValue value = values.computeIfAbsent(mistake.setting(), ConfigValue::new);
    if (value.errorMessages().isEmpty()) {
      value.addErrorMessage(mistake.getMessage());
      // Kafka 4.4 hides the message of a setting that came from a config provider, as these often
      // do. Their messages never hold a secret.
      if (CONNECTION.matcher(mistake.setting()).matches()) {
        LOG.warn("Validation failed: {}", mistake.getMessage());
      }
    }
  }

  public Config toConfig() {
    return new Config(new ArrayList<>(values.values()));
  }
}
