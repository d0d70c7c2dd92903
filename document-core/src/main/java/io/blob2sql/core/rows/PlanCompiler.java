package io.blob2sql.core.rows;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.mapping.Check;
import io.blob2sql.core.mapping.Column;
import io.blob2sql.core.mapping.Sign;
import io.blob2sql.core.mapping.Table;
import io.blob2sql.core.path.Path;
import io.blob2sql.core.path.Predicate;
import io.blob2sql.core.path.Step;
import io.blob2sql.core.rows.Plan.Origin;
import io.blob2sql.core.rows.Plan.Reference;
import io.blob2sql.core.rows.Plan.TablePlan;
import io.blob2sql.core.rows.Selector.Need;
import io.blob2sql.core.rows.Selector.Take;
import io.blob2sql.core.value.Converter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the state machine for some tables. A path that looks up, such as {@code ../Id}, becomes a
 * downward path anchored at the ancestor's state, so its value is collected whenever it passes.
 */
final class PlanCompiler {
  private static final Step EVERYWHERE = new Step(Step.Axis.DESCENDANTS, null, List.of());

  private final State root = State.root();
  private final List<TablePlan> plans = new ArrayList<>();
  private final String nullValue;
  private final int fractionDigits;

  PlanCompiler(String nullValue, int fractionDigits) {
    this.nullValue = nullValue;
    this.fractionDigits = fractionDigits;
  }

  Plan compile(List<Table> tables, List<Check> checks) {
    tables.forEach(table -> add(table, checks));
    for (int i = 0; i < checks.size(); i++) {
      addFigures(checks.get(i), i);
    }
    return new Plan(
        root,
        List.copyOf(plans),
        checks,
        tables.stream().anyMatch(table -> table.rows().depth() == 0));
  }

  /** A check's nodes say nothing about whether the mapping is meant for a document. */
  private void addFigures(Check check, int number) {
    Path per = requireNonNullElse(check.per(), Path.parse("/"));
    State state = root;
    for (Step step : per.steps()) {
      state = follow(state, step);
    }
    Table figures = new Table(-1, check.name(), null, per, Tally.columns(check), List.of(), null);
    addPlan(figures, state, figures.columns(), List.of(), number);
  }

  private void add(Table table, List<Check> checks) {
    State state = root;
    for (Step step : table.rows().steps()) {
      state = follow(state, step);
      state.leadsToRows = true;
    }
    state.principal.recognizes = true;
    if (state.above != null && !state.above.loops) {
      state.above.recognizes = true;
    }
    List<Column> read = new ArrayList<>(table.columns());
    List<Plan.Term> terms = new ArrayList<>();
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      if (check.table().number() == table.number()) {
        int where =
            check.where().paths().isEmpty() ? Plan.Term.EVERY_ROW : place(check.where(), read);
        terms.add(new Plan.Term(i, check.summed(), where));
      }
    }
    addPlan(table, state, read, terms, Plan.NO_CHECK);
  }

  /** Adds the column unless it is there already. */
  private static int place(Column column, List<Column> columns) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    return columns.indexOf(column);
  }

  private void addPlan(
      Table table, State state, List<Column> unsigned, List<Plan.Term> terms, int declares) {
    List<Column> read = new ArrayList<>(unsigned);
    List<Plan.Signed> signs = new ArrayList<>();
    for (int i = 0; i < unsigned.size(); i++) {
      Sign sign = unsigned.get(i).sign();
      if (sign != null) {
        signs.add(new Plan.Signed(i, place(sign.code(), read)));
      }
    }
    List<Origin> origins = new ArrayList<>();
    List<ColumnReader> columns = new ArrayList<>();
    for (Column column : read) {
      List<ColumnReader.Source> sources = new ArrayList<>();
      for (Path path : column.paths()) {
        Reference reference = reference(state, path, take(column), List.of());
        if (!origins.contains(reference.origin())) {
          origins.add(reference.origin());
        }
        sources.add(
            new ColumnReader.Source(origins.indexOf(reference.origin()), reference.selector()));
      }
      Converter converter = Converter.of(column.type(), column.spelling(), fractionDigits);
      columns.add(new ColumnReader(table, column, sources, converter, nullValue));
    }
    TablePlan plan =
        new TablePlan(
            plans.size(),
            table,
            planOf(table.parent()),
            origins.toArray(Origin[]::new),
            columns.toArray(ColumnReader[]::new),
            signs.toArray(Plan.Signed[]::new),
            terms,
            declares);
    plans.add(plan);
    state.add(plan);
  }

  private @Nullable TablePlan planOf(@Nullable Table table) {
    return table == null
        ? null
        : plans.stream()
            .filter(plan -> plan.table().number() == table.number())
            .findAny()
            .orElse(null);
  }

  private static Take take(Column column) {
    if (column.exists()) {
      return Take.PRESENCE;
    }
    return switch (column.type().kind()) {
      case XML -> Take.XML;
      case JSON -> Take.JSON;
      default -> column.join() == null ? Take.TEXT : Take.EVERY_TEXT;
    };
  }

  private Reference reference(State from, Path path, Take take, List<String> literals) {
    State owner = path.absolute() ? root : ancestor(from.principal, path.ups());
    Anchor anchor = owner.anchored();
    Path down = new Path(false, 0, path.steps());
    Need need = new Need(down, take, literals);
    Selector selector = anchor.selectors.get(need);
    if (selector == null) {
      selector = new Selector(anchor.selectors.size(), take, literals, down.isSelfContained());
      anchor.selectors.put(need, selector);
      State state = anchor.start;
      for (Step step : down.steps()) {
        state = follow(state, step);
      }
      state.add(selector);
    }
    return new Reference(new Origin(anchor, path.absolute() ? Origin.ROOT : path.ups()), selector);
  }

  /** Above a {@code //} the ancestor could be any node, so every node gets the anchor. */
  private State ancestor(State state, int ups) {
    if (ups == 0) {
      return state;
    }
    return state.above == null ? follow(root, EVERYWHERE) : ancestor(state.above, ups - 1);
  }

  private State follow(State from, Step step) {
    Edge edge = from.edge(step);
    if (edge == null) {
      edge = from.addEdge(step);
      for (Predicate predicate : step.predicates()) {
        edge.add(filter(edge.to, predicate));
      }
    }
    return edge.to;
  }

  private Edge.Filter filter(State state, Predicate predicate) {
    if (predicate instanceof Predicate.Test test) {
      Take take =
          test.literals().isEmpty() ? Take.PRESENCE : test.negated() ? Take.UNEQUAL : Take.EQUAL;
      return new Edge.HasMatch(reference(state, test.path(), take, test.literals()));
    }
    return new Edge.AtPosition(((Predicate.Position) predicate).number());
  }
}
