package io.blob2sql.core.auto;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.read.DetectedType;
import io.blob2sql.core.value.BadValue;
import io.blob2sql.core.value.ColumnType;
import io.blob2sql.core.value.ColumnType.Kind;
import io.blob2sql.core.value.Converter;
import io.blob2sql.core.value.Spelling;
import io.blob2sql.core.xsd.SimpleType;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One value of a document and its narrowest type. An instance is reused from value to value. */
final class Leaf {
  private static final int LONGEST_NUMBER = 100;
  private static final int MOST_DECLARED_SCALE = 18;

  /** What every database keeps. */
  private static final int FRACTION_DIGITS = 6;

  private static final Pattern OFFSET = Pattern.compile("[^T]*+T[^Z+-]*+[Z+-]");

  private static final Map<Kind, Converter> CONVERTERS =
      Stream.of(Kind.BOOLEAN, Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ)
          .collect(
              Collectors.toMap(
                  kind -> kind,
                  kind -> Converter.of(ColumnType.of(kind), Spelling.STANDARD, FRACTION_DIGITS)));

  ValueType type = ValueType.TEXT;
  String text = "";
  private Object value = "";
  private boolean literal;

  Leaf text(String written) {
    type = ValueType.TEXT;
    text = written;
    value = written;
    literal = false;
    return this;
  }

  /** A JSON number or boolean, or an array inside an array. */
  Leaf literal(String json) {
    text(json).literal = true;
    if (json.equals("true") || json.equals("false")) {
      return converted(Kind.BOOLEAN);
    }
    return json.startsWith("[") ? this : number(0);
  }

  Leaf detected(String written) {
    text(written);
    return switch (DetectedType.of(written)) {
      case TEXT -> this;
      case BOOLEAN -> converted(Kind.BOOLEAN);
      case INTEGER, DECIMAL -> number(0);
    };
  }

  /** A value that its XSD type cannot hold exactly stays text. */
  Leaf declared(String written, SimpleType declared) {
    text(written);
    return switch (declared.kind()) {
      case INT, BIGINT, DOUBLE, DECIMAL ->
          number(Math.clamp(declared.fractionDigits(), 0, MOST_DECLARED_SCALE));
      case BOOLEAN, DATE, TIME -> converted(declared.kind());
      case TIMESTAMP ->
          converted(OFFSET.matcher(written).lookingAt() ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP);
      default -> this;
    };
  }

  private Leaf number(int leastScale) {
    try {
      if (text.length() <= LONGEST_NUMBER) {
        BigDecimal number = new BigDecimal(text);
        type = ValueType.of(number, leastScale);
        value = type.isNumber() ? number : text;
      }
    } catch (NumberFormatException notANumber) {
      type = ValueType.TEXT;
    }
    return this;
  }

  private Leaf converted(Kind kind) {
    try {
      value = requireNonNull(CONVERTERS.get(kind)).convert(text);
      type = kind == Kind.BOOLEAN ? ValueType.BOOLEAN : new ValueType(kind, 0, 0);
    } catch (BadValue unfit) {
      type = ValueType.TEXT;
    }
    return this;
  }

  /** The value for a column whose type holds this one's. */
  Object as(ValueType column) {
    if (!(value instanceof BigDecimal number)) {
      return column.kind() == Kind.TEXT ? text : value;
    }
    return switch (column.kind()) {
      case BIGINT -> number.longValueExact();
      case DECIMAL -> number.setScale(column.scale());
      // As the numbers that were in the column when it became text.
      default -> literal ? number.stripTrailingZeros().toPlainString() : text;
    };
  }
}
