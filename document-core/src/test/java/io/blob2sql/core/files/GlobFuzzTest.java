package io.blob2sql.core.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An input is a glob and, on the next line, a path. */
class GlobFuzzTest {
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\\\(.)|((?<=^|/)\\*\\*/)|(\\*\\*)|\\{([^}]*)}|.");

  /** The regular expression that it is compared with takes a power of the length. */
  private static final int LONGEST_COMPARED = 40;

  @FuzzTest(maxDuration = "60s")
  void globs(byte[] input) {
    String[] lines = (new String(input, UTF_8) + "\n").split("\n", 3);
    FilePattern pattern;
    try {
      pattern = new FilePattern(lines[0]);
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal).hasMessageStartingWith("The pattern ");
      return;
    }
    Map<String, String> captures = pattern.match(lines[1]);
    if (captures != null) {
      String folders = pattern.leadingFolders().stream().map(name -> name + "/").collect(joining());
      assertThat(lines[1].regionMatches(true, 0, folders, 0, folders.length())).isTrue();
    }
    if (input.length <= LONGEST_COMPARED && lines[0].chars().filter(c -> c == '*').count() < 8) {
      assertThat(captures).isEqualTo(byRegex(lines[0].replaceFirst("^/", ""), lines[1]));
    }
  }

  private static Map<String, String> byRegex(String glob, String path) {
    List<String> names = new ArrayList<>();
    Matcher match = Pattern.compile("(?isu)" + regex(glob, names)).matcher(path);
    return match.matches()
        ? names.stream()
            .collect(Collectors.toMap(name -> name, name -> match.group(names.indexOf(name) + 1)))
        : null;
  }

  private static String regex(String glob, List<String> names) {
    return TOKEN
        .matcher(glob)
        .results()
        .map(token -> {
          String braces = token.group(4);
          if (braces != null && braces.contains(",")) {
            return Stream.of(braces.split(",", -1))
                .map(choice -> regex(choice.strip(), names))
                .collect(joining("|", "(?:", ")"));
          }
          if (braces != null) {
            names.add(braces);
            return "([^/]+)";
          }
          return switch (token.group()) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default ->
                "\\x{%x}"
                    .formatted(requireNonNullElse(token.group(1), token.group()).codePointAt(0));
          };
        })
        .collect(joining());
  }
}
