package io.blob2sql.sink.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.RowBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline's rows in {@code blob2sql_files}, which are also the fence between tasks. A new
 * version takes its path's next arrival number, under a unique key; a known one changes only if its
 * revision is still the one that was read. So of two transactions that decide about one path from
 * the same history, only one commits.
 */
public final class Ledger {
  private static final String SELECT =
      "SELECT " + String.join(", ", LedgerRows.NAMES) + " FROM blob2sql_files WHERE ";
  private static final String UPDATE =
      LedgerRows.NAMES.stream()
          .skip(1)
          .collect(
              joining(
                  " = ?, ", "UPDATE blob2sql_files SET ", " = ? WHERE id = ? AND revision = ?"));

  private final Database database;
  private final String pipeline;
  private final String ofPipeline;
  private final RowBuffer inserts;

  public Ledger(Database database, String pipeline) throws SQLException {
    this.database = database;
    this.pipeline = pipeline;
    ofPipeline = database.dialect().exactly("pipeline") + " = ?";
    inserts =
        database.dialect().buffer("blob2sql_files", OwnTables.columns(database, OwnTables.FILES));
  }

  /** Every known version of each of these documents, in the order of the list. */
  public List<History> histories(List<SourceFile> files) throws SQLException {
    Map<String, History> byHash = new HashMap<>();
    List<History> histories = new ArrayList<>();
    for (SourceFile file : files) {
      String hash =
          OwnTables.hash(
              pipeline, file.store(), file.path(), file.entry() == null ? "" : file.entry().name());
      histories.add(byHash.computeIfAbsent(hash, History::new));
    }
    for (LedgerEntry entry :
        database.queryIn(SELECT + "path_hash IN (%s)", byHash.keySet(), this::read)) {
      requireNonNull(byHash.get(entry.pathHash)).add(entry);
    }
    return histories;
  }

  public History history(SourceFile file) throws SQLException {
    return histories(List.of(file)).get(0);
  }

  /** The history that has the entry with this id. It is empty if that row has been deleted. */
  public History historyOf(long id) throws SQLException {
    List<LedgerEntry> versions =
        database.query(
            SELECT + "path_hash = (SELECT path_hash FROM blob2sql_files WHERE id = ?)",
            this::read,
            id);
    History history = new History(versions.isEmpty() ? "" : versions.get(0).pathHash);
    versions.forEach(history::add);
    return history;
  }

  /** Oldest first. */
  public List<LedgerEntry> withStatus(Status status) throws SQLException {
    return database.query(
        SELECT + "status = ? AND " + ofPipeline + " ORDER BY modified, id",
        this::read,
        status.toString(),
        pipeline);
  }

  /** The versions of a store's archives, as path and version, all of whose entries are final. */
  public Set<List<String>> finishedArchives(String store) throws SQLException {
    Map<List<String>, Integer> seen = new HashMap<>();
    Set<List<String>> finished = new HashSet<>();
    database.query(
        "SELECT store, archive, version, entry_count FROM blob2sql_files WHERE archive IS NOT NULL AND "
            + ofPipeline
            + " AND status NOT IN ('rejected', 'receiving')",
        row -> {
          List<String> archive = List.of(row.getString(2), row.getString(3));
          return row.getString(1).equals(store)
              && seen.merge(archive, 1, Integer::sum) == row.getInt(4)
              && finished.add(archive);
        },
        pipeline);
    return finished;
  }

  /** The first loaded file with each of these hashes. */
  public Map<String, Long> loadedWith(Collection<String> hashes) throws SQLException {
    Map<String, Long> ids = new HashMap<>();
    database.queryIn(
        // With only the hash to go by, no planner prefers the index on status.
        "SELECT sha256, MIN(CASE WHEN status = 'loaded' AND "
            + ofPipeline
            + " THEN id END) FROM blob2sql_files WHERE sha256 IN (%s) GROUP BY sha256",
        hashes,
        row -> row.getLong(2) != 0 && ids.put(row.getString(1), row.getLong(2)) == null,
        pipeline);
    return ids;
  }

  /**
   * The ids of those entries of which a current file is a duplicate, not counting the versions of
   * {@code apartFrom} and the files with the {@code released} ids.
   */
  public Set<Long> standingForOthers(
      Collection<LedgerEntry> entries, History apartFrom, Set<Long> released) throws SQLException {
    List<String> hashes =
        entries.stream()
            .filter(entry -> entry.status == Status.LOADED)
            .map(LedgerEntry::sha256)
            .distinct()
            .toList();
    Set<Long> ids = new HashSet<>();
    database.queryIn(
        "SELECT id, duplicate_of FROM blob2sql_files WHERE status = 'duplicate' AND is_current = ? AND path_hash <> ? AND sha256 IN (%s)",
        hashes,
        row -> !released.contains(row.getLong(1)) && ids.add(row.getLong(2)),
        true,
        apartFrom.pathHash());
    return ids;
  }

  /** Locks a stored entry, so that a second task waits rather than repeats long work. */
  public void claim(LedgerEntry entry) throws SQLException {
    if (entry.revision > 0) {
      OwnTables.expectUnchanged(
          database.update(
              "UPDATE blob2sql_files SET revision = revision + 1 WHERE id = ? AND revision = ?",
              entry.id,
              entry.revision++));
    }
  }

  /** Whether the entry is stored as it was last saved. */
  public boolean holds(LedgerEntry entry) throws SQLException {
    return !database
        .query(
            "SELECT id FROM blob2sql_files WHERE id = ? AND revision = ?",
            row -> true,
            entry.id,
            entry.revision)
        .isEmpty();
  }

  public void save(Collection<LedgerEntry> entries) throws SQLException {
    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
    inserts.reset();
    for (LedgerEntry entry : entries) {
      int stored = entry.revision++;
      entry.updatedAt = now;
      @Nullable Object[] row = LedgerRows.write(pipeline, entry);
      if (stored == 0) {
        inserts.add(row);
      } else {
        @Nullable Object[] parameters = Arrays.copyOfRange(row, 1, row.length + 2);
        parameters[row.length - 1] = entry.id;
        parameters[row.length] = stored;
        OwnTables.write(
            database, _ -> OwnTables.expectUnchanged(database.update(UPDATE, parameters)));
      }
    }
    if (inserts.bytes() > 0) {
      OwnTables.write(database, inserts.take());
    }
  }

  public void delete(LedgerEntry entry) throws SQLException {
    database.update("DELETE FROM blob2sql_files WHERE id = ?", entry.id);
  }

  private LedgerEntry read(ResultSet row) throws SQLException {
    return LedgerRows.read(database.dialect(), row);
  }
}
