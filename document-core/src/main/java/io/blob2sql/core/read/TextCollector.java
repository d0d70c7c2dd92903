package io.blob2sql.core.read;

import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins the pieces of one value. Most values come in one piece, which is copied only once. */
public final class TextCollector {
  /** A String weighs far more than a short piece's text, so pieces are joined in runs. */
  private static final int RUN = 256;

  private final List<String> earlier = new ArrayList<>();
  private @Nullable String last;
  private long length;
  private int runs;
  private boolean inPieces;

  public void add(char[] buffer, int offset, int count, long position) {
    length += count;
    Limit.VALUE.check(length, position);
    if (last != null) {
      keep(last);
    }
    last = new String(buffer, offset, count);
  }

  private void keep(String piece) {
    inPieces = true;
    earlier.add(piece);
    if (earlier.size() == runs + RUN) {
      List<String> pieces = earlier.subList(runs++, earlier.size());
      String run = String.join("", pieces);
      pieces.clear();
      earlier.add(run);
    }
  }

  /** Adds what is written to the value of the node at this position. */
  public Writer writer(long position) {
    return new PieceWriter((buffer, offset, count) -> add(buffer, offset, count, position));
  }

  /** As {@link #writer(long)}, for a value that is made of a whole document. */
  public Writer writer() {
    return writer(BadContent.NO_POSITION);
  }

  /** Returns the text so far, and starts afresh. */
  public String take() {
    String text = last == null ? "" : last;
    if (inPieces) {
      earlier.add(text);
      text = String.join("", earlier);
    }
    clear();
    return text;
  }

  public void clear() {
    if (inPieces) {
      earlier.clear();
      runs = 0;
      inPieces = false;
    }
    last = null;
    length = 0;
  }
}
