package io.blob2sql.distribution.limits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.blob2sql.core.Text;
import io.blob2sql.core.read.Limit;
import io.blob2sql.distribution.limits.Extremes.Trial;
import io.blob2sql.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Reads the {@link Extremes} in a JVM of their own, with a worker's 512 MB heap. */
class CappedHeapTest {
  /** What a worker and the records that it has fetched take from the heap. */
  private static final int TAKEN_MEGABYTES = 100;

  private static final List<byte[]> TAKEN = new ArrayList<>();

  private static final int LONGEST_REFUSAL = 900;

  @TestFactory
  Stream<DynamicTest> eachIsReadOrRefusedByName(@TempDir Path folder) throws Exception {
    Path output = folder.resolve("outcomes");
    Process reader =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseG1GC",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName())
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      // Only ends a run that would never finish.
      reader.waitFor(10, TimeUnit.MINUTES);
    } finally {
      reader.destroyForcibly();
    }
    List<String> outcomes = Files.readAllLines(output, ISO_8859_1);
    List<Trial> trials = Extremes.everyTrial();
    return IntStream.range(0, trials.size())
        .mapToObj(i ->
            dynamicTest(
                trials.get(i).name(),
                () -> check(trials.get(i), i < outcomes.size() ? outcomes.get(i) : "never ended")));
  }

  private static void check(Trial trial, String outcome) {
    if (trial.refusal() == null) {
      assertThat(outcome).contains("\tread: ");
    } else {
      assertThat(outcome)
          .contains("\trefused: ", trial.refusal().toString())
          .hasSizeLessThan(LONGEST_REFUSAL);
    }
  }

  @Test
  void everyLimitIsDocumented() throws IOException {
    String page = Files.readString(Checkout.root().resolve("docs/limits.md"));
    assertThat(Limit.values()).allSatisfy(limit -> assertThat(page).contains(limit.toString()));
  }

  /** Prints each trial's name, milliseconds and outcome. An argument picks trials by name. */
  public static void main(String[] args) {
    Stream.generate(() -> new byte[100_000]).limit(10 * TAKEN_MEGABYTES).forEach(TAKEN::add);
    for (Trial trial : Extremes.everyTrial()) {
      if (args.length == 0 || Pattern.compile(args[0]).matcher(trial.name()).find()) {
        long start = System.nanoTime();
        String outcome;
        try {
          outcome = trial.run().call();
        } catch (Exception | VirtualMachineError failure) {
          outcome = failure + " at " + Arrays.stream(failure.getStackTrace()).limit(8).toList();
        }
        long millis = (System.nanoTime() - start) / 1_000_000;
        System.out.println(trial.name() + "\t" + millis + "\t" + Text.printable(outcome, 2_000));
      }
    }
  }
}
