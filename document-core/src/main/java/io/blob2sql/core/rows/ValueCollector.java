package io.blob2sql.core.rows;

import io.blob2sql.core.read.Node;
import io.blob2sql.core.read.Node.Kind;
import io.blob2sql.core.read.TextCollector;
import io.blob2sql.core.rows.Match.Form;
import io.blob2sql.core.rows.Selector.Take;
import io.blob2sql.core.split.LeftOut;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives matches their content: a leaf's text, or a subtree written out again. */
final class ValueCollector {

  /** An open embedded document, and the captures outside it, which see only its string. */
  private record Embedding(String text, int outerHostDepth, List<Capture> outside) {}

  private final Hindsight hindsight;
  private final TextCollector text = new TextCollector();
  private final Deque<Embedding> embeddings = new ArrayDeque<>();
  private List<Capture> captures = new ArrayList<>();
  private int hostDepth = -1;

  /** Whether an xml or json column wants the node that is about to start. */
  private boolean hasSubtreeMatches;

  /** What wants the text of the open node, if that has no frame. */
  @Nullable Match leaf;

  ValueCollector(Hindsight hindsight) {
    this.hindsight = hindsight;
  }

  /** Whether no subtree is being kept, and no embedded document is open. */
  boolean isOrdinary() {
    return hostDepth < 0 && captures.isEmpty();
  }

  void startLeaf(Match match, Kind kind) {
    text.clear();
    match.form = Form.ofLeaf(kind);
    leaf = match;
  }

  /** Returns false if no such leaf is open, as does {@link #endLeaf}. */
  boolean leafText(char[] buffer, int offset, int length) {
    if (leaf == null) {
      return false;
    }
    text.add(buffer, offset, length, leaf.position);
    return true;
  }

  boolean endLeaf() {
    Match match = leaf;
    if (match == null) {
      return false;
    }
    leaf = null;
    String content = match.form.valueIn(text.take());
    LeftOut.checkText(content, match.position);
    keep(match, match.form, content);
    return true;
  }

  void moveLeafTo(Frame frame) {
    frame.waiting = leaf;
    frame.nil = false;
    frame.ownValue = null;
    frame.embedded = false;
    leaf = null;
  }

  void want(Frame frame, Match match, @Nullable Node node) {
    if (match.selector.take() == Take.PRESENCE) {
      if (node == null || !node.unset()) {
        add(match);
      }
      return;
    }
    if (node != null && (match.selector.take() == Take.XML || match.selector.take() == Take.JSON)) {
      hasSubtreeMatches = true;
    }
    match.next = frame.waiting;
    frame.waiting = match;
  }

  void wantList(Match match) {
    captures.add(new JsonCapture(match, hindsight.held));
  }

  /** Returns whether a capture needs the node's content. */
  boolean start(Frame frame, Node node, int depth) {
    if (frame.waiting != null) {
      // A parent that also wanted its text has none now, so its pieces can go.
      text.clear();
      frame.nil = node.nil();
      frame.ownValue = frame.kind == Kind.OBJECT ? node.ownValue() : null;
      frame.embedded = depth == hostDepth && holdsItsText(node);
      if (hasSubtreeMatches) {
        beginCaptures(frame);
      }
    }
    for (int i = 0; i < captures.size(); i++) {
      captures.get(i).start(node);
    }
    return !captures.isEmpty();
  }

  /** False where the node is but one item of embedded JSON, or a plain value of it. */
  private boolean holdsItsText(Node host) {
    return host.kind() == Kind.OBJECT ? !host.listed() : host.kind() != Kind.NULL;
  }

  private void beginCaptures(Frame frame) {
    hasSubtreeMatches = false;
    boolean xml = frame.kind == Kind.DOCUMENT || (frame.kind == Kind.ELEMENT && !frame.embedded);
    Match match = frame.waiting;
    frame.waiting = null;
    while (match != null) {
      Match following = match.next;
      if (match.selector.take() == Take.XML && xml) {
        captures.add(new XmlCapture(match, hindsight.held));
      } else if (match.selector.take() == Take.JSON && frame.kind == Kind.OBJECT) {
        captures.add(new JsonCapture(match, hindsight.held));
      } else {
        match.next = frame.waiting;
        frame.waiting = match;
      }
      match = following;
    }
  }

  void text(Frame frame, char[] buffer, int offset, int length) {
    if (frame.waiting != null && !frame.hasChildren) {
      text.add(buffer, offset, length, frame.position);
    }
    for (int i = 0; i < captures.size(); i++) {
      captures.get(i).text(buffer, offset, length);
    }
  }

  void attribute(Frame frame, String value) {
    complete(frame, Form.XML_TEXT, value.trim());
  }

  void end(Frame frame) {
    if (frame.waiting != null) {
      completeLeaf(frame);
    }
    if (!captures.isEmpty()) {
      captures.forEach(Capture::end);
      finishCaptures();
    }
  }

  private void completeLeaf(Frame frame) {
    String content = text.take();
    Kind kind = frame.kind;
    boolean branch = frame.hasChildren || kind == Kind.OBJECT;
    if (frame.ownValue != null) {
      content = frame.ownValue.text();
      kind = frame.ownValue.kind();
      branch = false;
    }
    if (branch && !frame.embedded) {
      complete(frame, frame.kind == Kind.OBJECT ? Form.OBJECT : Form.ELEMENTS, "");
      return;
    }
    if (branch) {
      content = embeddings.element().text();
    }
    Form form = Form.ofLeaf(kind);
    complete(frame, frame.nil && form == Form.XML_TEXT ? Form.NULL : form, form.valueIn(content));
  }

  private void complete(Frame frame, Form form, String content) {
    LeftOut.checkText(content, frame.position);
    Match match = frame.waiting;
    while (match != null) {
      Match following = match.next;
      Take take = match.selector.take();
      if (take != Take.EQUAL && take != Take.UNEQUAL) {
        keep(match, form, content);
      } else if (form.isText()
          && match.selector.literals().contains(content) == (take == Take.EQUAL)) {
        add(match);
      }
      match = following;
    }
  }

  private void keep(Match match, Form form, String content) {
    match.form = form;
    match.text = content;
    hindsight.spend(match.weight());
    add(match);
  }

  private void add(Match match) {
    hindsight.held.add(match.scope.add(match), match.position);
  }

  private void finishCaptures() {
    while (!captures.isEmpty() && captures.getLast().isComplete()) {
      Capture capture = captures.removeLast();
      String subtree = capture.result();
      LeftOut.checkSubtree(subtree, capture.match.position);
      keep(capture.match, Form.SUBTREE, subtree);
    }
  }

  void startList(String name, long position) {
    for (int i = 0; i < captures.size(); i++) {
      captures.get(i).startList(name, position);
    }
  }

  void endList() {
    if (!captures.isEmpty()) {
      captures.forEach(Capture::endList);
      finishCaptures();
    }
  }

  void startEmbedded(Node host, String content, int depth) {
    for (Capture capture : captures) {
      capture.start(host);
      capture.text(content.toCharArray(), 0, content.length());
      capture.end();
    }
    embeddings.push(new Embedding(content, hostDepth, captures));
    captures = new ArrayList<>(0);
    hostDepth = depth;
  }

  void endEmbedded() {
    Embedding ended = embeddings.pop();
    captures = ended.outside();
    hostDepth = ended.outerHostDepth();
  }

  void comment(String comment) {
    captures.forEach(capture -> capture.comment(comment));
  }

  void instruction(String target, String data) {
    captures.forEach(capture -> capture.instruction(target, data));
  }
}
