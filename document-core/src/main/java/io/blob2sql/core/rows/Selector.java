package io.blob2sql.core.rows;

import io.blob2sql.core.path.Path;
import java.util.List;

/**
 * What one downward path collects in a {@link Scope}.
 *
 * @param slot its place among its anchor's selectors
 * @param selfContained whether all its matches are decided once the scope closes
 */
record Selector(int slot, Take take, List<String> literals, boolean selfContained) {

  enum Take {
    /** Only whether there is a match. */
    PRESENCE,
    /** Whether there is a match whose text is, or is not, one of the literals. */
    EQUAL,
    UNEQUAL,
    TEXT,
    EVERY_TEXT,
    XML,
    JSON
  }

  /** Equal needs share one selector. */
  record Need(Path path, Take take, List<String> literals) {}
}
