package io.blob2sql.core.mapping;

import io.blob2sql.core.Suggestions;
import io.blob2sql.core.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A value in a mapping's text that knows its line. Scalars stay text, so a column may be called
 * {@code no} and a path {@code 007}.
 *
 * @param label what errors call the value
 */
record YamlValue(String label, int line, Node node) {
  static YamlValue parse(String text) {
    // JSON may be indented with tabs, which YAML forbids.
    String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
    try {
      LoadSettings settings = LoadSettings.builder().build();
      MappingLimits.checkText(yaml, settings);
      Node root =
          new Compose(settings)
              .composeString(yaml)
              .orElseThrow(() -> new MappingException(1, "It is empty."));
      return new YamlValue("the mapping", 1, root);
    } catch (MarkedYamlEngineException e) {
      throw new MappingException(
          line(e.getProblemMark()),
          "Not valid YAML or JSON: %s. A path or type with @ * [ , or : may need quotes."
              .formatted(Text.printable(e.getProblem(), 200)));
    } catch (YamlEngineException e) {
      throw new MappingException(1, Text.printable(String.valueOf(e.getMessage()), 200));
    }
  }

  boolean isMap() {
    return node instanceof MappingNode;
  }

  Map<String, YamlValue> entries() {
    if (!(node instanceof MappingNode map)) {
      throw error("Expected name: value pairs under " + label + ".");
    }
    Map<String, YamlValue> entries = new LinkedHashMap<>();
    for (NodeTuple entry : map.getValue()) {
      int keyLine = line(entry.getKeyNode().getStartMark());
      String key = new YamlValue("a name", keyLine, entry.getKeyNode()).text();
      YamlValue value = new YamlValue(Text.excerpt(key), keyLine, entry.getValueNode());
      if (entries.put(key, value) != null) {
        throw value.error(value.label + " appears twice.");
      }
    }
    return entries;
  }

  Map<String, YamlValue> entries(int most, String unit) {
    Map<String, YamlValue> entries = entries();
    MappingLimits.check(entries.size(), most, unit, line);
    return entries;
  }

  /** The entries, all of whose keys must be among {@code known}. */
  Map<String, YamlValue> options(List<String> known) {
    Map<String, YamlValue> entries = entries();
    entries.forEach((key, value) -> {
      if (!known.contains(key)) {
        boolean cutAtComma = key.endsWith(")");
        throw value.error(
            "%s is not an option of %s. %s"
                .formatted(
                    value.label,
                    label,
                    cutAtComma
                        ? "Put a type with a comma in quotes, as in \"decimal(18,2)\"."
                        : Suggestions.forName(key, known)));
      }
    });
    return entries;
  }

  YamlValue required(String key) {
    YamlValue value = entries().get(key);
    if (value == null) {
      throw error("Add \"" + key + ":\" to " + label + ".");
    }
    return value;
  }

  /** A list's items, or the value itself. */
  List<YamlValue> oneOrMany() {
    return node instanceof SequenceNode list
        ? list.getValue().stream()
            .map(item -> new YamlValue(label, line(item.getStartMark()), item))
            .toList()
        : List.of(this);
  }

  String text() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw error("Expected text for " + label + ". Put it in quotes if it starts with { or [.");
  }

  boolean flag() {
    if (!text().equalsIgnoreCase("true") && !text().equalsIgnoreCase("false")) {
      throw error("Expected true or false for " + label + ".");
    }
    return Boolean.parseBoolean(text());
  }

  /** The text as {@code parser} reads it, with its complaint pinned to this line. */
  <T> T as(Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  MappingException error(String problem) {
    return new MappingException(line, problem);
  }

  static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }
}
