package io.blob2sql.sink.ledger;

import io.blob2sql.core.read.Document;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.RowBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The documents in {@code blob2sql_parts}: those still arriving, and those that were rejected. */
public final class Parts implements AutoCloseable {
  private static final int PARTS_PER_READ = 8;

  private final Database database;
  private final RowBuffer inserts;

  /** Reads parts while the other connection writes their rows. */
  private @Nullable Database reader;

  /** The ranges that a document's parts cover. */
  public static final class Coverage {
    private final NavigableMap<Long, Long> endsByStart = new TreeMap<>();

    public boolean isEmpty() {
      return endsByStart.isEmpty();
    }

    /** Returns false, and changes nothing, if some of the range is covered already. */
    public boolean add(long start, long end) {
      Map.Entry<Long, Long> before = endsByStart.lowerEntry(Math.max(end, start + 1));
      if (before != null && (before.getValue() > start || before.getKey() == start)) {
        return false;
      }
      endsByStart.put(start, end);
      return true;
    }

    public boolean isWhole(long extent) {
      return !isEmpty() && covered() == extent;
    }

    public long covered() {
      return endsByStart.entrySet().stream()
          .mapToLong(range -> range.getValue() - range.getKey())
          .sum();
    }
  }

  public Parts(Database database) throws SQLException {
    this.database = database;
    inserts =
        database
            .dialect()
            .binaryBuffer("blob2sql_parts", OwnTables.columns(database, OwnTables.PARTS));
  }

  public Coverage coverage(long fileId) throws SQLException {
    Coverage coverage = new Coverage();
    database.query(
        "SELECT starts_at, extent FROM blob2sql_parts WHERE file_id = ?",
        row -> coverage.add(row.getLong(1), row.getLong(1) + row.getLong(2)),
        fileId);
    return coverage;
  }

  public void add(long fileId, List<Part> parts) throws SQLException {
    for (Part part : parts) {
      inserts.add(new Object[] {fileId, part.start(), part.extent(), part.content()});
    }
    if (!parts.isEmpty()) {
      OwnTables.write(database, inserts.take());
    }
  }

  public void delete(long fileId) throws SQLException {
    database.update("DELETE FROM blob2sql_parts WHERE file_id = ?", fileId);
  }

  /** A document whose parts are committed and whole. */
  public Document document(long fileId, Coverage coverage) throws SQLException {
    List<Long> starts = List.copyOf(coverage.endsByStart.keySet());
    if (starts.size() > PARTS_PER_READ) {
      return () -> new PartStream(fileId, starts, List.of());
    }
    // A second connection would take longer to open than these take to load.
    List<byte[]> contents = read(database, fileId, starts);
    return () -> new PartStream(fileId, List.of(), contents);
  }

  private synchronized List<byte[]> read(long fileId, List<Long> starts) throws SQLException {
    if (reader == null) {
      reader = Database.open(database.login());
      reader.connection().setAutoCommit(true);
    }
    return read(reader, fileId, starts);
  }

  private static List<byte[]> read(Database from, long fileId, List<Long> starts)
      throws SQLException {
    List<byte[]> contents =
        from.query(
            "SELECT content FROM blob2sql_parts WHERE file_id = ? AND starts_at BETWEEN ? AND ? ORDER BY starts_at",
            row -> row.getBytes(1),
            fileId,
            starts.get(0),
            starts.getLast());
    OwnTables.expectUnchanged(contents.size() == starts.size() ? 1 : 0);
    return contents;
  }

  /** Ends the second connection, which would otherwise idle until the next large file. */
  @Override
  public synchronized void close() {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  private final class PartStream extends InputStream {
    private final long fileId;
    private List<Long> unread;
    private Iterator<byte[]> fetched;
    private InputStream current = InputStream.nullInputStream();

    PartStream(long fileId, List<Long> starts, List<byte[]> first) {
      fetched = first.iterator();
      this.fileId = fileId;
      unread = starts;
    }

    @Override
    public int read() throws IOException {
      return advance() ? current.read() : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return advance() ? current.read(buffer, offset, length) : -1;
    }

    private boolean advance() throws IOException {
      while (current.available() == 0) {
        if (!fetched.hasNext()) {
          if (unread.isEmpty()) {
            return false;
          }
          fetch(Math.min(PARTS_PER_READ, unread.size()));
        }
        current = new ByteArrayInputStream(fetched.next());
      }
      return true;
    }

    private void fetch(int count) throws IOException {
      try {
        fetched = Parts.this.read(fileId, unread.subList(0, count)).iterator();
        unread = unread.subList(count, unread.size());
      } catch (SQLException e) {
        throw new IOException(e);
      }
    }
  }
}
