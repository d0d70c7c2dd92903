package io.blob2sql.core.rows;

import io.blob2sql.core.read.Held;
import io.blob2sql.core.rows.Guard.Truth;
import io.blob2sql.core.rows.Plan.TablePlan;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers each table's rows in document order, and holds them until their values are known. */
final class RowQueues {
  private static final int BYTES_PER_ROW = 200;

  private static final int BYTES_PER_COLUMN = 4;

  private final Hindsight hindsight;
  private final RowOutput output;
  private final ControlTotals totals;
  private final List<Queue> queues;
  private long waitingWeight;

  RowQueues(Plan plan, Hindsight hindsight, RowOutput output, ControlTotals totals) {
    this.hindsight = hindsight;
    this.output = output;
    this.totals = totals;
    queues = plan.tables().stream().map(Queue::new).toList();
  }

  void open(OpenRow row) {
    hindsight.spend(BYTES_PER_ROW + (long) BYTES_PER_COLUMN * row.table.columns().length);
    if (hindsight.isScouting()) {
      return;
    }
    Queue queue = queues.get(row.table.index());
    TablePlan parentTable = row.table.parent();
    OpenRow parent = parentTable == null ? null : queues.get(parentTable.index()).innermost;
    row.parent = parent != null && parent.depth == row.depth ? parent.outer : parent;
    row.outer = queue.innermost;
    queue.innermost = row;
    queue.undecided.add(row);
    if (row.table.isChecked()) {
      totals.open(row);
    }
  }

  /** The node at this depth has ended, and it was a row of this table. */
  void close(TablePlan table) {
    if (hindsight.isScouting()) {
      return;
    }
    Queue queue = queues.get(table.index());
    OpenRow ended = queue.innermost;
    if (ended != null) {
      totals.close(ended);
      queue.innermost = ended.outer;
    }
    queue.drain();
    if (ended != null && ended.waitingWeight == 0) {
      for (Scope scope : ended.scopes) {
        ended.waitingWeight += scope.isClosed() && !scope.kept ? scope.weight : 0;
      }
      waitingWeight += ended.waitingWeight;
      hindsight.noteWeight(waitingWeight);
    }
    OpenRow oldest = queue.decided.isEmpty() ? queue.undecided.peek() : queue.decided.peek();
    if (oldest != null && queue.decided.size() + queue.undecided.size() > 1) {
      hindsight.noteWaiting(oldest.spentBefore);
    }
    if (hindsight.isScouting()) {
      queues.forEach(Queue::clear);
    }
  }

  private void release(OpenRow row) {
    waitingWeight -= row.waitingWeight;
    row.waitingWeight = -1;
  }

  /** A root has ended, so nothing is unknown. */
  void drainAll() {
    for (int i = 0; i < queues.size(); i++) {
      Queue queue = queues.get(i);
      queue.drain();
      if (!queue.decided.isEmpty() || !queue.undecided.isEmpty()) {
        throw new IllegalStateException("A row still waits after its document has ended");
      }
    }
  }

  private final class Queue {
    final ArrayDeque<OpenRow> undecided = new ArrayDeque<>();
    final ArrayDeque<OpenRow> decided = new ArrayDeque<>();
    private final TablePlan table;
    private final @Nullable Match[] matches;
    private final Row values;
    @Nullable OpenRow innermost;
    private long count;
    private long spentAtLastWipe;

    Queue(TablePlan table) {
      this.table = table;
      matches = new Match[table.columns().length];
      values = new Row(matches.length);
    }

    void drain() {
      number();
      for (OpenRow row = decided.peek(); row != null && gather(row); row = decided.peek()) {
        output.write(decided.remove(), matches, values);
        if (table.isChecked()) {
          totals.take(row, values);
        }
        release(row);
      }
      if (hindsight.spent() - spentAtLastWipe > Held.HEAVY) {
        // Otherwise each table would hold on to a row, however large.
        spentAtLastWipe = hindsight.spent();
        Arrays.fill(matches, null);
        Arrays.fill(values.values, null);
      }
    }

    private void number() {
      if (undecided.isEmpty()) {
        return;
      }
      if (table.parent() != null) {
        queues.get(table.parent().index()).number();
      }
      for (OpenRow row = undecided.peek(); row != null; row = undecided.peek()) {
        Truth holds = row.guard.decide();
        if (holds == Truth.UNKNOWN || (holds == Truth.YES && !linkToParent(row))) {
          return;
        }
        undecided.remove();
        if (holds == Truth.YES) {
          row.number = ++count;
          decided.add(row);
        } else {
          totals.drop(row);
          release(row);
        }
      }
    }

    /** Returns false while the parent has no number. */
    private boolean linkToParent(OpenRow row) {
      OpenRow parent = row.parent;
      while (parent != null && parent.guard.decide() == Truth.NO) {
        parent = parent.outer;
      }
      row.parent = parent;
      if (parent == null || parent.number == 0) {
        return parent == null;
      }
      if (parent.childCounts == null) {
        parent.childCounts = new long[queues.size()];
        hindsight.spend((long) Long.BYTES * queues.size());
      }
      row.index = ++parent.childCounts[table.index()];
      return true;
    }

    private boolean gather(OpenRow row) {
      ColumnReader[] columns = table.columns();
      for (int i = 0; i < matches.length; i++) {
        matches[i] = columns[i].find(row.scopes);
        if (matches[i] == ColumnReader.NOT_YET) {
          return false;
        }
      }
      return true;
    }

    void clear() {
      undecided.clear();
      decided.clear();
    }
  }
}
