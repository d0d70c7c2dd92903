package io.blob2sql.sink.sql;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table's name, with its schema and database if they were given. */
public record TableName(List<String> parts) {

  public static TableName parse(String dotted) {
    return new TableName(List.of(dotted.split("\\.", -1)));
  }

  public String table() {
    return parts.getLast();
  }

  public @Nullable String schema() {
    return parts.size() < 2 ? null : parts.get(parts.size() - 2);
  }

  public TableName map(UnaryOperator<String> spelling) {
    return new TableName(parts.stream().map(spelling).toList());
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
