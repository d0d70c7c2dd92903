package io.blob2sql.core.value;

import io.blob2sql.core.value.ColumnType.Kind;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Converters for the types that are neither numbers nor times. */
final class PlainConverters {
  private static final Pattern UUID_DIGITS =
      Pattern.compile("\\p{XDigit}{8}(-?)(?:\\p{XDigit}{4}\\1){3}\\p{XDigit}{12}");
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private PlainConverters() {}

  static Converter of(ColumnType type, Spelling spelling) {
    if (type.kind() == Kind.BINARY && spelling.equals(new Spelling("hex", null, null, false))) {
      return PlainConverters::hex;
    }
    if (!spelling.equals(Spelling.STANDARD)) {
      throw new IllegalArgumentException(
          type.kind() == Kind.BINARY
              ? "binary is base64 unless it has format: hex, and takes no other option."
              : "format, locale, zone and truncate do not apply to "
                  + type
                  + ". Give it a type that they do.");
    }
    return switch (type.kind()) {
      case BOOLEAN -> PlainConverters::bool;
      case UUID -> PlainConverters::uuid;
      case BINARY -> PlainConverters::base64;
      default -> type.size() == 0 ? text -> text : text -> limited(text, type);
    };
  }

  private static String limited(String text, ColumnType type) {
    if (text.length() > type.size() && text.codePointCount(0, text.length()) > type.size()) {
      throw new BadValue(
          "has %d characters, too many for %s. Widen the type"
              .formatted(text.codePointCount(0, text.length()), type));
    }
    return text;
  }

  private static Boolean bool(String text) {
    if (text.equals("true") || text.equals("false")) {
      return text.equals("true");
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1", "yes", "y" -> true;
      case "false", "0", "no", "n" -> false;
      default -> throw new BadValue("is not a boolean: true or false, 1 or 0, yes or no");
    };
  }

  private static UUID uuid(String text) {
    String bare =
        text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
    // UUID.fromString would take 1-1-1-1-1.
    if (!UUID_DIGITS.matcher(bare).matches()) {
      throw new BadValue("is not a UUID of 32 hex digits. Correct it, or make the column text");
    }
    String digits = bare.replace("-", "");
    return new UUID(
        HexFormat.fromHexDigitsToLong(digits, 0, 16),
        HexFormat.fromHexDigitsToLong(digits, 16, 32));
  }

  private static byte[] base64(String text) {
    try {
      // The MIME decoder would drop every foreign character, not just line breaks.
      return Base64.getDecoder().decode(BLANKS.matcher(text).replaceAll(""));
    } catch (IllegalArgumentException e) {
      throw new BadValue("is not base64. For hex digits, set format: hex");
    }
  }

  private static byte[] hex(String text) {
    try {
      return HexFormat.of().parseHex(BLANKS.matcher(text).replaceAll(""));
    } catch (IllegalArgumentException e) {
      throw new BadValue("is not pairs of hex digits");
    }
  }
}
