package io.blob2sql.cli.load;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.sink.ledger.LedgerEntry;
import io.blob2sql.sink.ledger.Status;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which files a run still waits for. It waits for each path that was new when it began, until the
 * ledger has any version of it, or it is gone, or it will not hold still.
 */
final class Progress {
  private static final int CHANGES_TOLERATED = 3;

  private final Map<String, SourceFile> awaited = new HashMap<>();
  private final Map<String, Integer> changes = new HashMap<>();
  private final Set<SourceFile> atSink = new LinkedHashSet<>();
  private final Map<String, Integer> entriesSettled = new HashMap<>();
  private final Map<Long, Integer> oldRejections;
  private final Map<Long, Status> counted = new HashMap<>();
  private final Summary summary;
  private final int files;
  private final long bytes;
  private long bytesArrived;

  /**
   * {@code oldRejections} has the revision, by id, of each entry that was rejected before the run.
   */
  Progress(Collection<SourceFile> newFiles, Map<Long, Integer> oldRejections, Summary summary) {
    for (SourceFile file : newFiles) {
      awaited.put(file.path(), file);
    }
    this.oldRejections = oldRejections;
    this.summary = summary;
    files = newFiles.size();
    bytes = newFiles.stream().mapToLong(SourceFile::size).sum();
  }

  void arrived(Envelope envelope) {
    if (envelope instanceof Envelope.Content content) {
      bytesArrived += content.length();
      if (content.sha256() == null) {
        return;
      }
    }
    if (!(envelope instanceof Envelope.Split split) || split.sha256() != null) {
      atSink.add(envelope.file());
    }
  }

  /** The files that the sink has received whole, and whose outcome is not known yet. */
  List<SourceFile> atSink() {
    return List.copyOf(atSink);
  }

  /** Takes what the ledger says of {@link #atSink}, and returns the entries that are news. */
  Map<SourceFile, LedgerEntry> settle(Map<SourceFile, LedgerEntry> ledger) {
    Map<SourceFile, LedgerEntry> settled = new LinkedHashMap<>();
    for (SourceFile file : atSink()) {
      LedgerEntry entry = ledger.get(file);
      if (entry != null
          && entry.status() != Status.RECEIVING
          && entry.revision() > oldRejections.getOrDefault(entry.id(), 0)) {
        atSink.remove(file);
        if (!isNews(entry)) {
          continue;
        }
        SourceFile.Entry document = file.entry();
        if (document == null
            || entriesSettled.merge(file.path() + "/" + file.version(), 1, Integer::sum)
                >= document.count()) {
          awaited.remove(file.path());
        }
        summary.add(file, entry);
        settled.put(file, entry);
      }
    }
    return settled;
  }

  /** The sink may read a record again. Only a rejected file can have a second outcome. */
  private boolean isNews(LedgerEntry entry) {
    Status before = counted.put(entry.id(), entry.status());
    return before == null || (before == Status.REJECTED && entry.status() != before);
  }

  /** Stops waiting for the files that, by a new listing, will never arrive. */
  void compareWith(Collection<SourceFile> listing) {
    Map<String, SourceFile> current =
        listing.stream().collect(Collectors.toMap(SourceFile::path, file -> file));
    for (SourceFile file : List.copyOf(awaited.values())) {
      SourceFile now = current.get(file.path());
      if (now == null) {
        skip(file.path(), "It was removed before it could be read.");
      } else if (!now.equals(file)) {
        awaited.put(file.path(), now);
        if (changes.merge(file.path(), 1, Integer::sum) >= CHANGES_TOLERATED) {
          skip(file.path(), "It keeps changing. A later run will load it.");
        }
      }
    }
  }

  private void skip(String path, String reason) {
    awaited.remove(path);
    summary.skip(path, reason);
  }

  boolean isDone() {
    return awaited.isEmpty() && atSink.isEmpty();
  }

  Summary summary() {
    return summary;
  }

  /** Half by bytes and half by files, so that one big file moves it too. */
  double fraction() {
    double ofBytes = bytes == 0 ? 1 : Math.min(1, (double) bytesArrived / bytes);
    return (ofBytes + 1 - (double) awaited.size() / files) / 2;
  }

  String label() {
    return String.format(Locale.ROOT, "%,d of %,d files", files - awaited.size(), files);
  }
}
