package io.blob2sql.sink.ledger;

import static java.util.Objects.requireNonNull;

import io.blob2sql.sink.sql.Dialect;
import java.util.List;
import java.util.Map;

/** The statements that keep the ledger's counts true when automatic tables are reshaped. */
public final class RowCounts {
  private RowCounts() {}

  public static String rename(Dialect dialect, String from, String to) {
    return "UPDATE blob2sql_files SET row_counts = %1$s, revision = revision + 1 WHERE row_counts <> %1$s"
        .formatted(
            "REPLACE(row_counts, %s, %s)"
                .formatted(dialect.literal(key(from)), dialect.literal(key(to))));
  }

  /** Counts the rows of a new table, which a promotion has filled, for their files. */
  public static String add(Dialect dialect, String name, String quotedTable) {
    String counted =
        """
        (SELECT f.id, f.revision + 1 AS revision, f.row_count + c.n AS row_count, \
        CONCAT(%s, c.n, ',', SUBSTRING(f.row_counts, 2, 1000000000)) AS row_counts \
        FROM blob2sql_files f \
        JOIN (SELECT _file_id, COUNT(*) AS n FROM %s GROUP BY _file_id) c ON c._file_id = f.id)\
        """
            .formatted(dialect.literal("{" + key(name)), quotedTable);
    return dialect.update(
        "blob2sql_files", counted, "t.id = s.id", List.of("revision", "row_count", "row_counts"));
  }

  /** A table's name as it stands in the JSON, with its colon. */
  private static String key(String table) {
    String json = requireNonNull(JsonMaps.write(Map.of(table, 0)));
    return json.substring(1, json.lastIndexOf(':') + 1);
  }
}
