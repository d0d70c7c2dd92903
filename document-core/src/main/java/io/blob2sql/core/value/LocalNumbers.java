package io.blob2sql.core.value;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.Text;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads numbers by a locale's separators and a format's prefixes and suffixes. DecimalFormat only
 * describes them: its own parser ignores where groups fall, and so reads 1.5 in German as 15.
 */
final class LocalNumbers {
  /** Java releases disagree on whether these have a decimal comma. */
  private static final Set<String> UNSETTLED = Set.of("km", "nds");

  private final DecimalFormat format;
  private final Pattern body;

  LocalNumbers(Spelling spelling) {
    Locale locale = requireNonNullElse(spelling.locale(), Locale.ROOT);
    if (UNSETTLED.contains(locale.getLanguage())) {
      throw new IllegalArgumentException(
          "this locale has no settled decimal mark. Write locale: de for 1.234,50 or en for 1,234.50.");
    }
    DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
    try {
      format = new DecimalFormat(requireNonNullElse(spelling.format(), "#,##0.###"), symbols);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "format is not a number pattern such as #,##0.00. The locale, not the pattern, sets the separators.",
          e);
    }
    String group = Pattern.quote(plain(String.valueOf(symbols.getGroupingSeparator())));
    String point = Pattern.quote(String.valueOf(symbols.getDecimalSeparator()));
    // Groups of two before the last are India's.
    body =
        Pattern.compile(
            "(\\d+|[1-9]\\d{0,2}(?:%s\\d{3})+|[1-9]\\d?(?:%s\\d{2})+%s\\d{3})?(?:%s(\\d+))?([eE][-+]?\\d+)?"
                .formatted(group, group, group, point));
  }

  BigDecimal parse(String written) {
    String text = plain(written);
    Matcher number = between(text, format.getNegativePrefix(), format.getNegativeSuffix());
    boolean negative = number.matches();
    if (!negative) {
      String unsigned =
          text.startsWith("+") && format.getPositivePrefix().isEmpty() ? text.substring(1) : text;
      number = between(unsigned, format.getPositivePrefix(), format.getPositiveSuffix());
    }
    if (!number.matches() || (number.group(1) == null && number.group(2) == null)) {
      throw new BadValue(
          "is not a number like %s, as the column's locale and format ask"
              .formatted(Text.excerpt(format.format(new BigDecimal("-1234.5")))));
    }
    BigDecimal value =
        NumberConverter.parse(
            (negative ? "-" : "")
                + requireNonNullElse(number.group(1), "0").replaceAll("\\D", "")
                + (number.group(2) == null ? "" : "." + number.group(2))
                + requireNonNullElse(number.group(3), ""));
    // The multiplier is 100 for % and 1000 for per mille.
    return value.scaleByPowerOfTen(-(int) Math.round(Math.log10(format.getMultiplier())));
  }

  private Matcher between(String text, String prefix, String suffix) {
    String before = plain(prefix).strip();
    String after = plain(suffix).strip();
    boolean framed =
        text.length() >= before.length() + after.length()
            && text.startsWith(before)
            && text.endsWith(after);
    return body.matcher(
        framed ? text.substring(before.length(), text.length() - after.length()).strip() : "?");
  }

  /** Locales ask for typographic spaces, apostrophes and minus signs; files have typed ones. */
  private static String plain(String text) {
    return text.replace('\u00A0', ' ').replace('\u202F', ' ').replace('’', '\'').replace('−', '-');
  }
}
