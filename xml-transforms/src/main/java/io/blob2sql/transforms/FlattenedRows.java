package io.blob2sql.transforms;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.Text;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.path.Path;
import io.blob2sql.core.read.BadContent;
import io.blob2sql.core.read.ConnectValues;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.read.Held;
import io.blob2sql.core.read.Limit;
import io.blob2sql.core.read.Node;
import io.blob2sql.core.value.ColumnType;
import io.blob2sql.core.value.ColumnType.Kind;
import io.blob2sql.transforms.FlatRows.FlatField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/**
 * Rows without {@code columns}: one field for each value below a row, named by its path. What
 * repeats within a row is one JSON array.
 */
final class FlattenedRows implements FlatRows.Source {
  private static final ColumnType JSON = ColumnType.of(Kind.JSON);

  /** One field, which the rows of several shapes may share. */
  private static final class Target {
    final int index;
    final String name;
    final boolean list;
    final LeafType type = new LeafType();

    Target(int index, String name, boolean list) {
      this.index = index;
      this.name = name;
      this.list = list;
    }
  }

  private final Path rows;
  private final TreeReader reader;
  private final SchemaCache schemas;

  FlattenedRows(Path rows, TreeReader reader, SchemaCache schemas) {
    this.rows = rows;
    this.reader = reader;
    this.schemas = schemas;
  }

  @Override
  public FlatRows read(Document document, @Nullable SourceFile file)
      throws DocumentException, IOException {
    return reader.read(document, tree -> new Flattening().flatten(tree));
  }

  private final class Flattening {
    private final Map<String, Target> byPath = new LinkedHashMap<>();
    private final Map<Shape, Target> targets = new HashMap<>();
    private final StructWriter lists = new StructWriter(schemas);
    private final Held held = new Held();

    FlatRows flatten(TreeBuilder tree) {
      if (!tree.reachedRows()) {
        throw BadContent.inFile(
            "Nothing in the document is at %s, nor at its parent. Correct rows, or keep such documents away with a predicate"
                .formatted(Text.printable(rows.toString(), 240)));
      }
      Set<Shape> planned = new HashSet<>();
      for (Item row : tree.rows()) {
        if (planned.add(row.shape)) {
          plan(row.shape, ".", "");
        }
      }
      Limit.CELLS.check((long) tree.rows().size() * byPath.size());
      List<@Nullable Object[]> values = new ArrayList<>();
      for (Item row : tree.rows()) {
        @Nullable Object[] cells = new Object[byPath.size()];
        fill(cells, row);
        values.add(cells);
      }
      return new FlatRows(fields(), values);
    }

    private void plan(Shape shape, String path, String name) {
      String own = !name.isEmpty() ? name : shape.name.isEmpty() ? "value" : shape.name;
      if (!shape.isObject || shape.hasOwnValue()) {
        target(shape, path, own, false).type.widen(shape.type);
      }
      for (Shape child : shape.children) {
        String childPath = (name.isEmpty() ? "" : path + '/') + child.key.replace("/", "//");
        String childName = (name.isEmpty() ? "" : name + '_') + bareName(child);
        held.add((long) childPath.length() + childName.length());
        if (child.repeats) {
          target(child, childPath + "[]", childName, true);
        } else if (child.key.equals(Node.VALUE_KEY) && !child.isObject) {
          target(child, path, own, false).type.widen(child.type);
        } else {
          plan(child, childPath, childName);
        }
      }
    }

    private Target target(Shape shape, String path, String name, boolean list) {
      Target target = byPath.computeIfAbsent(path, p -> new Target(byPath.size(), name, list));
      targets.put(shape, target);
      return target;
    }

    private void fill(@Nullable Object[] cells, Item item) {
      if (item.text != null) {
        Target target = requireNonNull(targets.get(item.shape));
        held.add(target.type.padding());
        cells[target.index] = target.type.convert(item.text, item.position);
      }
      Map<Shape, List<Item>> repeated = null;
      for (Item child = item.first; child != null; child = child.next) {
        if (!child.shape.repeats) {
          fill(cells, child);
        } else if (child.form != Item.Form.UNSET) {
          repeated = repeated == null ? new LinkedHashMap<>() : repeated;
          repeated.computeIfAbsent(child.shape, shape -> new ArrayList<>()).add(child);
        }
      }
      if (repeated != null) {
        repeated.values().forEach(items -> fillList(cells, items));
      }
    }

    private void fillList(@Nullable Object[] cells, List<Item> items) {
      SchemaAndValue list = lists.write(items);
      String json = ConnectValues.json(list.schema(), list.value());
      held.add(json.length());
      cells[requireNonNull(targets.get(items.get(0).shape)).index] = json;
    }

    private static String bareName(Shape shape) {
      String name = shape.name.substring(shape.name.startsWith("@") ? 1 : 0);
      return name.isEmpty() ? shape.key : name;
    }

    /** Fields that would share a name are called by their paths instead. */
    private List<FlatField> fields() {
      Map<String, Integer> uses = new HashMap<>();
      byPath.values().forEach(target -> uses.merge(target.name, 1, Integer::sum));
      List<FlatField> fields = new ArrayList<>();
      byPath.forEach((path, target) ->
          fields.add(
              new FlatField(
                  uses.getOrDefault(target.name, 0) > 1 ? path : target.name,
                  target.list ? JSON : target.type.columnType(),
                  true)));
      return fields;
    }
  }
}
