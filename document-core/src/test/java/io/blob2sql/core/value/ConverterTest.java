package io.blob2sql.core.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.mapping.Column;
import io.blob2sql.core.mapping.Mapping;
import java.math.BigDecimal;
import java.util.HexFormat;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConverterTest {
  private static Object convert(String options, String text) {
    Column column =
        Mapping.parse("tables: {t: {rows: /, columns: {c: {path: c, type: " + options + "}}}}")
            .tables()
            .get(0)
            .columns()
            .get(0);
    Object value = Converter.of(column.type(), column.spelling(), 6).convert(text);
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          text(2)                                       | 🎉é                        | 🎉é
          int                                           | +007                       | 7
          int                                           | -2147483648                | -2147483648
          int                                           | 1.0e3                      | 1000
          bigint                                        | 9223372036854775807        | 9223372036854775807
          'decimal(5,2)'                                | -.5                        | -0.50
          'decimal(5,2)'                                | 999.9900                   | 999.99
          'decimal(2,2)'                                | 0                          | 0.00
          'decimal(30,2)'                               | 12345678901234567890123.45 | 12345678901234567890123.45
          'decimal(9,2)', locale: de-DE                 | -1.234,5                   | -1234.50
          'decimal(9,2)', locale: fr                    | 1 234,50                   | 1234.50
          'decimal(9,2)', locale: de_CH                 | 1'234.50                   | 1234.50
          'decimal(9,2)', locale: en-IN                 | 12,34,567                  | 1234567.00
          'decimal(9,2)', format: '$#,##0.00;($#,##0.00)' | ($1,234.50)              | -1234.50
          'decimal(9,2)', format: '0.00;0.00-'          | 12.50-                     | -12.50
          'decimal(9,4)', format: '0.0%'                | 12.5 %                     | 0.1250
          double                                        | 0.1                        | 0.1
          double                                        | 0.10000000000000001        | 0.1
          boolean                                       | TRUE                       | true
          boolean                                       | 0                          | false
          uuid                                          | {0A1B2C3D-0000-4000-8000-00000000000F} | 0a1b2c3d-0000-4000-8000-00000000000f
          binary                                        | AA EC                      | 000102
          binary, format: hex                           | 00fF                       | 00ff
          date                                          | 2024-02-29                 | 2024-02-29
          date                                          | 2024-01-01+14:00           | 2024-01-01
          date                                          | 2024-01-01-05:00           | 2024-01-01
          date                                          | 2024/1/2                   | 2024-01-02
          date                                          | 20240102                   | 2024-01-02
          date                                          | 2 Jan 2024                 | 2024-01-02
          date                                          | January 2, 2024            | 2024-01-02
          date                                          | 2024-01-02T00:00:00        | 2024-01-02
          date, truncate: true                          | 2024-01-02T23:30:00-08:00  | 2024-01-02
          date, format: dd.MM.yyyy                      | 02.01.2024                 | 2024-01-02
          date, format: d MMMM yyyy, locale: de         | 2 März 2024                | 2024-03-02
          date, format: d-MMM-yyyy, locale: en-IN       | 2-Sep-2024                 | 2024-09-02
          date, format: d-MMM-yyyy, locale: en-IN       | 2-Sept-2024                | 2024-09-02
          date, locale: bg                              | 2.03.2024 г.               | 2024-03-02
          date, locale: sr                              | 2.3.2024.                  | 2024-03-02
          date, locale: sr                              | 2. 3. 2024.                | 2024-03-02
          date, locale: en-US                           | 1/2/2024                   | 2024-01-02
          date, locale: en-GB                           | 01/02/2024                 | 2024-02-01
          time                                          | 7:05 PM                    | 19:05
          time                                          | 23:59:59.123456000000      | 23:59:59.123456
          time, truncate: true                          | 2024-01-02T10:00:00+01:00  | 10:00
          timestamp                                     | 2024-01-02 03:04           | 2024-01-02T03:04
          timestamp                                     | 2024-12-31T24:00:00        | 2025-01-01T00:00
          timestamp, zone: Europe/Berlin                | 2024-07-01T10:00:00Z       | 2024-07-01T12:00
          timestamp, truncate: true                     | 2024-07-01T10:00:00+05:30  | 2024-07-01T10:00
          timestamptz                                   | 20240102T030405+0100       | 2024-01-02T03:04:05+01:00
          timestamptz                                   | Tue, 3 Jun 2008 11:05:30 GMT | 2008-06-03T11:05:30Z
          timestamptz, zone: Europe/Berlin              | 2024-07-01T10:00:00        | 2024-07-01T10:00+02:00
          timestamptz, truncate: true                   | 2024-07-01T10:00:00.1234567Z | 2024-07-01T10:00:00.123456Z
          timestamptz, format: epoch_seconds            | 1700000000.000123          | 2023-11-14T22:13:20.000123Z
          timestamptz, format: epoch_millis             | -1                         | 1969-12-31T23:59:59.999Z
          """)
  void reads(String options, String text, String expected) {
    assertThat(convert(options, text)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          text(2)                          | abc                          | 3 characters
          int                              | 2147483648                   | too large
          int                              | 1.5                          | never rounded
          int                              | 7f                           | not a number
          int                              | -                            | not a number
          bigint                           | 1e999999999                  | too large
          bigint                           | 1e-999999999                 | never rounded
          'decimal(10,2)'                  | 1.005                        | never rounded
          'decimal(5,2)'                   | 1000                         | too large
          'decimal(10,2)'                  | 1.234,50                     | set locale
          'decimal(10,2)', locale: de      | 1.5                          | not a number
          'decimal(10,3)', locale: de      | 0.123                        | not a number
          'decimal(10,2)', locale: en      | 1,23                         | not a number
          double                           | 9007199254740993             | more digits
          double                           | 1e-400                       | more digits
          double                           | NaN                          | not a number
          boolean                          | 2                            | not a boolean
          uuid                             | 1-1-1-1-1                    | not a UUID
          binary                           | a*bc                         | not base64
          date                             | 2024-04-31                   | not a real date
          date, format: dd.MM.yyyy         | 31.04.2024                   | not a real date
          date, format: MM.yyyy            | 04.2024                      | no full date
          date                             | 01/02/2024                   | day or month
          date                             | 0000-01-01                   | years 1 to 9999
          date                             | 2024-01-02T10:00:00          | truncate
          time                             | 10:00:00Z                    | an offset
          time                             | 23:59:60                     | not a real
          timestamp                        | 2024-01-02T10:00:00+01:00    | has an offset
          timestamp                        | 2024-01-02T10:00:00.1234567  | 6 decimals
          timestamp                        | 2024-01-02T10:00:00 CET      | Set format
          timestamptz                      | 2024-01-02T10:00:00          | no offset
          timestamptz, zone: Europe/Berlin | 2024-03-31T02:30:00          | does not exist
          timestamptz, zone: Europe/Berlin | 2024-10-27T02:30:00          | occurs twice
          """)
  void refuses(String options, String text, String reason) {
    assertThatThrownBy(() -> convert(options, text))
        .isInstanceOf(BadValue.class)
        .hasMessageContaining(reason);
  }

  @Property
  void theShortcutForAmountsAgreesWithBigDecimal(
      @ForAll long unscaled, @ForAll @IntRange(max = 22) int scale) {
    BigDecimal number = BigDecimal.valueOf(unscaled, scale);
    assertThat(NumberConverter.parse(number.toPlainString())).isEqualTo(number);
  }
}
