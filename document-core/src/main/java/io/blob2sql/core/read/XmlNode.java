package io.blob2sql.core.read;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import org.codehaus.stax2.XMLStreamLocation2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** The element that a Woodstox parser stands on, or the document above it. */
final class XmlNode implements Node {
  private record Declaration(int depth, String prefix, String uri) {}

  private final XMLStreamReader2 parser;
  private final XmlOptions options;
  private final boolean renames;
  private final boolean namespaceAware;
  private final long hostPosition;
  private final List<Declaration> inScope = new ArrayList<>();
  private int deepestDeclaration;
  private long count;
  private int depth;

  /** A {@code hostPosition} above 0 stands for every node. */
  XmlNode(XMLStreamReader2 parser, XmlOptions options, long hostPosition) {
    this.options = options;
    renames = options.renamesPrefixes();
    namespaceAware = options.namespaces();
    this.parser = parser;
    this.hostPosition = hostPosition;
  }

  void count() {
    count++;
  }

  XmlNode atDocument() {
    count();
    depth = 0;
    return this;
  }

  XmlNode atElement(int depth) {
    this.depth = depth;
    if (depth <= deepestDeclaration || parser.getNamespaceCount() > 0 || !namespaceAware) {
      trackNamespaces();
    }
    return this;
  }

  private void trackNamespaces() {
    while (!inScope.isEmpty() && inScope.getLast().depth() >= depth) {
      inScope.removeLast();
    }
    for (int i = 0; i < parser.getNamespaceCount(); i++) {
      declare(requireNonNullElse(parser.getNamespacePrefix(i), ""), uri(parser.getNamespaceURI(i)));
    }
    // A subtree that is kept whole needs its ancestors' declarations, even as plain attributes.
    for (int i = 0; !namespaceAware && i < parser.getAttributeCount(); i++) {
      String name = attributeName(i);
      if (name.equals("xmlns") || name.startsWith("xmlns:")) {
        declare(name.replaceFirst("xmlns:?", ""), attributeValue(i));
      }
    }
    deepestDeclaration = inScope.isEmpty() ? 0 : inScope.getLast().depth();
  }

  /** The parsers search all declarations in scope for each prefix that they meet. */
  private void declare(String prefix, String uri) {
    Limit.NAME.checkInParser(uri.length());
    inScope.add(new Declaration(depth, prefix, uri));
    Limit.NAMESPACES.checkInParser(inScope.size());
  }

  /** Aalto leaves tabs and line breaks in a namespace, where XML makes them blanks. */
  private static String uri(@Nullable String written) {
    return written == null
        ? ""
        : written.replace("\r\n", " ").replace('\r', ' ').replace('\n', ' ').replace('\t', ' ');
  }

  @Override
  public Kind kind() {
    return depth == 0 ? Kind.DOCUMENT : Kind.ELEMENT;
  }

  @Override
  public String name() {
    return depth == 0 ? "" : parser.getLocalName();
  }

  @Override
  public long position() {
    return hostPosition > 0 ? hostPosition : count;
  }

  @Override
  public String prefix() {
    return depth == 0 ? "" : requireNonNullElse(parser.getPrefix(), "");
  }

  @Override
  public String pathPrefix() {
    return renames && depth > 0 ? options.pathPrefix(namespace(), prefix()) : prefix();
  }

  @Override
  public String namespace() {
    return depth == 0 ? "" : uri(parser.getNamespaceURI());
  }

  @Override
  public String attributePathPrefix(int index) {
    return renames
        ? options.pathPrefix(
            requireNonNullElse(parser.getAttributeNamespace(index), ""), attributePrefix(index))
        : attributePrefix(index);
  }

  @Override
  public int attributeCount() {
    return depth == 0 ? 0 : parser.getAttributeCount();
  }

  @Override
  public String attributeName(int index) {
    return parser.getAttributeLocalName(index);
  }

  @Override
  public String attributePrefix(int index) {
    return requireNonNullElse(parser.getAttributePrefix(index), "");
  }

  @Override
  public String attributeValue(int index) {
    return parser.getAttributeValue(index);
  }

  @Override
  public boolean nil() {
    if (attributeCount() == 0) {
      return false;
    }
    String nil =
        namespaceAware
            ? parser.getAttributeValue(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil")
            : parser.getAttributeValue("", "xsi:nil");
    return nil != null && (nil.trim().equalsIgnoreCase("true") || nil.trim().equals("1"));
  }

  @Override
  public Map<String, String> namespaces(boolean inherited) {
    if (!inherited && depth > deepestDeclaration) {
      return Map.of();
    }
    Map<String, String> namespaces = new LinkedHashMap<>();
    for (Declaration declaration : inScope) {
      if (declaration.depth() == depth && !namespaceAware) {
        namespaces.remove(declaration.prefix());
      } else if (inherited || declaration.depth() == depth) {
        namespaces.put(declaration.prefix(), declaration.uri());
      }
    }
    return Collections.unmodifiableMap(namespaces);
  }

  @Override
  public Place place() {
    return outermost(parser.getLocation());
  }

  /** Inside an entity, the place of the reference to it. */
  static Place outermost(Location location) {
    return location instanceof XMLStreamLocation2 nested && nested.getContext() != null
        ? outermost(nested.getContext())
        : new Place(Math.max(1, location.getLineNumber()), Math.max(1, location.getColumnNumber()));
  }
}
