package io.blob2sql.core.rows;

import static java.util.stream.Collectors.joining;

import io.blob2sql.core.Text;
import io.blob2sql.core.path.Step;
import io.blob2sql.core.read.BadContent;
import io.blob2sql.core.read.Node;

/**
 * Tells a document that has no rows from one that the mapping is not meant for. The first has the
 * parent of some table's rows, or an empty list on the way to them.
 */
final class Recognition {
  private static final int SHOWN_DEPTH = 3;

  private final Plan plan;
  private final String[] firstNames = new String[SHOWN_DEPTH];
  private int namesSeen;
  private boolean recognized;
  private boolean inEmptyListOfRows;
  private boolean xml;
  private long rootPosition = -1;

  Recognition(Plan plan) {
    this.plan = plan;
  }

  /** Each joined XML document is judged alone; the items of a JSON file together. */
  void startRoot(Node root) {
    xml = root.kind() == Node.Kind.DOCUMENT;
    inEmptyListOfRows = false;
    if (xml || rootPosition < 0) {
      rootPosition = root.position();
      recognized = false;
      namesSeen = 0;
    }
    recognized |= plan.root().recognizes && root.kind() == Node.Kind.OBJECT;
  }

  boolean isSure() {
    return recognized;
  }

  void startChild(Node node, int depth) {
    inEmptyListOfRows = false;
    if (depth == namesSeen + 1 && depth <= SHOWN_DEPTH) {
      firstNames[namesSeen++] = node.name();
    }
  }

  void reach(State state) {
    recognized |= state.recognizes;
  }

  /** Every file has a root, so as a row it counts only if a column finds something there. */
  void noteUseOfRoot() {
    recognized |= plan.rootIsRow();
  }

  void startList(boolean ofRows) {
    inEmptyListOfRows = ofRows;
  }

  void endList() {
    recognized |= inEmptyListOfRows;
    inEmptyListOfRows = false;
  }

  void endRoot() {
    if (xml) {
      endFile();
    }
  }

  void endFile() {
    if (recognized) {
      return;
    }
    StringBuilder start = new StringBuilder();
    for (int i = 0; i < namesSeen; i++) {
      start.append('/').append(Step.write(firstNames[i]));
    }
    String expected =
        plan.tables().stream()
            .filter(Plan.TablePlan::isStored)
            .limit(3)
            .map(table -> table.table().rows().toString())
            .collect(joining(", "));
    throw BadContent.at(
        rootPosition,
        "No table's rows match this %s document, which starts %s where the mapping expects %s. Use a mapping for this kind of file, or narrow the source's file.pattern"
            .formatted(
                xml ? "XML" : "JSON",
                start.isEmpty() ? "with a bare value" : Text.printable(start.toString(), 120),
                Text.printable(expected, 240)));
  }
}
