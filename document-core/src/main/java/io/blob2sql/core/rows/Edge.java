package io.blob2sql.core.rows;

import io.blob2sql.core.path.Step;

/** A step from one state to the next. */
final class Edge {
  /** A compiled predicate. */
  sealed interface Filter {}

  record AtPosition(int number) implements Filter {}

  record HasMatch(Plan.Reference reference) implements Filter {}

  final Step step;
  final State to;
  Filter[] filters = {};

  Edge(Step step, State to) {
    this.step = step;
    this.to = to;
  }

  void add(Filter filter) {
    filters = Edges.with(filters, filter);
    to.complicate();
  }
}
