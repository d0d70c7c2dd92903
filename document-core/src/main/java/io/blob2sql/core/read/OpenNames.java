package io.blob2sql.core.read;

import io.blob2sql.core.path.Path;
import io.blob2sql.core.path.Step;
import java.util.ArrayList;
import java.util.List;

/** The names from a root down to the open node, for paths made only of names, * and //. */
public final class OpenNames {
  private final List<String> names = new ArrayList<>();
  private final List<String> prefixes = new ArrayList<>();

  public void push(String prefix, String name) {
    names.add(name);
    prefixes.add(prefix);
  }

  public void pop() {
    names.removeLast();
    prefixes.removeLast();
  }

  /** How many nodes are open, the root among them. */
  int depth() {
    return names.size();
  }

  /** Whether one of the paths selects the open node. */
  public boolean isAt(List<Path> paths) {
    for (Path path : paths) {
      if (selects(path.steps())) {
        return true;
      }
    }
    return false;
  }

  /** Matches from the end. Only the last // that it has passed ever needs to take more names. */
  private boolean selects(List<Step> steps) {
    int count = steps.size();
    int depth = names.size() - 1;
    int countAtGap = -1;
    int depthAtGap = 0;
    while (count > 0 || depth != 0) {
      if (count > 0 && steps.get(count - 1).axis() == Step.Axis.DESCENDANTS) {
        countAtGap = --count;
        depthAtGap = depth;
      } else if (count > 0
          && depth > 0
          && steps.get(count - 1).matches(prefixes.get(depth), names.get(depth))) {
        count--;
        depth--;
      } else if (countAtGap >= 0 && depthAtGap > 0) {
        count = countAtGap;
        depth = --depthAtGap;
      } else {
        return false;
      }
    }
    return true;
  }
}
