package io.blob2sql.distribution;

import io.blob2sql.testing.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The README and every page under {@code docs}, with their fenced blocks. */
final class Manual {
  private static final Pattern FENCED =
      Pattern.compile(
          "(?ms)^(?: *<!-- not run: ([^\\n]+) -->\\n)?( *)```(\\w*) *(\\S*)\\n(.*?)^ *```$");

  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  private Manual() {}

  /**
   * @param name the word after the language: a file that the page's commands read, or "output"
   * @param notRun the reason in a comment {@code <!-- not run: REASON -->} on the line before
   */
  record Block(String place, String language, String name, String text, @Nullable String notRun) {
    boolean is(String wanted) {
      return language.equals(wanted);
    }

    @Override
    public String toString() {
      return place;
    }
  }

  record Page(Path file, String text) {
    List<Block> blocks() {
      return FENCED
          .matcher(text)
          .results()
          .map(fence ->
              new Block(
                  this + ":" + text.substring(0, fence.start(5)).lines().count(),
                  fence.group(3),
                  fence.group(4),
                  fence.group(5).indent(-fence.group(2).length()),
                  fence.group(1)))
          .toList();
    }

    Block blockWith(String words) {
      return blocks().stream()
          .filter(block -> block.text().contains(words))
          .findFirst()
          .orElseThrow(() -> new AssertionError(this + " has no block with " + words));
    }

    /** The links within the project, each as a path and an anchor. */
    Stream<MatchResult> links() {
      return LINK.matcher(prose().replaceAll("`[^`\n]*`", "")).results();
    }

    String prose() {
      return FENCED.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
      return Checkout.root().relativize(file).toString();
    }
  }

  static Page page(String path) {
    Path file = Checkout.root().resolve(path);
    try {
      return new Page(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Page> pages() throws IOException {
    try (Stream<Path> files = Files.walk(Checkout.root().resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md"),
              files.map(Path::toString).filter(name -> name.endsWith(".md")).sorted())
          .map(Manual::page)
          .toList();
    }
  }

  static Stream<Block> blocks() throws IOException {
    return pages().stream().flatMap(page -> page.blocks().stream());
  }
}
