package io.blob2sql.sink.load;

/**
 * How many items a transaction may take. A refusal by the database wastes the work on all of them,
 * so it is about the number that has lately come between two refusals.
 */
final class Stride {
  private long sinceRefusal;

  /** 0 until the first refusal. */
  private double usualGap;

  int limit(int waiting) {
    return usualGap == 0
        ? waiting
        : (int) Math.min(waiting, Math.max((long) usualGap, sinceRefusal));
  }

  void passed(int count) {
    sinceRefusal += count;
  }

  void refused() {
    double gap = Math.max(1, sinceRefusal);
    // The geometric mean forgets a long calm within a few refusals.
    usualGap = usualGap == 0 ? gap : Math.sqrt(usualGap * gap);
    sinceRefusal = 0;
  }
}
