package io.blob2sql.benchmarks.pipeline;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Runs work several times, and prints the median of the rounds after the warm-up. */
public final class Timer {
  /** What is timed, or done between rounds. */
  public interface Work {
    void run() throws Exception;
  }

  private final Map<String, Long> processes;
  private final int rounds;

  /** The mean CPU time of each of these processes in a timed round is shown too. */
  public Timer(Map<String, Long> processes) {
    this(processes, Integer.getInteger("rounds", 3));
  }

  private Timer(Map<String, Long> processes, int rounds) {
    this.processes = new TreeMap<>(processes);
    this.rounds = rounds;
  }

  /** For work that takes minutes, or cannot be repeated. */
  Timer once() {
    return new Timer(processes, 1);
  }

  /** Returns the median, in seconds. {@code checkAndClear} follows each round, untimed. */
  public double time(String label, int warmUps, Work work, Work checkAndClear) throws Exception {
    List<Double> seconds = new ArrayList<>();
    Map<String, Double> cpu = new TreeMap<>();
    for (int round = 0; round < warmUps + rounds; round++) {
      double share = round < warmUps ? 0 : 1.0 / rounds;
      processes.forEach((name, pid) -> cpu.merge(name, -share * cpuSeconds(pid), Double::sum));
      long start = System.nanoTime();
      work.run();
      seconds.add((System.nanoTime() - start) / 1e9);
      processes.forEach((name, pid) -> cpu.merge(name, share * cpuSeconds(pid), Double::sum));
      checkAndClear.run();
    }
    double median = seconds.stream().skip(warmUps).sorted().toList().get(rounds / 2);
    System.out.printf(
        Locale.ROOT,
        "%-52s %6.2f s   rounds: %s%s%n",
        label,
        median,
        seconds.stream().map(Timer::brief).collect(joining(" ")),
        cpu.entrySet().stream()
            .map(each -> "; CPU of " + each.getKey() + " " + brief(each.getValue()))
            .collect(joining()));
    return median;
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
