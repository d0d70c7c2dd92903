package io.blob2sql.core.rows;

import io.blob2sql.core.mapping.Check;
import io.blob2sql.core.mapping.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mapping compiled for the tables that one file feeds. It never changes once compiled. */
record Plan(State root, List<TablePlan> tables, List<Check> checks, boolean rootIsRow) {
  static final int NO_CHECK = -1;

  /**
   * One table, or the nodes that declare a check's figures, which are matched like rows.
   *
   * @param index its place in {@link Plan#tables}
   * @param origins where its columns' paths start, each once
   * @param columns the table's own, then those that only signs and checks read
   * @param terms how its rows count in checks
   * @param declares the place in {@link Plan#checks} of the check whose nodes these are, if any
   */
  @SuppressWarnings("ArrayRecordComponent") // Read for every row, and never compared.
  record TablePlan(
      int index,
      Table table,
      @Nullable TablePlan parent,
      Origin[] origins,
      ColumnReader[] columns,
      Signed[] signs,
      List<Term> terms,
      int declares) {

    boolean isStored() {
      return declares == NO_CHECK;
    }

    boolean isChecked() {
      return !isStored() || !terms.isEmpty();
    }
  }

  /** The places of a column that has a sign, and of the column that reads the sign's code. */
  record Signed(int column, int code) {}

  /** The place of a check, and of the columns that give a row's amount and whether it counts. */
  record Term(int check, int summed, int where) {
    static final int EVERY_ROW = -1;
  }

  /** The {@link Scope} of an anchor on the node {@code ups} levels up, or on the root. */
  record Origin(Anchor anchor, int ups) {
    static final int ROOT = -1;
  }

  /** Where a path's matches are found at run time. */
  record Reference(Origin origin, Selector selector) {}
}
