package io.blob2sql.core.value;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.Text;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads dates and times by a column's {@code format} and {@code locale}. */
final class FormattedTimes {
  private static final ColumnType EPOCH_SECONDS = new ColumnType(ColumnType.Kind.DECIMAL, 24, 9);

  /** Java releases disagree on whether these put the day first. */
  private static final Pattern UNSETTLED = Pattern.compile("(en-PH|brx|om|ti)(-.*)?");

  private FormattedTimes() {}

  static Function<String, WrittenTime> reader(Spelling spelling) {
    String format = spelling.format();
    Locale locale = spelling.locale();
    if (format == null) {
      return locale == null ? StandardTimes::parse : byLocale(locale);
    }
    return switch (format) {
      case "epoch_seconds" -> text -> sinceEpoch(text, 0);
      case "epoch_millis" -> text -> sinceEpoch(text, 3);
      default ->
          locale != null && !locale.equals(Locale.ENGLISH) && locale.getLanguage().equals("en")
              ? inAnyEnglish(format, locale)
              : byPattern(format, requireNonNullElse(locale, Locale.ENGLISH));
    };
  }

  /** Most English locales ask for Sept, and most of their files have Sep. */
  private static Function<String, WrittenTime> inAnyEnglish(String pattern, Locale locale) {
    Function<String, WrittenTime> regional = byPattern(pattern, locale);
    Function<String, WrittenTime> plain = byPattern(pattern, Locale.ENGLISH);
    return text -> {
      try {
        return regional.apply(text);
      } catch (BadValue _) {
        return plain.apply(text);
      }
    };
  }

  /** The locale's order and separators of day, month and year, with an optional time of day. */
  private static Function<String, WrittenTime> byLocale(Locale locale) {
    if (UNSETTLED.matcher(locale.toLanguageTag()).matches()) {
      throw new IllegalArgumentException(
          "this locale has no settled order of day and month. Give a format, such as d/M/yyyy.");
    }
    String date =
        DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale)
            .replaceAll("y+", "yyyy")
            .replaceAll("M+", "M")
            .replaceAll("d+", "d")
            // People type a plain space for a narrow one, and often none after a point.
            .replaceAll("(?<=\\.) |\u202F", "[ ][\u202F]");
    return byPattern(date + "[ H:mm[:ss]]", locale);
  }

  private static Function<String, WrittenTime> byPattern(String pattern, Locale locale) {
    String letters = pattern.replaceAll("'[^']*'", "");
    if (letters.contains("Y") || (letters.contains("D") && letters.contains("M"))) {
      throw new IllegalArgumentException(
          "in a format, Y is the week-based year and D the day of the year. Write yyyy and dd.");
    }
    if (letters.matches(".*[hK].*") && !letters.matches(".*[aB].*")) {
      throw new IllegalArgumentException(
          "in a format, h is the hour of a 12-hour clock and needs a for AM and PM. Write HH for 0 to 23.");
    }
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      builder.appendPattern(pattern);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "format is not a date pattern such as dd.MM.yyyy HH:mm: " + e.getMessage(), e);
    }
    // Strict, so that 31 April is refused rather than moved; that needs an era beside yyyy.
    DateTimeFormatter formatter =
        builder
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(locale)
            .withResolverStyle(ResolverStyle.STRICT);
    return text -> read(text, formatter, pattern);
  }

  private static WrittenTime read(String text, DateTimeFormatter formatter, String pattern) {
    try {
      TemporalAccessor parsed = formatter.parse(text);
      LocalTime time = parsed.query(TemporalQueries.localTime());
      ZoneId offset = parsed.query(TemporalQueries.offset());
      boolean minutesWithoutHour = time == null && parsed.isSupported(ChronoField.MINUTE_OF_HOUR);
      if (!minutesWithoutHour) {
        return new WrittenTime(
            parsed.query(TemporalQueries.localDate()),
            time,
            offset != null ? offset : parsed.query(TemporalQueries.zone()),
            false);
      }
    } catch (DateTimeException e) {
      throw mismatch(pattern);
    }
    throw mismatch(pattern);
  }

  private static BadValue mismatch(String pattern) {
    return new BadValue(
        "is not a real date or time in the format %s. Correct the file or the format"
            .formatted(Text.excerpt(pattern)));
  }

  private static WrittenTime sinceEpoch(String text, int decimals) {
    try {
      BigDecimal seconds =
          NumberConverter.atScale(
              NumberConverter.parse(text).scaleByPowerOfTen(-decimals),
              EPOCH_SECONDS.size(),
              EPOCH_SECONDS.scale(),
              EPOCH_SECONDS);
      OffsetDateTime time =
          Instant.ofEpochSecond(
                  seconds.longValue(),
                  seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue())
              .atOffset(ZoneOffset.UTC);
      return new WrittenTime(time.toLocalDate(), time.toLocalTime(), ZoneOffset.UTC, false);
    } catch (BadValue | ArithmeticException e) {
      throw new BadValue("is not a count since 1970, as the column's format asks");
    }
  }
}
