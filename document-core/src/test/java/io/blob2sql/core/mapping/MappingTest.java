package io.blob2sql.core.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.path.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest {
  @Test
  void theClosestEnclosingTableIsTheParent() {
    Mapping mapping =
        Mapping.parse(
            """
            tables:
              leaf: {rows: "/a/b[x='1']/c", columns: {}}
              middle: {rows: /a/b, columns: {}}
              other: {rows: "/a/b[x='2']", columns: {}}
              top: {rows: a, columns: {}}
              feed: {rows: /, files: "x/**", columns: {}}
              apart: {rows: /z, files: "y/**", columns: {}}
            """);
    assertThat(mapping.tables())
        .extracting(
            table -> table.name() + "<" + (table.parent() == null ? "" : table.parent().name()))
        .containsExactly("feed<", "top<feed", "apart<", "middle<top", "other<top", "leaf<middle");
  }

  @Test
  void jsonWithTabsAndABomIsAMappingToo() {
    Mapping mapping =
        Mapping.parse(
            "\uFEFF{\r\n\t\"tables\": {\"t\": {\"rows\": \"\\/a\",\r\n\t\"columns\": {\"no\": \"007\"}}}}");
    assertThat(mapping.tables().get(0).columns().get(0).name()).isEqualTo("no");
    assertThat(mapping.tables().get(0).columns().get(0).paths())
        .containsExactly(Path.parse("\"007\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          c: {path: a, tpye: int}                      | Did you mean type?
          c: {path: a, type: bigitn}                   | Did you mean bigint?
          c: {path: a, type: decimal(18,2)}            | in quotes
          c: {path: a, type: decimal}                  | needs its digits
          c: {type: int}                               | a path, a file or a value
          c: {path: a, type: int, join: x}             | its type is text
          c: {path: a, format: x}                      | do not apply to text
          c: {path: a, type: int, truncate: true}      | never rounded
          c: {path: a, type: date, zone: UTC}          | taken as written
          c: {path: a, type: date, format: YYYY-MM-dd} | week-based
          c: {path: a, type: time, format: 'hh:mm'}    | 12-hour
          c: {path: a, type: int, locale: german}      | not a locale
          c: {path: a, type: date, locale: en-PH}      | no settled order
          c: {path: a, type: int, locale: km}          | no settled decimal mark
          c: {path: a, required: maybe}                | true or false
          c: @id                                       | may need quotes
          c:                                           | needs a path
          c: ../../a                                   | above the root
          c: a[../../../b]                             | above the root
          c: a[b=1]                                    | not in quotes
          c: a[b='1' or c]                             | cannot be read from
          c: a[0]                                      | count from 1
          c: count(a)                                  | cannot be read from
          c: a//                                       | needs a name
          c: $.a.b                                     | JSONPath
          c: {path: a, lookup: {table: t, match: m}}   | Add "take:"
          _ROW: a                                      | reserved
          ID: a                                        | only in case
          id: b                                        | appears twice
          """)
  void aMistakeIsNamedWithItsLine(String column, String message) {
    assertThatThrownBy(() ->
            Mapping.parse(
                "tables:\n  t:\n    rows: /r\n    columns:\n      id: id\n      " + column))
        .isInstanceOf(MappingException.class)
        .hasMessageStartingWith("Line 6 of the mapping")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ./a/./b/                | a/b
          a/text()                | a
          a[ b / c = "it's" ][2]  | a[b/c='it''s'][2]
          x/a[b]/../c             | x[a[b]]/c
          ../..[s='1']/a          | ../../.[s='1']/a
          .//@*                   | .//@*
          /[a]/"x/y"              | /.[a]/"x/y"
          """)
  void pathsHaveANormalForm(String written, String normal) {
    assertThat(Path.parse(written)).hasToString(normal).isEqualTo(Path.parse(normal));
  }
}
