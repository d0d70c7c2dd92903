package io.blob2sql.core.rows;

import io.blob2sql.core.read.DocumentHandler;
import io.blob2sql.core.read.Held;
import io.blob2sql.core.read.PieceWriter;
import io.blob2sql.core.read.TextCollector;
import java.io.Writer;

/** Writes the events of one subtree out as text, for a column of type xml or json. */
abstract class Capture implements DocumentHandler {
  final Match match;

  /** Nodes and lists that have started and not ended. */
  int open;

  private final TextCollector written = new TextCollector();
  private final Held held;
  private long weight;

  Capture(Match match, Held held) {
    this.match = match;
    this.held = held;
  }

  final boolean isComplete() {
    return open == 0;
  }

  /** Flushes and releases the library's writer. */
  abstract void close();

  final String result() {
    close();
    held.release(weight);
    return written.take();
  }

  /** Subtrees inside each other hold the same text many times. A negative count gives back. */
  final void hold(int characters) {
    weight += characters;
    held.add(characters, match.position);
  }

  /** Where the text goes. It refuses a subtree past the limit for one value. */
  final Writer destination() {
    return new PieceWriter((buffer, offset, length) -> {
      written.add(buffer, offset, length, match.position);
      hold(length);
    });
  }
}
