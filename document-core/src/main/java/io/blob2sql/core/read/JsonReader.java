package io.blob2sql.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Turns Jackson's tokens into events: one value, a top-level array, or JSON Lines. */
public final class JsonReader implements Node {
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          // Keys whose hashes collide then only stop being shared.
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limit.DEPTH.most)
                  .maxStringLength(Limit.VALUE.most)
                  .maxNameLength(Limit.NAME.most)
                  .maxNumberLength(Limit.NUMBER.most)
                  .build())
          .errorReportConfiguration(
              ErrorReportConfiguration.builder().maxErrorTokenLength(40).build())
          .build();

  private final JsonParser parser;
  private final long hostPosition;
  private final DocumentHandler handler;
  private final Writer textToHandler;
  private long count;
  private Kind kind = Kind.NULL;
  private String name = "";
  private boolean listed;

  private JsonReader(JsonParser parser, long hostPosition, DocumentHandler handler) {
    this.parser = parser;
    this.hostPosition = hostPosition;
    this.handler = handler;
    textToHandler = new PieceWriter(handler::text);
  }

  /** Reads JSON that a value holds. Every node takes that value's position. */
  public static void readValue(String text, long position, DocumentHandler handler) {
    try {
      new JsonReader(FACTORY.createParser(text), position, handler).readAll(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void readFile(Reader text, @Nullable Charset charset, DocumentHandler handler)
      throws IOException {
    new JsonReader(FACTORY.createParser(text), 0, handler).readAll(charset);
  }

  /** Which Unicode encoding a file's first bytes show. It holds for XML too. */
  static Charset encodingOf(byte[] head) {
    IOContext context =
        new IOContext(
            StreamReadConstraints.defaults(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            false);
    try {
      return Charset.forName(
          new ByteSourceJsonBootstrapper(context, head, 0, head.length)
              .detectEncoding()
              .getJavaName());
    } catch (IOException notText) {
      // The parser will refuse the NULs that it stumbled on, and say where they are.
      return UTF_8;
    }
  }

  private void readAll(@Nullable Charset charset) throws IOException {
    try {
      for (JsonToken token = next(); token != null; token = next()) {
        readMember("", token);
      }
      if (count == 1) {
        throw BadContent.inFile("The file holds only blank space");
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
      String format = count == 1 && hostPosition == 0 ? "XML or JSON" : "JSON";
      throw SyntaxErrors.describe(format, e.getOriginalMessage(), charset, place(at));
    } finally {
      parser.close();
    }
  }

  private void readMember(String key, JsonToken token) throws IOException {
    if (token != JsonToken.START_ARRAY) {
      readNode(key, false, token);
      return;
    }
    handler.startList(key, position());
    for (JsonToken item = next(); item != JsonToken.END_ARRAY; item = next()) {
      readNode(key, true, item);
    }
    handler.endList();
  }

  private void readNode(String key, boolean inList, JsonToken token) throws IOException {
    name = key;
    listed = inList;
    kind =
        switch (token) {
          case START_OBJECT -> Kind.OBJECT;
          case VALUE_STRING -> Kind.STRING;
          case VALUE_NULL -> Kind.NULL;
          default -> Kind.LITERAL;
        };
    if (!handler.start(this)) {
      skip(token);
      return;
    }
    if (token == JsonToken.START_OBJECT) {
      for (String member = nextKey(); member != null; member = nextKey()) {
        readMember(member, next());
      }
    } else if (token == JsonToken.START_ARRAY) {
      copyArray();
    } else if (token.isBoolean()) {
      char[] word = token.asCharArray();
      handler.text(word, 0, word.length);
    } else if (token != JsonToken.VALUE_NULL) {
      passText();
    }
    handler.end();
  }

  private void passText() throws IOException {
    int length = parser.getTextLength();
    if (length < Held.HEAVY) {
      handler.text(parser.getTextCharacters(), parser.getTextOffset(), length);
    } else {
      // In pieces, so that a long string is not first copied into one array.
      parser.getText(textToHandler);
    }
  }

  /** Jackson's own skipping would leave {@link #count} behind. */
  private void skip(JsonToken first) throws IOException {
    for (int open = first.isStructStart() ? 1 : 0; open > 0; ) {
      open += nesting(next());
    }
  }

  private void copyArray() throws IOException {
    try (JsonGenerator out =
        FACTORY
            .createGenerator(textToHandler)
            .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)) {
      out.writeStartArray();
      for (int open = 1; open > 0; ) {
        JsonToken token = next();
        open += nesting(token);
        if (token.isNumeric()) {
          out.writeNumber(parser.getText());
        } else {
          out.copyCurrentEvent(parser);
        }
      }
    }
  }

  private static int nesting(JsonToken token) {
    return token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
  }

  private @Nullable String nextKey() throws IOException {
    count++;
    return parser.nextFieldName();
  }

  private JsonToken next() throws IOException {
    count++;
    return parser.nextToken();
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long position() {
    return hostPosition > 0 ? hostPosition : count;
  }

  @Override
  public boolean listed() {
    return listed;
  }

  @Override
  public Place place() {
    return place(parser.currentTokenLocation());
  }

  private static Place place(JsonLocation location) {
    return new Place(Math.max(1, location.getLineNr()), Math.max(1, location.getColumnNr()));
  }
}
