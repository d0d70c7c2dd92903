package io.blob2sql.core.path;

import io.blob2sql.core.Text;
import io.blob2sql.core.path.Step.Axis;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a path and brings it into the normal form of {@link Path}. */
final class PathParser {
  private static final int MAX_LENGTH = 2_000;
  private static final String SYNTAX = "/[]=!<>|'\"*()";
  private static final Pattern POSITION = Pattern.compile("\\s*([0-9]{1,9})\\s*]");

  private final String text;
  private int at;
  private int openBrackets;

  PathParser(String text) {
    this.text = text.strip();
  }

  Path parse() {
    if (text.length() > MAX_LENGTH) {
      throw error("is longer than " + MAX_LENGTH + " characters");
    }
    if (text.equals("$") || text.startsWith("$.") || text.startsWith("$[")) {
      throw error("looks like JSONPath; write $.a.b[*].c as /a/b/c");
    }
    Path path = path();
    if (at < text.length()) {
      throw unexpected();
    }
    return path;
  }

  private Path path() {
    List<Step> steps = new ArrayList<>();
    int ups = 0;
    boolean absolute = take("/");
    boolean first = true;
    do {
      if ((absolute || !first) && take("/") && !endsInGap(steps)) {
        steps.add(new Step(Axis.DESCENDANTS, null, List.of()));
      }
      if (atEndOfPath() && (absolute || !first)) {
        break;
      }
      if (takeDots("..")) {
        if (steps.isEmpty() && !absolute) {
          ups++;
        } else {
          climb(steps);
        }
        filterInPlace(steps);
      } else if (takeDots(".")
          || take("text()")
          || (absolute && first && text.startsWith("[", at))) {
        filterInPlace(steps);
      } else {
        steps.add(namedStep());
      }
      first = false;
    } while (take("/"));
    if (endsInGap(steps)) {
      throw error("needs a name after //");
    }
    return new Path(absolute, ups, steps);
  }

  private static boolean endsInGap(List<Step> steps) {
    return !steps.isEmpty() && steps.getLast().axis() == Axis.DESCENDANTS;
  }

  /** {@code a/b/..} is {@code a[b]}. */
  private void climb(List<Step> steps) {
    if (steps.isEmpty()) {
      throw error("goes above the root");
    }
    Step last = steps.removeLast();
    if (!last.descends()) {
      throw error("has a .. that cannot be followed in one pass; move it to the path's start");
    }
    filter(steps, new Predicate.Test(new Path(false, 0, List.of(last)), List.of(), false));
  }

  private void filterInPlace(List<Step> steps) {
    while (take("[")) {
      Predicate predicate = predicate();
      if (predicate instanceof Predicate.Position) {
        throw error("has a position that follows no name; write it as name[n]");
      }
      filter(steps, predicate);
    }
  }

  private static void filter(List<Step> steps, Predicate predicate) {
    if (steps.isEmpty() || endsInGap(steps)) {
      steps.add(new Step(Axis.SELF, null, List.of()));
    }
    steps.add(steps.removeLast().with(predicate));
  }

  private Step namedStep() {
    Axis axis = take("@") ? Axis.ATTRIBUTE : Axis.CHILD;
    Step step = take("(") ? choice(axis) : new Step(axis, name(), List.of());
    boolean looksOutside = false;
    while (take("[")) {
      Predicate predicate = predicate();
      if (predicate instanceof Predicate.Test test) {
        looksOutside |= test.path().reach() > 0;
      } else if (looksOutside) {
        throw error("has a position after a predicate that looks outside its node");
      }
      step = step.with(predicate);
    }
    return step;
  }

  private Step choice(Axis axis) {
    List<String> names =
        listUpToBracket(
            "|",
            () -> {
              String name = name();
              if (name == null) {
                throw error("has * among a choice of names; write * alone");
              }
              return name;
            });
    return new Step(axis, names.get(0), names.subList(1, names.size()), List.of());
  }

  private List<String> listUpToBracket(String separator, Supplier<String> item) {
    Set<String> items = new LinkedHashSet<>();
    do {
      items.add(item.get());
    } while (take(separator));
    if (!take(")")) {
      throw unexpected();
    }
    return List.copyOf(items);
  }

  private @Nullable String name() {
    if (take("*")) {
      return null;
    }
    if (take("\"")) {
      return quoted('"');
    }
    int start = at;
    while (at < text.length() && isNameCharacter(text.charAt(at))) {
      at++;
    }
    if (at == start) {
      throw unexpected();
    }
    return text.substring(start, at).strip();
  }

  private boolean isNameCharacter(char c) {
    // Inside brackets a space would swallow XPath's "and" and "or".
    return SYNTAX.indexOf(c) < 0 && (openBrackets == 0 || !Character.isWhitespace(c));
  }

  private Predicate predicate() {
    Matcher position = POSITION.matcher(text).region(at, text.length());
    if (position.lookingAt()) {
      at = position.end();
      int number = Integer.parseInt(position.group(1));
      if (number == 0) {
        throw error("has [0]; positions count from 1");
      }
      return new Predicate.Position(number);
    }
    if (++openBrackets > 20) {
      throw error("nests predicates more than 20 deep");
    }
    Path path = path();
    boolean negated = take("!=");
    List<String> literals = List.of();
    if (negated || take("=")) {
      literals = take("(") ? listUpToBracket(",", this::literal) : List.of(literal());
    }
    if (negated && literals.size() > 1) {
      throw error("has != before several values; write [a!='x'][a!='y']");
    }
    if (!take("]")) {
      throw unexpected();
    }
    openBrackets--;
    return new Predicate.Test(path, literals, negated);
  }

  private String literal() {
    if (take("'")) {
      return quoted('\'');
    }
    if (take("\"")) {
      return quoted('"');
    }
    throw error("compares with a value that is not in quotes; write [name='value']");
  }

  /** The rest of a quoted string, in which a doubled quote stands for one. */
  private String quoted(char quote) {
    int close = text.indexOf(quote, at);
    if (close < 0) {
      throw error("has a " + quote + " that is never closed");
    }
    String part = text.substring(at, close);
    at = close + 1;
    if (at < text.length() && text.charAt(at) == quote) {
      at++;
      return part + quote + quoted(quote);
    }
    return part;
  }

  private boolean atEndOfPath() {
    skipSpaces();
    return at == text.length() || "]=!".indexOf(text.charAt(at)) >= 0;
  }

  private boolean takeDots(String dots) {
    skipSpaces();
    int next = at + dots.length();
    return (next >= text.length() || !isNameCharacter(text.charAt(next))) && take(dots);
  }

  private boolean take(String token) {
    skipSpaces();
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private IllegalArgumentException unexpected() {
    return error(
        (at == text.length()
                ? "ends too early"
                : "cannot be read from " + Text.excerpt(text.substring(at)))
            + "; paths use / // .. . @ * [n] [a/b='x'], and \"double quotes\" around odd names");
  }

  private IllegalArgumentException error(String problem) {
    return new IllegalArgumentException("The path " + Text.excerpt(text) + " " + problem + ".");
  }
}
