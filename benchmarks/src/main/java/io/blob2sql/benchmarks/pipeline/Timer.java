package io.blob2sql.benchmarks.pipeline;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs work several times, and prints the median of the rounds after the warm-up. */
public final class Timer {
  /** What is timed, or done between rounds. */
  public interface Work {
    void run() throws Exception;
  }

  /** {@code checkAndClear} follows each round, untimed. */
  public record Entrant(String label, Work work, Work checkAndClear) {}

  private final Map<String, Long> processes;
  private final int rounds;
  private final List<Entrant> rivals;

  /** The mean CPU time of each of these processes in a timed round is shown too. */
  public Timer(Map<String, Long> processes) {
    this(processes, Integer.getInteger("rounds", 3), List.of());
  }

  private Timer(Map<String, Long> processes, int rounds, List<Entrant> rivals) {
    this.processes = new TreeMap<>(processes);
    this.rounds = rounds;
    this.rivals = rivals;
  }

  /** For work that takes minutes, or cannot be repeated. */
  Timer once() {
    return new Timer(processes, 1, rivals);
  }

  /**
   * These take turns with the work, for three times the rounds. A shared machine's speed drifts by
   * a quarter from one minute to the next, and so it does for all alike.
   */
  public Timer beside(Entrant... others) {
    return new Timer(processes, 3 * rounds, List.of(others));
  }

  /** Returns the median, in seconds. */
  public double time(String label, int warmUps, Work work, Work checkAndClear) throws Exception {
    List<Series> all =
        Stream.concat(Stream.of(new Entrant(label, work, checkAndClear)), rivals.stream())
            .map(entrant -> new Series(entrant, warmUps))
            .toList();
    for (int round = 0; round < warmUps + rounds; round++) {
      for (Series series : all) {
        series.runRound();
      }
    }
    all.forEach(Series::print);
    all.stream().skip(1).forEach(all.get(0)::compareWith);
    return all.get(0).median();
  }

  private final class Series {
    private final Entrant entrant;
    private final int warmUps;
    private final List<Double> seconds = new ArrayList<>();
    private final Map<String, Double> cpu = new TreeMap<>();

    Series(Entrant entrant, int warmUps) {
      this.entrant = entrant;
      this.warmUps = warmUps;
    }

    void runRound() throws Exception {
      double share = seconds.size() < warmUps ? 0 : 1.0 / rounds;
      processes.forEach((name, pid) -> cpu.merge(name, -share * cpuSeconds(pid), Double::sum));
      long start = System.nanoTime();
      entrant.work().run();
      seconds.add((System.nanoTime() - start) / 1e9);
      processes.forEach((name, pid) -> cpu.merge(name, share * cpuSeconds(pid), Double::sum));
      entrant.checkAndClear().run();
    }

    double median() {
      return medianOf(seconds::get);
    }

    private double medianOf(IntToDoubleFunction inRound) {
      return IntStream.range(warmUps, seconds.size())
          .mapToDouble(inRound)
          .sorted()
          .toArray()[rounds / 2];
    }

    void compareWith(Series rival) {
      double ratio = medianOf(round -> seconds.get(round) / rival.seconds.get(round));
      System.out.printf(
          Locale.ROOT,
          "  in the median turn, %s times as %s as %s%n",
          brief(Math.max(ratio, 1 / ratio)),
          ratio < 1 ? "fast" : "long",
          rival.entrant.label());
    }

    void print() {
      System.out.printf(
          Locale.ROOT,
          "%-52s %6.2f s   rounds: %s%s%n",
          entrant.label(),
          median(),
          seconds.stream().map(Timer::brief).collect(joining(" ")),
          cpu.entrySet().stream()
              .map(each -> "; CPU of " + each.getKey() + " " + brief(each.getValue()))
              .collect(joining()));
    }
  }

  private static String brief(double seconds) {
    return String.format(Locale.ROOT, "%.2f", seconds);
  }

  private static double cpuSeconds(long pid) {
    return ProcessHandle.of(pid)
            .flatMap(process -> process.info().totalCpuDuration())
            .orElse(Duration.ZERO)
            .toNanos()
        / 1e9;
  }
}
