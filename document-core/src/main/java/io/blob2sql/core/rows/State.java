package io.blob2sql.core.rows;

import io.blob2sql.core.path.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A point along one or more paths. Paths with the same beginning share its states. */
final class State {
  /** The state of this node's parent; null at the root, and where {@code //} hides it. */
  final @Nullable State above;

  /** The first state that stands for the same node. */
  final State principal;

  /** How many {@code //} lie on the way here from the start of the path. */
  final int gaps;

  /** Whether this is a {@code //}, and so holds for every node below too. */
  final boolean loops;

  @Nullable Edges children;
  @Nullable Edges attributes;
  final List<Edge> inPlace = new ArrayList<>();
  @Nullable Anchor anchor;
  Selector[] selectors = {};
  final List<Plan.TablePlan> tables = new ArrayList<>();

  /** Whether reaching this state shows that the mapping is meant for the document. */
  boolean recognizes;

  boolean leadsToRows;

  /** Whether paths only pass through a node in this state, to its children. */
  boolean isPassage;

  /** Set if this selector takes the text of a node in this state, and nothing else is wanted. */
  @Nullable Selector onlyText;

  /** Whether there is no scope, row, predicate or {@code //} to see to. */
  private boolean plain;

  private final Map<Step, Edge> edges = new HashMap<>();

  private State(@Nullable State above, @Nullable State principal, int gaps, boolean loops) {
    this.above = above;
    this.principal = principal == null ? this : principal;
    this.gaps = gaps;
    this.loops = loops;
    plain = !loops;
  }

  static State root() {
    return new State(null, null, 0, false);
  }

  static State startingAt(State owner) {
    return new State(owner.above, owner.principal, 0, false);
  }

  Anchor anchored() {
    complicate();
    anchor = anchor == null ? new Anchor(this) : anchor;
    return anchor;
  }

  void add(Plan.TablePlan table) {
    complicate();
    tables.add(table);
  }

  void add(Selector selector) {
    selectors = Edges.with(selectors, selector);
    classify();
  }

  void complicate() {
    plain = false;
    classify();
  }

  private void classify() {
    boolean simple = plain && attributes == null;
    isPassage = simple && selectors.length == 0;
    Selector only = simple && children == null && selectors.length == 1 ? selectors[0] : null;
    onlyText =
        only != null
                && (only.take() == Selector.Take.TEXT || only.take() == Selector.Take.EVERY_TEXT)
            ? only
            : null;
  }

  @Nullable Edge edge(Step step) {
    return edges.get(step);
  }

  Edge addEdge(Step step) {
    Edge edge = new Edge(step, next(step.axis()));
    edges.put(step, edge);
    if (step.descends()) {
      addNamed(step.name(), edge);
      step.otherNames().forEach(name -> addNamed(name, edge));
    } else {
      inPlace.add(edge);
      plain = false;
    }
    classify();
    return edge;
  }

  private void addNamed(@Nullable String name, Edge edge) {
    if (edge.step.axis() == Step.Axis.CHILD) {
      addChild(name, edge);
    } else {
      attributes = attributes == null ? new Edges() : attributes;
      attributes.add(name, edge);
      if (name != null) {
        // JSON has no attributes, but often keys such as "@id".
        addChild("@" + name, edge);
      }
    }
  }

  private void addChild(@Nullable String name, Edge edge) {
    children = children == null ? new Edges() : children;
    children.add(name, edge);
  }

  private State next(Step.Axis axis) {
    return switch (axis) {
      case CHILD, ATTRIBUTE -> new State(principal, null, gaps, false);
      case SELF -> new State(above, principal, gaps, false);
      case DESCENDANTS -> new State(null, null, gaps + 1, true);
    };
  }
}
