package io.blob2sql.core.rows;

import org.jspecify.annotations.Nullable;

/** The predicates on the way to a node. They may rest on parts of the file that are yet to come. */
@SuppressWarnings("ReferenceEquality") // The constants are told by identity.
abstract class Guard {
  enum Truth {
    YES,
    NO,
    UNKNOWN;

    Truth and(Truth other) {
      return this == NO || other == NO ? NO : this == YES ? other : UNKNOWN;
    }

    Truth or(Truth other) {
      return this == YES || other == YES ? YES : this == NO ? other : UNKNOWN;
    }
  }

  static final Guard ALWAYS = constant(Truth.YES);
  static final Guard NEVER = constant(Truth.NO);

  private Truth known = Truth.UNKNOWN;

  final Truth decide() {
    if (this == ALWAYS) {
      return Truth.YES;
    }
    if (known == Truth.UNKNOWN) {
      known = evaluate();
    }
    return known;
  }

  abstract Truth evaluate();

  final boolean isNever() {
    return this == NEVER;
  }

  final Guard and(Guard other) {
    if (this == ALWAYS || other.isNever()) {
      return other;
    }
    if (other == ALWAYS) {
      return this;
    }
    Guard first = this;
    return new Guard() {
      @Override
      Truth evaluate() {
        return first.decide().and(other.decide());
      }
    };
  }

  static Guard hasMatch(Scope scope, Selector selector) {
    return new Guard() {
      @Override
      Truth evaluate() {
        return scope.hasMatch(selector);
      }
    };
  }

  private static Guard constant(Truth truth) {
    return new Guard() {
      @Override
      Truth evaluate() {
        return truth;
      }
    };
  }

  /** For a node that a path reaches in two ways, as {@code //a//b} can. It matches once. */
  static final class Either extends Guard {
    private final Guard first;
    @Nullable Guard second;

    Either(Guard first) {
      this.first = first;
    }

    @Override
    Truth evaluate() {
      return second == null ? first.decide() : first.decide().or(second.decide());
    }
  }
}
