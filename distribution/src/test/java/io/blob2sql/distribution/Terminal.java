package io.blob2sql.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A reader's shell in an empty folder. It types commands with the test's places filled in. */
final class Terminal {
  private static final Pattern PROGRAM =
      Pattern.compile(
          "(?s)(export|unzip|cp|cat|curl|\\S*/blob2sql|\\$KAFKA_HOME/bin/connect-\\S+) .*");

  /** What is left of this once the test's places are in would reach someone else's server. */
  private static final Pattern ELSEWHERE =
      Pattern.compile("://|localhost|127\\.0\\.0\\.1|config/[\\w-]+/\\S*(sink|source)");

  private static final String PRELUDE =
      """
      . ../exports
      curl() { command curl --fail --no-progress-meter --noproxy '*' "$@"; }
      """;

  final Path folder;
  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, String> places = new LinkedHashMap<>();

  Terminal(Path parent) throws IOException {
    folder = Files.createDirectory(parent.resolve("home"));
    Files.createFile(parent.resolve("exports"));
  }

  /** A command that exports this variable gives it this value. None is set before that. */
  void fillVariable(String name, Object value) {
    variables.put(name, "'" + value + "'");
  }

  void fillPlace(String regex, String replacement) {
    places.put(regex, Matcher.quoteReplacement(replacement));
  }

  /** Joins the lines of each command, and drops comments. */
  static List<String> commands(String script) {
    List<String> commands = new ArrayList<>();
    String open = "";
    for (String line : script.replaceAll("(?m)(^| +)# .*", "").lines().toList()) {
      open = (open + "\n" + line).strip();
      boolean inQuotes = open.chars().filter(c -> c == '\'').count() % 2 == 1;
      if (!open.isEmpty() && !inQuotes && !open.endsWith("\\") && !open.endsWith("|")) {
        commands.add(open);
        open = "";
      }
    }
    assertThat(open).as("an unfinished command").isEmpty();
    return commands;
  }

  /** Returns what the commands print. Each must succeed, or report a rejected file. */
  String run(String script) throws IOException, InterruptedException {
    StringBuilder printed = new StringBuilder();
    for (String command : commands(script)) {
      printed.append(execute(fill(command)));
    }
    return printed.toString();
  }

  private String fill(String command) {
    Map<String, String> replacements = new LinkedHashMap<>();
    variables.forEach((name, value) ->
        replacements.put("(?<=\\b" + name + "=)('[^']*'|\\S+)", Matcher.quoteReplacement(value)));
    replacements.putAll(places);
    String filled = command;
    String rest = command;
    for (Map.Entry<String, String> replacement : replacements.entrySet()) {
      filled = filled.replaceAll(replacement.getKey(), replacement.getValue());
      rest = rest.replaceAll(replacement.getKey(), "");
    }
    boolean curlsElsewhere = command.startsWith("curl") && !command.contains("localhost:8083");
    assertThat(
            PROGRAM.matcher(command).matches()
                && !ELSEWHERE.matcher(rest).find()
                && !curlsElsewhere)
        .withFailMessage(
            "The test has no such program or server. Put <!-- not run: REASON --> on the line before the block of:%n%s",
            command)
        .isTrue();
    return filled;
  }

  private String execute(String command) throws IOException, InterruptedException {
    Path output = Files.createTempFile(folder.getParent(), "output", "");
    ProcessBuilder builder =
        new ProcessBuilder(
                "bash", "-eo", "pipefail", "-c", PRELUDE + command + "\nexport -p > ../exports")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().keySet().retainAll(List.of("PATH", "JAVA_HOME"));
    builder.environment().put("HOME", folder.toString());
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    Process shell = builder.start();
    shell.getOutputStream().close();
    if (!shell.waitFor(2, TimeUnit.MINUTES)) {
      shell.descendants().forEach(ProcessHandle::destroyForcibly);
      shell.destroyForcibly();
    }
    int exitCode = shell.waitFor();
    String printed = Files.readString(output);
    assertThat(exitCode)
        .as("%s%n%s", command, printed)
        .isIn(printed.contains("Rejected ") ? List.of(0, 1) : List.of(0));
    return printed;
  }
}
