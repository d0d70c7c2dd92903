package io.blob2sql.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.COMMENT;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.PROCESSING_INSTRUCTION;
import static javax.xml.stream.XMLStreamConstants.SPACE;
import static javax.xml.stream.XMLStreamConstants.START_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.exc.WstxLazyException;
import io.blob2sql.core.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.validation.XMLValidationException;
import org.jspecify.annotations.Nullable;

/** Turns Woodstox's tokens into events. */
public final class XmlReader {
  private static final Place START = new Place(1, 1);

  /** A file may hold any number of documents in its values, so each gets a share by its length. */
  private static final int EXPANSION_OF_VALUES = 10;

  /** Beyond the allowance, attribute defaults may add this much for each character of the file. */
  private static final int DEFAULTS_PER_CHARACTER = 100;

  private record Declaration(String text, Charset charset) {}

  private static volatile Declaration lastDeclaration =
      new Declaration("<?xml version=\"1.0\"?>", UTF_8);

  private final XMLStreamReader2 parser;
  private final XmlNode node;
  private final DocumentHandler handler;
  private final @Nullable Charset declared;
  private final XmlOptions options;
  private @Nullable XsdValidation validation;
  private boolean hasDoctype;

  /** Null for a document that {@link PlainXml} reads. */
  private @Nullable XmlInput input;

  private long allowance;
  private long defaulted;

  private XmlReader(
      XMLStreamReader2 parser,
      XmlOptions options,
      long hostPosition,
      @Nullable Charset declared,
      DocumentHandler handler) {
    this.parser = parser;
    this.options = options;
    node = new XmlNode(parser, options, hostPosition);
    this.declared = declared;
    this.handler = handler;
  }

  /** Reads XML that a value holds. Every node takes that value's position. */
  public static void readValue(String text, long position, DocumentHandler handler) {
    readValue(text, XmlOptions.DEFAULT, position, handler);
  }

  static void readValue(String text, XmlOptions options, long position, DocumentHandler handler) {
    try {
      long allowance = Math.min(Limit.EXPANSION.most, EXPANSION_OF_VALUES * (text.length() + 200L));
      read(new StringReader(text), null, options, position, allowance, handler);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void readFile(
      Reader text, @Nullable Decoding decoding, XmlOptions options, DocumentHandler handler)
      throws IOException {
    read(text, decoding, options, 0, Limit.EXPANSION.most, handler);
  }

  /** Reads a document that {@link PlainXml} accepts. */
  static void readPlain(byte[] bytes, XmlOptions options, DocumentHandler handler)
      throws XMLStreamException {
    XMLStreamReader2 parser = PlainXml.open(bytes);
    try {
      new XmlReader(parser, options, 0, UTF_8, handler).readDocuments();
    } catch (Limit.Passed e) {
      throw new XMLStreamException(e.getMessage());
    }
    parser.close();
  }

  /** The encoding that a file starting with this text declares; UTF-8 if it declares none. */
  static Charset declaredEncoding(String start) {
    if (!start.startsWith("<?xml")) {
      return UTF_8;
    }
    // Files from one sender start alike, and opening a parser costs as much as a small record.
    Declaration last = lastDeclaration;
    if (start.startsWith(last.text())) {
      return last.charset();
    }
    Charset charset = readDeclaration(start);
    int end = start.indexOf("?>");
    if (end > 0) {
      lastDeclaration = new Declaration(start.substring(0, end + 2), charset);
    }
    return charset;
  }

  private static Charset readDeclaration(String start) {
    try {
      XMLStreamReader2 parser =
          XmlOptions.DEFAULT.parsers().open(new ByteArrayInputStream(start.getBytes(UTF_8)));
      String name = parser.getEncoding();
      parser.close();
      return Encodings.forName(name);
    } catch (XMLStreamException | IllegalArgumentException e) {
      throw BadContent.syntax(
          START,
          "The XML declaration cannot be used: %s. Correct it, or if its encoding is wrong set file.encoding"
              .formatted(Text.printable(String.valueOf(e.getMessage()).split("\\R", -1)[0], 200)));
    }
  }

  private static void read(
      Reader text,
      @Nullable Decoding decoding,
      XmlOptions options,
      long hostPosition,
      long allowance,
      DocumentHandler handler)
      throws IOException {
    Charset charset = decoding == null ? null : decoding.charset();
    Charset declared = decoding != null && decoding.declared() ? charset : null;
    XMLStreamReader2 parser = null;
    XmlInput input = new XmlInput(text);
    try {
      parser = options.parsers().open(input);
      XmlReader reader = new XmlReader(parser, options, hostPosition, declared, handler);
      reader.input = input;
      reader.allowance = allowance;
      reader.readDocuments();
      parser.close();
    } catch (Limit.Passed e) {
      throw BadContent.syntax(place(null, parser), String.valueOf(e.getMessage()));
    } catch (XMLStreamException | WstxLazyException thrown) {
      XMLStreamException e =
          (XMLStreamException)
              requireNonNull(thrown instanceof WstxLazyException ? thrown.getCause() : thrown);
      input.rethrowFailure();
      if (e instanceof XMLValidationException invalid) {
        throw SyntaxErrors.invalid(
            "its DTD", invalid.getValidationProblem().getMessage(), place(e.getLocation(), parser));
      }
      throw SyntaxErrors.describe("XML", e.getMessage(), charset, place(e.getLocation(), parser));
    }
  }

  private static Place place(@Nullable Location given, @Nullable XMLStreamReader2 parser) {
    if (given != null) {
      return XmlNode.outermost(given);
    }
    return parser == null
        ? START
        : XmlNode.outermost(parser.getLocationInfo().getCurrentLocation());
  }

  private void readDocuments() throws XMLStreamException {
    while (parser.hasNext()) {
      switch (next()) {
        case START_DOCUMENT -> checkJoinedDocument();
        case DTD -> {
          hasDoctype = true;
          options.parsers().readDoctype(parser, requireNonNull(input), allowance);
        }
        case START_ELEMENT -> {
          startValidation();
          boolean wanted = handler.start(node.atDocument());
          readElement(wanted);
          if (wanted) {
            handler.end();
          }
        }
        default -> {}
      }
    }
  }

  private int next() throws XMLStreamException {
    if (input != null) {
      input.startToken();
    }
    try {
      return parser.next();
    } catch (RuntimeException e) {
      // Aalto reports some misuses of namespaces so.
      if (e.getClass() == RuntimeException.class) {
        throw new XMLStreamException(e.getMessage());
      }
      throw e;
    }
  }

  private void startValidation() {
    if (options.validation() == XmlOptions.Validation.XSD) {
      validation = new XsdValidation(options.schemas(), parser, node.atElement(1));
    } else if (options.validation() == XmlOptions.Validation.DTD && !hasDoctype) {
      throw BadContent.syntax(
          node.place(),
          "xml.validation is dtd, and the document has no DOCTYPE. Name its DTD in one");
    }
  }

  /** Woodstox also takes a second root without a declaration, and ignores later encodings. */
  private void checkJoinedDocument() {
    hasDoctype &= options.validation() != XmlOptions.Validation.DTD;
    if (parser.getVersion() == null) {
      throw BadContent.syntax(
          node.place(),
          "Content follows the root element. Joined documents each need their XML declaration");
    }
    String name = requireNonNullElse(parser.getCharacterEncodingScheme(), "UTF-8");
    if (declared != null && !Encodings.isNameOf(name, declared)) {
      throw BadContent.syntax(
          node.place(),
          "A joined document is in %s and the first in %s. Write them as separate files"
              .formatted(Text.excerpt(name), declared));
    }
  }

  /** Reads the element that the parser stands on. Unwanted content is still checked. */
  private void readElement(boolean wanted) throws XMLStreamException {
    int depth = 0;
    int skippedDepth = wanted ? Integer.MAX_VALUE : 0;
    for (int event = START_ELEMENT; ; event = next()) {
      if (validation != null) {
        validation.check(event);
      }
      switch (event) {
        case START_ELEMENT -> {
          node.count();
          if (input == null) {
            PlainXml.checkElement(parser, depth);
          } else if (hasDoctype) {
            countDefaults(input.length());
          }
          node.atElement(++depth);
          if (depth < skippedDepth && !handler.start(node)) {
            skippedDepth = depth;
          }
        }
        case END_ELEMENT -> {
          if (depth < skippedDepth) {
            handler.end();
          } else if (depth == skippedDepth) {
            skippedDepth = Integer.MAX_VALUE;
          }
          if (--depth == 0) {
            return;
          }
        }
        case CHARACTERS, CDATA, SPACE -> {
          // Asking for the length makes Woodstox check the text, wanted or not.
          int length = parser.getTextLength();
          if (depth < skippedDepth) {
            handler.text(parser.getTextCharacters(), parser.getTextStart(), length);
          }
        }
        default -> readOther(event, depth < skippedDepth);
      }
    }
  }

  private void countDefaults(long fileLength) {
    for (int i = 0; i < parser.getAttributeCount(); i++) {
      if (!parser.isAttributeSpecified(i)) {
        defaulted +=
            parser.getAttributeLocalName(i).length() + parser.getAttributeValue(i).length();
      }
    }
    if (defaulted > allowance + DEFAULTS_PER_CHARACTER * fileLength) {
      throw new Limit.Passed(Limit.EXPANSION.reason());
    }
  }

  private void readOther(int event, boolean wanted) {
    if (event == PROCESSING_INSTRUCTION) {
      if (hasDoctype && parser.getPITarget().equals(SafeXml.EXTERNAL_ENTITY)) {
        throw BadContent.syntax(
            node.place(),
            "The file uses an external entity, and those are never fetched. Put its text in the file");
      }
      if (wanted) {
        handler.instruction(parser.getPITarget(), requireNonNullElse(parser.getPIData(), ""));
      }
    } else if (event == COMMENT && wanted) {
      handler.comment(parser.getText());
    }
  }
}
