package io.blob2sql.core.rows;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.Text;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.mapping.Column;
import io.blob2sql.core.mapping.Sign;
import io.blob2sql.core.mapping.Table;
import io.blob2sql.core.read.BadContent;
import io.blob2sql.core.read.Limit;
import io.blob2sql.core.rows.Guard.Truth;
import io.blob2sql.core.rows.Match.Form;
import io.blob2sql.core.rows.Selector.Take;
import io.blob2sql.core.value.BadValue;
import io.blob2sql.core.value.ColumnType;
import io.blob2sql.core.value.ColumnType.Kind;
import io.blob2sql.core.value.Converter;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Picks one column's match from a row's scopes, and turns it into the column's value. */
final class ColumnReader {
  /** One of the column's paths: a selector in the row's scope at {@code origin}. */
  record Source(int origin, Selector selector) {}

  /** Answers of {@link #find} that are no match from the file. */
  static final Match NOT_YET = marker(0);

  private static final Match PRESENT = marker(0);

  private final Column column;
  private final String label;
  private final Source[] sources;
  private final Converter converter;
  private final String nullValue;
  private final Kind kind;
  private final boolean keepsAnyText;

  ColumnReader(
      Table table, Column column, List<Source> sources, Converter converter, String nullValue) {
    this.column = column;
    this.sources = sources.toArray(Source[]::new);
    this.converter = converter;
    this.nullValue = nullValue;
    label = table.name() + "." + column.name();
    kind = column.type().kind();
    keepsAnyText = column.type().equals(ColumnType.TEXT);
  }

  /** The first match that has a value; null if there is none, or {@link #NOT_YET}. */
  @Nullable Match find(Scope[] scopes) {
    for (Source source : sources) {
      Scope scope = scopes[source.origin()];
      Selector selector = source.selector();
      Match match =
          selector.take() == Take.PRESENCE
              ? presence(scope, selector)
              : selector.take() == Take.EVERY_TEXT
                  ? joined(scope, selector)
                  : single(scope, selector);
      if (match != null) {
        return match;
      }
    }
    return null;
  }

  private static @Nullable Match presence(Scope scope, Selector selector) {
    Truth present = scope.hasMatch(selector);
    return present == Truth.YES ? PRESENT : present == Truth.NO ? null : NOT_YET;
  }

  private @Nullable Match single(Scope scope, Selector selector) {
    Match match = onlyMatch(scope.newest(selector));
    if (!scope.isClosed()) {
      if (match == null || match == NOT_YET || !selector.selfContained()) {
        return NOT_YET;
      }
      scope.noteReadEarly(selector, this);
    }
    return match == null || (match != NOT_YET && isNull(match)) ? null : match;
  }

  /** The one match that holds in a list. Rejects the file if there are two. */
  @Nullable Match onlyMatch(@Nullable Match newest) {
    Match only = null;
    for (Match match = newest; match != null; match = match.earlier()) {
      Truth holds = match.guard.decide();
      if (holds == Truth.UNKNOWN) {
        return NOT_YET;
      }
      if (holds == Truth.YES) {
        if (only != null) {
          throw fault(
              only.position,
              "Its path matches more than once for one row. Add join or a position such as [1], or give the repeats a table of their own");
        }
        only = match;
      }
    }
    return only;
  }

  private @Nullable Match joined(Scope scope, Selector selector) {
    if (!scope.isClosed()) {
      return NOT_YET;
    }
    Deque<String> parts = new ArrayDeque<>();
    Match first = null;
    Match later = null;
    long length = 0;
    String separator = requireNonNull(column.join());
    for (Match match = scope.newest(selector); match != null; match = match.earlier()) {
      Truth holds = match.guard.decide();
      if (holds == Truth.UNKNOWN) {
        return NOT_YET;
      }
      if (holds == Truth.YES && !isNull(match)) {
        parts.addFirst(leafText(match));
        first = match;
        length += match.text.length() + separator.length();
        Limit.VALUE.check(length - separator.length(), match.position);
      } else if (later != null) {
        // The rows of a child table would each pass over it again.
        later.next = match.next;
        continue;
      }
      later = match;
    }
    if (first == null) {
      return null;
    }
    Match all = new Match(scope, selector, Guard.ALWAYS, first.position);
    all.form = Form.JSON_STRING;
    all.text = String.join(separator, parts);
    return all;
  }

  /** Blank text holds no number, date or the like, so for those types it is NULL in JSON too. */
  private boolean isNull(Match match) {
    if (match.form == Form.XML_TEXT) {
      return match.text.equals(nullValue) || (kind != Kind.TEXT && match.text.isEmpty());
    }
    return match.form == Form.JSON_STRING
        ? kind != Kind.TEXT && kind != Kind.JSON && match.text.isBlank()
        : match.form == Form.NULL;
  }

  /** The value for what {@link #find} gave. */
  @Nullable Object value(@Nullable Match match, SourceFile file, long rowPosition) {
    if (column.exists()) {
      return match != null;
    }
    if (column.file() != null) {
      return givenValue(FileFacts.require(file, column.file(), label));
    }
    if (match == null) {
      if (column.constant() != null) {
        return givenValue(column.constant());
      }
      if (column.required()) {
        throw fault(rowPosition, "It is required, and this row has no value at " + paths(column));
      }
      return null;
    }
    try {
      return convert(match);
    } catch (BadValue e) {
      throw BadContent.at(match.position, describe(match.text, e));
    }
  }

  private Object convert(Match match) {
    if (match.form != Form.XML_TEXT && Text.hasHalfSurrogatePair(match.text)) {
      throw new BadValue("holds half of a surrogate pair, which is no character. Correct the file");
    }
    if (match.form == Form.SUBTREE) {
      return match.text;
    }
    String text = leafText(match);
    if (keepsAnyText) {
      return text;
    }
    try {
      return switch (kind) {
        case TEXT -> converter.convert(text);
        case XML -> XmlCapture.ofLeaf(match);
        case JSON -> JsonCapture.ofLeaf(match);
        default ->
            match.form == Form.JSON_LITERAL
                ? converter.convertLiteral(text)
                : converter.convert(text.strip());
      };
    } catch (BadContent e) {
      throw e.inValueAt(match.position, "Column " + label + ": The value");
    }
  }

  /** The number, negated if the code that the column's sign reads says so. */
  Object signed(Object number, @Nullable String code, long rowPosition) {
    Sign sign = requireNonNull(column.sign());
    String written = code == null ? null : code.strip().toUpperCase(Locale.ROOT);
    if (written != null && sign.minus().contains(written)) {
      return negated(number, rowPosition);
    }
    if (sign.plus().isEmpty() || (written != null && sign.plus().contains(written))) {
      return number;
    }
    throw fault(
        rowPosition,
        "Its sign at %s is %s, and must be %s for minus or %s for plus. Correct the file, or the column's sign"
            .formatted(
                paths(sign.code()),
                code == null ? "missing" : Text.excerpt(code),
                String.join(", ", sign.minus()),
                String.join(", ", sign.plus())));
  }

  private Object negated(Object number, long rowPosition) {
    try {
      return switch (kind) {
        case INT -> Integer.valueOf(Math.negateExact((Integer) number));
        case BIGINT -> Long.valueOf(Math.negateExact((Long) number));
        default -> ((BigDecimal) number).negate();
      };
    } catch (ArithmeticException e) {
      throw fault(
          rowPosition, "With its sign, the value is too large for " + kind + ". Widen the type");
    }
  }

  private Object givenValue(String text) {
    try {
      return converter.convert(text);
    } catch (BadValue e) {
      throw BadContent.inFile(describe(text, e));
    }
  }

  private String leafText(Match match) {
    if (match.form == Form.ELEMENTS) {
      throw fault(
          match.position,
          "Its path ends at an element that has child elements. Lengthen the path, or keep them with type: xml");
    }
    if (match.form == Form.OBJECT) {
      throw fault(
          match.position,
          "Its path ends at an object. Lengthen the path, or keep the object with type: json");
    }
    return match.text;
  }

  /** Words a writer's complaint about a value. */
  BadContent refusal(
      @Nullable Match match, SourceFile file, long rowPosition, UnstorableValue complaint) {
    if (column.file() != null) {
      return BadContent.inFile(describe(FileFacts.require(file, column.file(), label), complaint));
    }
    if (match == null && column.constant() != null) {
      return BadContent.at(rowPosition, describe(column.constant(), complaint));
    }
    return match == null
        ? fault(rowPosition, "The value at " + paths(column) + " " + complaint.getMessage())
        : BadContent.at(match.position, describe(match.text, complaint));
  }

  private String describe(String text, RuntimeException complaint) {
    return "Column %s: The value %s %s"
        .formatted(label, Text.excerpt(text), complaint.getMessage());
  }

  private BadContent fault(long position, String problem) {
    return BadContent.at(position, "Column " + label + ": " + problem);
  }

  private static String paths(Column column) {
    return String.join(" or ", column.paths().stream().map(Object::toString).toList());
  }

  /** A match of no selector. */
  static Match marker(long position) {
    return new Match(
        Scope.EMPTY,
        new Selector(0, Selector.Take.PRESENCE, List.of(), true),
        Guard.ALWAYS,
        position);
  }
}
