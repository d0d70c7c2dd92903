package io.blob2sql.transforms;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.Text;
import io.blob2sql.core.path.Step;
import io.blob2sql.core.read.BadContent;
import io.blob2sql.core.read.DocumentHandler;
import io.blob2sql.core.read.Held;
import io.blob2sql.core.read.Limit;
import io.blob2sql.core.read.Node;
import io.blob2sql.core.read.OpenNames;
import io.blob2sql.core.read.ReadingOptions;
import io.blob2sql.core.split.LeftOut;
import io.blob2sql.core.xsd.ElementDeclaration;
import io.blob2sql.core.xsd.SimpleType;
import io.blob2sql.core.xsd.XsdSet;
import io.blob2sql.transforms.Item.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a document as {@link Item}s, and learns its {@link Shape}s on the way. */
final class TreeBuilder implements DocumentHandler {

  /** JSON allows the key "", and Connect does not. */
  private static final String EMPTY_KEY = "_empty_";

  private final ReadingOptions options;
  private final ShapeRules rules;
  private final @Nullable XsdSet schemas;
  private final Item top = new Item(new Shape("", "", false, ""), null, Form.BRANCH, 0);
  private final List<Item> rows = new ArrayList<>();
  private final StringBuilder pieces = new StringBuilder();
  private Item open = top;

  /** Where each open item's text starts in {@link #pieces}. */
  private int[] textStarts = new int[16];

  private final Held held = new Held();
  private int depth;
  private int nodes;
  private int paths;
  private @Nullable String emptyList;
  private boolean reachedRows;

  TreeBuilder(ReadingOptions options, ShapeRules rules) {
    this.options = options;
    this.rules = rules;
    schemas = options.xml().schemas().isEmpty() ? null : options.xml().schemas();
  }

  List<Item> roots() {
    return Stream.iterate(top.first, Objects::nonNull, root -> root.next).toList();
  }

  List<Item> rows() {
    return rows;
  }

  /** Whether the document has rows, their parent, or an empty list on the way to them. */
  boolean reachedRows() {
    return reachedRows;
  }

  @Override
  public boolean start(Node node) {
    LeftOut missing = LeftOut.of(node);
    if (missing != null) {
      mark(missing);
      return false;
    }
    emptyList = null;
    Form form =
        switch (node.kind()) {
          case ELEMENT -> node.nil() ? Form.NULL : Form.XML;
          case DOCUMENT, OBJECT -> Form.BRANCH;
          case STRING -> Form.STRING;
          case LITERAL -> Form.LITERAL;
          case NULL -> node.listed() ? Form.NULL : depth == 0 ? Form.BRANCH : Form.UNSET;
        };
    open = add(node.pathPrefix(), node.name(), false, form, node);
    Shape shape = open.shape;
    shape.repeats |= node.listed();
    shape.isObject |= form == Form.BRANCH;
    if (shape.isRow && form != Form.UNSET) {
      rows.add(open);
    }
    if (++depth == textStarts.length) {
      textStarts = Arrays.copyOf(textStarts, depth * 2);
    }
    textStarts[depth] = pieces.length();
    for (int i = 0, count = node.attributeCount(); i < count; i++) {
      addAttribute(node, i);
    }
    return true;
  }

  private void addAttribute(Node element, int index) {
    String name = element.attributeName(index);
    boolean saysNil =
        name.equals("nil") && (element.nil() || element.attributePrefix(index).equals("xsi"));
    if (!saysNil) {
      Item attribute = add(element.attributePathPrefix(index), name, true, Form.XML, element);
      String value = element.attributeValue(index);
      held.add(value.length(), open.position);
      setXmlText(attribute, value.trim());
    }
  }

  private Item add(String prefix, String name, boolean attribute, Form form, @Nullable Node node) {
    Shape before = open.last == null ? null : open.last.shape;
    List<Shape> siblings = open.shape.children;
    Shape shape = before != null ? before.follower : siblings.isEmpty() ? null : siblings.get(0);
    if (shape == null || !shape.is(prefix, name, attribute)) {
      String key =
          name.isEmpty() ? EMPTY_KEY : Step.qualified(prefix, attribute ? '@' + name : name);
      shape = open.shape.child(key);
      if (shape == null) {
        shape = new Shape(prefix, name, attribute, key);
        introduce(shape, node);
      }
      if (before != null) {
        before.follower = shape;
      }
    }
    Limit.TREE_NODES.check(++nodes);
    shape.occurrences++;
    shape.repeats |= open.equals(shape.lastParent);
    shape.lastParent = open;
    return new Item(shape, open, form, node == null ? 0 : node.position());
  }

  /** Applies what the XSD and the settings say, once for each path. */
  private void introduce(Shape shape, @Nullable Node node) {
    Limit.TREE_PATHS.check(++paths);
    held.add(shape.key.length(), open.position);
    open.shape.add(shape);
    ElementDeclaration parent = open.shape.declaration;
    if (shape.isAttribute) {
      SimpleType type = parent == null ? null : parent.attribute(shape.name);
      if (type != null) {
        shape.type.declare(type);
      }
      return;
    }
    shape.isElement = node != null && node.kind() == Node.Kind.ELEMENT;
    if (schemas != null && node != null && shape.isElement) {
      ElementDeclaration child =
          parent == null ? null : parent.child(node.namespace(), node.name());
      declare(
          shape,
          child != null
              ? child
              : schemas.root(node.namespace(), node.name(), node.schemaLocations()));
    }
    // A bare null would be a tombstone, and a bare string would be taken for another document.
    shape.isObject |= depth == 0;
    if (!rules.isEmpty()) {
      OpenNames path = pathTo(shape);
      shape.repeats |= path.isAt(rules.arrays());
      shape.isObject |= path.isAt(rules.structs());
      shape.isRow = path.isAt(rules.rows());
      reachedRows |= shape.isRow || (depth > 0 && path.isAt(rules.parentOfRows()));
    }
  }

  private static void declare(Shape shape, @Nullable ElementDeclaration declaration) {
    if (declaration != null) {
      shape.declaration = declaration;
      shape.repeats = declaration.repeats();
      shape.isObject = declaration.hasAttributes() || declaration.hasChildren();
      if (declaration.simpleType() != null) {
        shape.type.declare(declaration.simpleType());
      }
    }
  }

  private OpenNames pathTo(Shape child) {
    OpenNames path = new OpenNames();
    push(path, open);
    path.push(child.prefix, child.name);
    return path;
  }

  private static void push(OpenNames path, Item item) {
    if (item.parent != null) {
      push(path, item.parent);
      path.push(item.shape.prefix, item.shape.name);
    }
  }

  @Override
  public void text(char[] buffer, int offset, int length) {
    held.add(length, open.position);
    int start = offset;
    int end = offset + length;
    if (open.text != null) {
      Limit.VALUE.check(
          (long) open.text.length() + pieces.length() - textStarts[depth] + length, open.position);
      pieces.append(buffer, start, length);
      return;
    }
    // Most text is the blank space between elements, which so costs no String.
    while (open.form == Form.XML && start < end && buffer[start] <= ' ') {
      start++;
    }
    if (start < end) {
      open.text = new String(buffer, start, end - start);
    }
  }

  @Override
  public void end() {
    Item item = open;
    String text = requireNonNullElse(item.text, "");
    if (pieces.length() > textStarts[depth]) {
      text += pieces.substring(textStarts[depth]);
      pieces.setLength(textStarts[depth]);
    }
    depth--;
    open = requireNonNull(item.parent);
    item.text = null;
    boolean hasElements = item.last != null && !item.last.shape.isAttribute;
    if (text.isEmpty() && hasElements) {
      return;
    }
    switch (item.form) {
      case XML -> setXmlText(item, text.trim());
      case STRING -> {
        if (Text.hasHalfSurrogatePair(text)) {
          throw BadContent.at(
              item.position,
              "A string holds half of a surrogate pair, which is no character. Correct the file");
        }
        item.shape.type.noteText();
        setText(item, text);
      }
      case LITERAL -> {
        item.shape.type.noteLiteral(text);
        setText(item, text);
      }
      default -> {}
    }
  }

  private void setXmlText(Item item, String text) {
    if (!text.equals(options.nullValue()) && item.shape.type.noteXml(text, options.detectTypes())) {
      setText(item, text);
    }
  }

  private static void setText(Item item, String text) {
    item.text = text;
    item.shape.hasText = true;
  }

  @Override
  public void instruction(String target, String data) {
    LeftOut missing = LeftOut.of(target, data);
    if (missing != null) {
      mark(missing);
    }
  }

  /** A Struct keeps the mark for whoever reads it next. Flat rows cannot, so they must be whole. */
  private void mark(LeftOut missing) {
    OpenNames path = new OpenNames();
    push(path, open);
    String name = missing.name();
    if (name != null) {
      int colon = name.indexOf(':');
      path.push(name.substring(0, Math.max(0, colon)), name.substring(colon + 1));
    }
    boolean needed = path.isAt(rules.rows()) || path.isAt(rules.aboveRows());
    for (Item item = open; item != null; item = item.parent) {
      needed |= item.shape.isRow;
    }
    if (needed) {
      throw missing.needed(open.position);
    }
    // As an array it would be no mark, however often it is given.
    add("", missing.key(), false, Form.UNSET, null).shape.repeats = false;
  }

  @Override
  public void startList(String name, long position) {
    emptyList = name;
  }

  @Override
  public void endList() {
    if (emptyList != null) {
      Shape shape = add("", emptyList, false, Form.EMPTY_LIST, null).shape;
      shape.repeats = true;
      reachedRows |= !rules.isEmpty() && pathTo(shape).isAt(rules.aboveRows());
      emptyList = null;
    }
  }
}
