package io.blob2sql.core.auto;

import io.blob2sql.core.read.Held;
import io.blob2sql.core.read.JsonText;
import io.blob2sql.core.read.Limit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One row's {@code _rest}: JSON values under their paths from the row. */
final class Rest {
  private final Map<String, Rest> members = new LinkedHashMap<>();
  private final List<String> values = new ArrayList<>(1);
  private boolean list;
  private long length;

  /** Returns the weight that this adds. */
  long add(List<String> path, String json, boolean listed, long position) {
    long before = length;
    Rest at = this;
    for (String name : path) {
      length += at.members.containsKey(name) ? 0 : 2 * Held.PER_VALUE + name.length();
      at = at.members.computeIfAbsent(name, _ -> new Rest());
    }
    at.values.add(json);
    at.list |= listed;
    length += Held.PER_VALUE + json.length();
    Limit.VALUE.check(length, position);
    return length - before;
  }

  String toJson(long position) {
    List<String> pieces = new ArrayList<>();
    write(pieces, position);
    return String.join("", pieces);
  }

  private void write(List<String> pieces, long position) {
    boolean array = list || values.size() + Math.min(1, members.size()) != 1;
    pieces.add(array ? "[" : "");
    String separator = "";
    for (String value : values) {
      Collections.addAll(pieces, separator, value);
      separator = ",";
    }
    separator += "{";
    for (Map.Entry<String, Rest> member : members.entrySet()) {
      Collections.addAll(pieces, separator, JsonText.quoted(member.getKey(), position), ":");
      member.getValue().write(pieces, position);
      separator = ",";
    }
    Collections.addAll(pieces, members.isEmpty() ? "" : "}", array ? "]" : "");
  }
}
