package io.blob2sql.core.rows;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.read.DocumentHandler;
import io.blob2sql.core.read.Held;
import io.blob2sql.core.read.Node;
import io.blob2sql.core.rows.Frame.Cursor;
import io.blob2sql.core.rows.Plan.Origin;
import io.blob2sql.core.rows.Plan.TablePlan;
import io.blob2sql.core.rows.Selector.Take;
import io.blob2sql.core.split.LeftOut;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a plan's state machine over one pass of a file, and skips what no path can reach. */
final class PathMatcher implements DocumentHandler {
  private final Plan plan;
  private final Hindsight hindsight;
  private final RowQueues rows;
  private final ValueCollector values;
  private final Recognition recognition;
  private Frame[] frames = new Frame[0];
  private int depth = -1;
  private long scopeCount;

  PathMatcher(Plan plan, Hindsight hindsight, RowQueues rows) {
    this.plan = plan;
    this.hindsight = hindsight;
    this.rows = rows;
    values = new ValueCollector(hindsight);
    recognition = new Recognition(plan);
  }

  /** Call after the last event. */
  void finish() {
    recognition.endFile();
  }

  @Override
  public boolean start(Node node) {
    frameLeaf();
    checkNotNeeded(LeftOut.of(node));
    boolean ordinary = depth >= 0 && recognition.isSure() && values.isOrdinary();
    return ordinary ? startCommon(node) : startAny(node);
  }

  /** Most nodes are on one plain path or none, and are spared the work that the others need. */
  private boolean startCommon(Node node) {
    Frame parent = frames[depth];
    parent.hasChildren = true;
    Cursor from = null;
    State to = null;
    for (int i = 0; i < parent.cursorCount; i++) {
      Cursor cursor = parent.cursor(i);
      Edges children = cursor.state.children;
      Edge[] edges = children == null ? Edges.NONE : children.find(node);
      if (cursor.state.loops || edges.length > (from == null ? 1 : 0)) {
        return startAny(node);
      }
      if (edges.length == 1) {
        from = cursor;
        to = edges[0].to;
      }
    }
    if (from == null || to == null) {
      return false;
    }
    Node.Kind kind = node.kind();
    if (to.onlyText != null && kind != Node.Kind.OBJECT && !node.nil()) {
      values.startLeaf(new Match(from.scope, to.onlyText, from.guard, node.position()), kind);
    } else if (to.isPassage) {
      push(kind, node.position()).addCursor(to, from.scope, from.guard);
    } else {
      return startAny(node);
    }
    return true;
  }

  /** An element that was taken for a leaf has more in it than text. */
  private void frameLeaf() {
    Match leaf = values.leaf;
    if (leaf != null) {
      values.moveLeafTo(push(Node.Kind.ELEMENT, leaf.position));
    }
  }

  /** At over 325 bytes of bytecode, the JIT keeps it out of the reader's loop, which gains 8%. */
  private boolean startAny(Node node) {
    Frame frame = push(node.kind(), node.position());
    if (depth == 0) {
      recognition.startRoot(node);
      enter(frame, plan.root(), Scope.EMPTY, Guard.ALWAYS, node, false);
    } else {
      recognition.startChild(node, depth);
      Frame parent = frames[depth - 1];
      parent.hasChildren = true;
      for (int i = 0; i < parent.cursorCount; i++) {
        Cursor cursor = parent.cursor(i);
        State state = cursor.state;
        if (state.children != null) {
          for (Edge edge : state.children.find(node)) {
            follow(frame, cursor, edge, node);
          }
        }
        if (state.loops) {
          enter(frame, state, cursor.scope, cursor.guard, node, false);
        }
      }
    }
    boolean captured = values.start(frame, node, depth);
    if (frame.isIdle() && !captured) {
      depth--;
      return false;
    }
    if (depth == 1 || (depth == 0 && frame.waiting != null)) {
      recognition.noteUseOfRoot();
    }
    // A null in place of a list is no item of it.
    if (frame.hasRows && frame.kind == Node.Kind.NULL && depth > 0 && !node.listed()) {
      frame.dropRows();
    }
    if (frame.hasRows) {
      openRows(frame);
    }
    if (frame.wantsAttributes) {
      readAttributes(frame, node);
    }
    return true;
  }

  private void checkNotNeeded(@Nullable LeftOut missing) {
    if (missing == null) {
      return;
    }
    Frame parent = frames[depth];
    parent.hasChildren = true;
    for (int i = 0; i < parent.cursorCount; i++) {
      State state = parent.cursor(i).state;
      if (state.loops || (state.children != null && state.children.couldMatch(missing.name()))) {
        throw missing.needed(parent.position);
      }
    }
  }

  private void readAttributes(Frame element, Node node) {
    for (int a = 0; a < node.attributeCount(); a++) {
      Frame frame = push(Node.Kind.ELEMENT, element.position);
      for (int i = 0; i < element.cursorCount; i++) {
        Cursor cursor = element.cursor(i);
        Edges edges = cursor.state.attributes;
        if (edges != null) {
          for (Edge edge : edges.find(node.attributePathPrefix(a), node.attributeName(a))) {
            follow(frame, cursor, edge, null);
          }
        }
      }
      if (frame.hasRows) {
        openRows(frame);
      }
      if (frame.waiting != null) {
        values.attribute(frame, node.attributeValue(a));
      }
      leave(frame);
    }
  }

  /** {@code node} is null for an attribute. */
  private void follow(Frame frame, Cursor from, Edge edge, @Nullable Node node) {
    boolean unfiltered = edge.filters.length == 0;
    Guard guard = unfiltered ? from.guard : from.guard.and(filter(frame, from, edge, node));
    recognition.reach(edge.to);
    if (!guard.isNever()) {
      enter(frame, edge.to, from.scope, guard, node, unfiltered && node != null && node.listed());
    }
  }

  private Guard filter(Frame frame, @Nullable Cursor from, Edge edge, @Nullable Node node) {
    openScope(frame, edge.to, node);
    Guard passed = Guard.ALWAYS;
    for (Edge.Filter filter : edge.filters) {
      if (filter instanceof Edge.HasMatch test) {
        Plan.Reference reference = test.reference();
        passed = passed.and(Guard.hasMatch(scopeAt(reference.origin()), reference.selector()));
      } else if (filter instanceof Edge.AtPosition wanted
          && requireNonNull(from).position(filter, passed) != wanted.number()) {
        return Guard.NEVER;
      }
    }
    return passed;
  }

  /**
   * Puts the node in a state.
   *
   * @param listTaken whether a JSON selector has already taken the node's whole list
   */
  private void enter(
      Frame frame, State state, Scope scope, Guard guard, @Nullable Node node, boolean listTaken) {
    if (state.loops && state.gaps > 1) {
      if (mergeWithEarlierArrival(frame, state, scope, guard)) {
        return;
      }
      guard = new Guard.Either(guard);
    }
    if (state.children != null || state.attributes != null || state.loops) {
      frame.addCursor(state, scope, guard);
    }
    openScope(frame, state, node);
    for (Selector selector : state.selectors) {
      if (!listTaken || selector.take() != Take.JSON) {
        values.want(frame, new Match(scope, selector, guard, frame.position), node);
      }
    }
    for (int i = 0; i < state.tables.size(); i++) {
      frame.addRow(state.tables.get(i), guard);
    }
    for (int i = 0; i < state.inPlace.size(); i++) {
      Edge edge = state.inPlace.get(i);
      enter(frame, edge.to, scope, guard.and(filter(frame, null, edge, node)), node, false);
    }
  }

  private static boolean mergeWithEarlierArrival(
      Frame frame, State state, Scope scope, Guard guard) {
    for (int i = 0; i < frame.cursorCount; i++) {
      Cursor cursor = frame.cursor(i);
      if (cursor.state == state && cursor.scope == scope) {
        ((Guard.Either) cursor.guard).second = guard;
        return true;
      }
    }
    return false;
  }

  private void openScope(Frame frame, State state, @Nullable Node node) {
    Anchor anchor = state.anchor;
    if (anchor != null && frame.scope(anchor) == null) {
      Scope scope = new Scope(anchor, scopeCount++);
      scope.sibling = frame.scopes;
      frame.scopes = scope;
      enter(frame, anchor.start, scope, Guard.ALWAYS, node, false);
    }
  }

  private Scope scopeAt(Origin origin) {
    int level = origin.ups() == Origin.ROOT ? 0 : depth - origin.ups();
    return level < 0
        ? Scope.EMPTY
        : hindsight.recall(requireNonNull(frames[level].scope(origin.anchor())));
  }

  private void openRows(Frame frame) {
    for (int i = 0; i < frame.tables.size(); i++) {
      TablePlan table = frame.tables.get(i);
      Origin[] origins = table.origins();
      Scope[] scopes = new Scope[origins.length];
      for (int o = 0; o < scopes.length; o++) {
        scopes[o] = scopeAt(origins[o]);
      }
      Guard guard = frame.rowGuards.get(i);
      rows.open(new OpenRow(table, guard, scopes, depth, frame.position, hindsight.spent()));
    }
  }

  @Override
  public void text(char[] buffer, int offset, int length) {
    if (!values.leafText(buffer, offset, length)) {
      values.text(frames[depth], buffer, offset, length);
    }
  }

  @Override
  public void end() {
    if (values.endLeaf()) {
      return;
    }
    Frame frame = frames[depth];
    values.end(frame);
    leave(frame);
    if (depth < 0) {
      recognition.endRoot();
      rows.drainAll();
    }
  }

  private void leave(Frame frame) {
    if (frame.scopes != null) {
      closeScopes(frame);
    }
    depth--;
    if (frame.hasRows) {
      closeRows(frame);
    }
  }

  private void closeScopes(Frame frame) {
    long weight = 0;
    for (Scope scope = frame.scopes; scope != null; scope = scope.sibling) {
      scope.close();
      weight += scope.kept ? 0 : scope.weight;
    }
    hindsight.held.release(weight);
    if (weight > Held.HEAVY) {
      // This frame and those below it would point to the scopes until they are reused.
      frames = Arrays.copyOf(frames, depth);
    }
    for (Scope scope = frame.scopes; scope != null; scope = scope.sibling) {
      scope.checkEarlyReads();
    }
  }

  private void closeRows(Frame frame) {
    for (int i = 0; i < frame.tables.size(); i++) {
      rows.close(frame.tables.get(i));
    }
    if (hindsight.takeTurnToKeep()) {
      keepOpenScopes();
    }
  }

  private void keepOpenScopes() {
    for (int level = 0; level <= depth; level++) {
      for (Scope scope = frames[level].scopes; scope != null; scope = scope.sibling) {
        hindsight.keep(scope);
      }
    }
  }

  @Override
  public void startList(String name, long position) {
    boolean ofRows = depth < 0;
    if (depth >= 0) {
      Frame parent = frames[depth];
      for (int i = 0; i < parent.cursorCount; i++) {
        ofRows |= reachList(parent.cursor(i), name, position);
      }
    }
    recognition.startList(ofRows);
    values.startList(name, position);
  }

  /** A json column keeps a list whole, so that one item and many give the same shape. */
  private boolean reachList(Cursor cursor, String name, long position) {
    boolean ofRows = false;
    if (cursor.state.children != null) {
      for (Edge edge : cursor.state.children.find("", name)) {
        ofRows |= edge.to.leadsToRows;
        for (Selector selector : edge.to.selectors) {
          if (selector.take() == Take.JSON && edge.filters.length == 0) {
            values.wantList(new Match(cursor.scope, selector, cursor.guard, position));
          }
        }
      }
    }
    return ofRows;
  }

  @Override
  public void endList() {
    recognition.endList();
    values.endList();
  }

  @Override
  public void startEmbedded(Node host, String text) {
    frameLeaf();
    values.startEmbedded(host, text, depth + 1);
  }

  @Override
  public void endEmbedded() {
    values.endEmbedded();
  }

  @Override
  public void comment(String text) {
    values.comment(text);
  }

  @Override
  public void instruction(String target, String data) {
    frameLeaf();
    checkNotNeeded(LeftOut.of(target, data));
    values.instruction(target, data);
  }

  private Frame push(Node.Kind kind, long position) {
    if (++depth == frames.length) {
      frames = Arrays.copyOf(frames, depth + 1);
      frames[depth] = new Frame();
    }
    frames[depth].reset(kind, position);
    return frames[depth];
  }
}
