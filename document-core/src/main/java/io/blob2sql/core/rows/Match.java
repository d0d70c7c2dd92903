package io.blob2sql.core.rows;

import io.blob2sql.core.read.Held;
import io.blob2sql.core.read.Node;
import org.jspecify.annotations.Nullable;

/** A node at the end of a selector's path. It counts if its guard holds. */
final class Match {
  /** What {@link #text} is. */
  enum Form {
    /** XML text or an attribute, trimmed. */
    XML_TEXT,
    JSON_STRING,
    /** JSON text: a number, a boolean or a nested array. */
    JSON_LITERAL,
    /** XML or JSON, as the selector asked. */
    SUBTREE,
    NULL,
    /** There is no text, since the node has children. */
    ELEMENTS,
    OBJECT;

    static Form ofLeaf(Node.Kind kind) {
      if (kind == Node.Kind.ELEMENT || kind == Node.Kind.DOCUMENT) {
        return XML_TEXT;
      }
      return kind == Node.Kind.LITERAL ? JSON_LITERAL : kind == Node.Kind.NULL ? NULL : JSON_STRING;
    }

    /** The value of a leaf that holds this text. */
    String valueIn(String written) {
      return this == XML_TEXT ? written.trim() : this == NULL ? "" : written;
    }

    boolean isText() {
      return this == XML_TEXT || this == JSON_STRING || this == JSON_LITERAL;
    }
  }

  final Scope scope;
  final Selector selector;
  final Guard guard;
  final long position;
  Form form = Form.NULL;
  String text = "";

  /** The next that waits for the same node's end or, once in a scope, the match before. */
  @Nullable Match next;

  Match(Scope scope, Selector selector, Guard guard, long position) {
    this.scope = scope;
    this.selector = selector;
    this.guard = guard;
    this.position = position;
  }

  int weight() {
    return Held.PER_VALUE + text.length();
  }

  /**
   * The match before this one. Those that have failed are unlinked, as every row would pass them.
   */
  @Nullable Match earlier() {
    while (next != null && next.guard.decide() == Guard.Truth.NO) {
      next = next.next;
    }
    return next;
  }
}
