package io.blob2sql.transforms;

import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.config.SettingGroup;
import io.blob2sql.core.path.Path;
import io.blob2sql.core.path.Step;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.jspecify.annotations.Nullable;

/**
 * The paths that settle a field's shape, whatever one record happens to hold.
 *
 * @param rows the nodes to collect as rows, if any
 * @param aboveRows each start of that path, the longest last
 */
record ShapeRules(List<Path> arrays, List<Path> structs, List<Path> rows, List<Path> aboveRows) {
  private static final String FORCE_ARRAY = "force.array";
  private static final String FORCE_STRUCT = "force.struct";

  static ConfigDef define(ConfigDef definition) {
    SettingGroup group = new SettingGroup(definition, "Shape", Importance.MEDIUM);
    group.list(
        FORCE_ARRAY,
        ReadingSettings::checkPaths,
        "Always an array",
        "Paths that are an array even where they occur once, such as //Ntry. / is the document itself, for JSON Lines.");
    group.list(
        FORCE_STRUCT,
        ReadingSettings::checkPaths,
        "Always a Struct",
        "Paths that are a Struct, with their text in _value_, even where they have no attribute.");
    return definition;
  }

  static ShapeRules read(AbstractConfig config, @Nullable Path rows) {
    List<Step> steps = rows == null ? List.of() : rows.steps();
    return new ShapeRules(
        ReadingSettings.paths(FORCE_ARRAY, config.getList(FORCE_ARRAY)),
        ReadingSettings.paths(FORCE_STRUCT, config.getList(FORCE_STRUCT)),
        rows == null ? List.of() : List.of(rows),
        IntStream.range(0, steps.size())
            .mapToObj(n -> new Path(true, 0, steps.subList(0, n)))
            .toList());
  }

  boolean isEmpty() {
    return arrays.isEmpty() && structs.isEmpty() && rows.isEmpty();
  }

  /** Empty if the rows are roots, or may be anywhere below a {@code //}. */
  List<Path> parentOfRows() {
    if (aboveRows.isEmpty()) {
      return aboveRows;
    }
    Path parent = aboveRows.getLast();
    List<Step> steps = parent.steps();
    return !steps.isEmpty() && steps.getLast().axis() == Step.Axis.DESCENDANTS
        ? List.of()
        : List.of(parent);
  }
}
