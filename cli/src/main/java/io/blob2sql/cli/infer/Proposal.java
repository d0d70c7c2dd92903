package io.blob2sql.cli.infer;

import static java.util.Objects.requireNonNull;

import io.blob2sql.cli.console.Words;
import io.blob2sql.core.Text;
import io.blob2sql.core.read.DetectedType;
import io.blob2sql.core.value.BadValue;
import io.blob2sql.core.value.ColumnType;
import io.blob2sql.core.value.ColumnType.Kind;
import io.blob2sql.core.value.Converter;
import io.blob2sql.core.value.Spelling;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A column of a proposed mapping, and the narrowest type that takes all its values exactly. */
final class Proposal {
  private static final int USUAL_DIGITS = 18;
  private static final int MOST_DIGITS = 38;

  /** Room for amounts a hundred times those that were seen. */
  private static final int SPARE_DIGITS = 2;

  private static final int EXAMPLE_LENGTH = 40;

  /** Such a value is digits in these files by chance, and nobody adds it up. */
  private static final Pattern LABEL =
      Pattern.compile(
          "(.*_)?(id|ids|ref|reference|cd|code|nb|no|nr|number|zip|postcode|phone|iban|version)");

  private static final Pattern MONEY =
      Pattern.compile("(.*_)?(amt|amount|price|sum|total|balance)(_value)?");
  private static final String TIME = "\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?";
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";

  /** The converters take more spellings than these, which could pass for them by chance. */
  private static final Map<Kind, Pattern> SPELLINGS =
      Map.of(
          Kind.BOOLEAN, Pattern.compile("true|false"),
          Kind.DATE, Pattern.compile(DATE),
          Kind.TIME, Pattern.compile(TIME),
          Kind.TIMESTAMP, Pattern.compile(DATE + "[T ]" + TIME),
          Kind.TIMESTAMPTZ, Pattern.compile(DATE + "[T ]" + TIME + "(Z|[+-]\\d\\d:\\d\\d)"),
          Kind.UUID, Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"));

  final String name;
  final String path;
  private final ColumnType given;
  private final boolean guessesNumbers;
  private final Map<Kind, Converter> fitting = new EnumMap<>(Kind.class);
  private boolean numeric = true;
  private int digits;
  private int scale;
  private long values;
  private String example = "";

  /**
   * A column whose type is {@code given} by JSON or by a schema, or else is text.
   *
   * @param guessesNumbers whether text may be a number or a boolean, as in XML
   */
  Proposal(String name, String path, ColumnType given, boolean guessesNumbers) {
    this.name = name;
    this.path = path;
    this.given = given;
    this.guessesNumbers = guessesNumbers;
    SPELLINGS.keySet().stream()
        .filter(kind -> guessesNumbers || kind != Kind.BOOLEAN)
        .forEach(
            kind -> fitting.put(kind, Converter.of(ColumnType.of(kind), Spelling.STANDARD, 6)));
  }

  void observe(Object value) {
    String text =
        value instanceof BigDecimal number
            ? number.stripTrailingZeros().toPlainString()
            : value.toString();
    values++;
    example =
        example.isEmpty() ? Text.printable(text.replaceAll("\\s+", " "), EXAMPLE_LENGTH) : example;
    fitting
        .entrySet()
        .removeIf(kind ->
            !requireNonNull(SPELLINGS.get(kind.getKey())).matcher(text).matches()
                || !converts(kind.getValue(), text));
    numeric =
        numeric
            && switch (DetectedType.of(text)) {
              case INTEGER, DECIMAL -> true;
              default -> false;
            };
    if (numeric) {
      int point = text.indexOf('.');
      digits = Math.max(digits, point < 0 ? text.length() : point);
      scale = Math.max(scale, point < 0 ? 0 : text.length() - point - 1);
    }
  }

  private static boolean converts(Converter converter, String text) {
    try {
      converter.convert(text);
      return true;
    } catch (BadValue e) {
      return false;
    }
  }

  /** What it was given, until it has observed values. */
  ColumnType type() {
    if (values == 0 || given.kind() != Kind.TEXT) {
      return given;
    }

    if (numeric && guessesNumbers && !LABEL.matcher(name).matches()) {
      int decimals = MONEY.matcher(name).matches() ? Math.max(2, scale) : scale;
      if (decimals == 0) {
        return digits <= USUAL_DIGITS ? ColumnType.of(Kind.BIGINT) : given;
      }
      return digits + decimals > MOST_DIGITS
          ? given
          : new ColumnType(
              Kind.DECIMAL,
              digits + SPARE_DIGITS + decimals <= USUAL_DIGITS ? USUAL_DIGITS : MOST_DIGITS,
              decimals);
    }
    return fitting.keySet().stream().findFirst().map(ColumnType::of).orElse(given);
  }

  /** What a person needs to judge the type. */
  String comment(long rows) {
    String share =
        values < rows
            ? " (in %s of %s)".formatted(Words.number(values), Words.count(rows, "row"))
            : "";
    return given.kind() == Kind.XML || given.kind() == Kind.JSON
        ? "kept whole" + share
        : (example + share).strip();
  }
}
