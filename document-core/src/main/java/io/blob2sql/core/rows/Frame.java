package io.blob2sql.core.rows;

import io.blob2sql.core.read.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known about one open node. Frames are reused, one for each depth. */
final class Frame {
  /** A path that has come as far as this node and may go on below it. */
  static final class Cursor {
    State state;
    Scope scope;
    Guard guard;
    private @Nullable SiblingCount counts;

    Cursor(State state, Scope scope, Guard guard) {
      this.state = state;
      this.scope = scope;
      this.guard = guard;
    }

    /** The position of a child that reaches {@code filter} if {@code passed} comes true. */
    @SuppressWarnings("ReferenceEquality") // Equal predicates of two steps count apart.
    int position(Edge.Filter filter, Guard passed) {
      for (SiblingCount count = counts; count != null; count = count.other) {
        if (count.filter == filter) {
          return count.next(passed);
        }
      }
      counts = new SiblingCount(filter, counts);
      return position(filter, passed);
    }
  }

  private static final class SiblingCount {
    final Edge.Filter filter;
    final @Nullable SiblingCount other;
    private Guard previous = Guard.NEVER;
    private int passed;

    SiblingCount(Edge.Filter filter, @Nullable SiblingCount other) {
      this.other = other;
      this.filter = filter;
    }

    /** The previous sibling has ended, so by now its predicates are decided. */
    int next(Guard guard) {
      passed += previous.decide() == Guard.Truth.YES && passed < Integer.MAX_VALUE - 1 ? 1 : 0;
      previous = guard;
      return passed + 1;
    }
  }

  private Cursor[] cursors = {};
  int cursorCount;
  final List<Plan.TablePlan> tables = new ArrayList<>();
  final List<Guard> rowGuards = new ArrayList<>();
  boolean hasRows;
  @Nullable Scope scopes;

  /** Matches that need the node's text. */
  @Nullable Match waiting;

  Node.Kind kind = Node.Kind.NULL;
  long position;
  boolean nil;
  Node.@Nullable Leaf ownValue;

  /** Whether its children come from its own text, which it so still has. */
  boolean embedded;

  boolean hasChildren;
  boolean wantsAttributes;

  void reset(Node.Kind kind, long position) {
    this.kind = kind;
    this.position = position;
    cursorCount = 0;
    scopes = null;
    waiting = null;
    hasChildren = false;
    wantsAttributes = false;
    if (hasRows) {
      dropRows();
    }
  }

  void addRow(Plan.TablePlan table, Guard guard) {
    hasRows = true;
    tables.add(table);
    rowGuards.add(guard);
  }

  void dropRows() {
    hasRows = false;
    tables.clear();
    rowGuards.clear();
  }

  Cursor cursor(int index) {
    return cursors[index];
  }

  void addCursor(State state, Scope scope, Guard guard) {
    if (cursorCount == cursors.length) {
      cursors = Arrays.copyOf(cursors, 2 * cursorCount + 1);
      for (int i = cursorCount; i < cursors.length; i++) {
        cursors[i] = new Cursor(state, scope, guard);
      }
    }
    Cursor cursor = cursors[cursorCount++];
    cursor.state = state;
    cursor.scope = scope;
    cursor.guard = guard;
    cursor.counts = null;
    wantsAttributes |= state.attributes != null;
  }

  @Nullable Scope scope(Anchor anchor) {
    Scope scope = scopes;
    while (scope != null && scope.anchor != anchor) {
      scope = scope.sibling;
    }
    return scope;
  }

  boolean isIdle() {
    return cursorCount == 0 && waiting == null && scopes == null && !hasRows;
  }
}
