package io.blob2sql.core.rows;

import io.blob2sql.core.path.Step;
import io.blob2sql.core.read.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A state's edges to children, or to attributes, found by one look-up of the node's name. */
final class Edges {
  static final Edge[] NONE = {};

  private final Map<String, Edge[]> byName = new HashMap<>();
  private Edge[] forAnyName = NONE;
  private boolean prefixed;

  /** A null name is the wildcard. */
  void add(@Nullable String name, Edge edge) {
    if (name == null) {
      forAnyName = with(forAnyName, edge);
      byName.replaceAll((key, edges) -> with(edges, edge));
    } else {
      // The parsers intern their names, so a look-up then compares no characters.
      byName.put(name.intern(), with(byName.getOrDefault(name, forAnyName), edge));
      prefixed |= name.contains(":");
    }
  }

  Edge[] find(Node element) {
    return find(prefixed ? element.pathPrefix() : "", element.name());
  }

  Edge[] find(String prefix, String name) {
    Edge[] edges = byName.getOrDefault(name, forAnyName);
    if (prefixed && !prefix.isEmpty()) {
      for (Edge edge : byName.getOrDefault(Step.qualified(prefix, name), NONE)) {
        edges = Arrays.asList(edges).contains(edge) ? edges : with(edges, edge);
      }
    }
    return edges;
  }

  /** Whether a node of this name could follow an edge, under any prefix. Null is any name. */
  boolean couldMatch(@Nullable String name) {
    return name == null
        || forAnyName.length > 0
        || byName.keySet().stream().anyMatch(key -> local(key).equals(local(name)));
  }

  private static String local(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /** A plan keeps arrays, since lists cost the matcher two more reads for each use. */
  static <T> T[] with(T[] items, T item) {
    T[] more = Arrays.copyOf(items, items.length + 1);
    more[items.length] = item;
    return more;
  }
}
