package io.blob2sql.sink.table;

import static java.util.stream.Collectors.joining;

import io.blob2sql.core.mapping.Table;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.SqlColumn;
import io.blob2sql.sink.sql.SqlTable;
import io.blob2sql.sink.sql.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements that change rows which are in their tables already. */
final class Merge {
  private final Database database;
  private final Dialect dialect;

  /** Parents come before their children. */
  private final List<Target> targets;

  Merge(Database database, Collection<Target> targets) {
    this.database = database;
    this.targets =
        targets.stream().sorted(Comparator.comparingInt(target -> target.spec.depth())).toList();
    dialect = database.dialect();
  }

  /**
   * Empties every stage into its table. A row that is overwritten, or loses, takes its children
   * along.
   */
  void run(Set<Long> newFiles, Map<Long, Long> repeats) throws SQLException {
    Map<TableSpec, Set<Long>> filesWithGaps = new HashMap<>();
    for (Target target : targets) {
      if (target.stage != null && target.stage.filled) {
        target.stage.countRepeats(repeats);
      }
    }
    for (Target target : targets) {
      Stage stage = target.stage;
      if (stage != null && stage.filled) {
        stage.awaitTurn();
        if (target.spec.mode() != WriteMode.INSERT
            && targets.stream().anyMatch(other -> other.spec.isChildOf(target.spec))) {
          Set<Long> files = new HashSet<>(newFiles);
          files.addAll(stage.filesOverwritten());
          filesWithGaps.put(target.spec, files);
        }
        stage.merge();
      }
    }
    for (Target parent : targets) {
      Set<Long> files = filesWithGaps.getOrDefault(parent.spec, Set.of());
      for (Target child : targets) {
        if (child.spec.isChildOf(parent.spec) && !files.isEmpty()) {
          deleteOrphans(parent.table, child.table, files);
          filesWithGaps.computeIfAbsent(child.spec, _ -> new HashSet<>()).addAll(files);
        }
      }
    }
  }

  private void deleteOrphans(SqlTable parent, SqlTable child, Set<Long> files) throws SQLException {
    SqlColumn file = child.column(Table.FILE_ID);
    SqlColumn link = child.column(Table.PARENT_ROW);
    SqlColumn parentFile = parent.column(Table.FILE_ID);
    SqlColumn parentRow = parent.column(Table.ROW);
    if (file == null || link == null || parentFile == null || parentRow == null) {
      return;
    }
    String table = dialect.quote(child.name());
    String ownFile = table + "." + dialect.quote(file.name());
    String ownLink = table + "." + dialect.quote(link.name());
    List<Long> ids = List.copyOf(files);
    for (int from = 0; from < ids.size(); from += 1_000) {
      String some = ids.stream().skip(from).limit(1_000).map(String::valueOf).collect(joining(","));
      // The parent is told the files too, or PostgreSQL may read all of it.
      database.update(
          "DELETE FROM %s WHERE %s IN (%s) AND %s IS NOT NULL AND NOT EXISTS (SELECT 1 FROM %s blob2sql_p WHERE blob2sql_p.%s = %s AND blob2sql_p.%s = %s AND blob2sql_p.%6$s IN (%3$s))"
              .formatted(
                  table,
                  ownFile,
                  some,
                  ownLink,
                  dialect.quote(parent.name()),
                  dialect.quote(parentFile.name()),
                  ownFile,
                  dialect.quote(parentRow.name()),
                  ownLink));
    }
  }

  /** Children go first, for the sake of foreign keys. A table that is gone is passed over. */
  void deleteFile(long id, Collection<String> tableNames) throws SQLException {
    Map<String, @Nullable SqlTable> tables = new LinkedHashMap<>();
    for (Target target : targets) {
      tables.putIfAbsent(target.spec.name(), target.table);
    }
    for (String name : tableNames) {
      if (!tables.containsKey(name)) {
        tables.put(name, database.describe(TableName.parse(name)));
      }
    }
    List<@Nullable SqlTable> childrenFirst = new ArrayList<>(tables.values());
    Collections.reverse(childrenFirst);
    for (SqlTable table : childrenFirst) {
      if (table != null) {
        database.update(
            "DELETE FROM %s WHERE %s = ?"
                .formatted(
                    dialect.quote(table.name()),
                    dialect.quote(table.require(Table.FILE_ID).name())),
            id);
      }
    }
  }
}
