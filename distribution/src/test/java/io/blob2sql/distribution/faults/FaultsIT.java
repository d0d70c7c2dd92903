package io.blob2sql.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.kafka.KafkaVersion;
import io.blob2sql.testing.kafka.Worker;
import io.blob2sql.testing.workloads.Shared;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded faults on real processes. By default each kind happens once; {@code blob2sql.faults} takes
 * a number or a list of kinds, and {@code blob2sql.seed} repeats a run's choices.
 */
class FaultsIT {
  private static final int KINDS = Fault.values().length;
  private static final String WANTED = System.getProperty("blob2sql.faults", "" + KINDS);
  private static final long SEED = Long.getLong("blob2sql.seed", 115_580);
  private static final int FAULTS_PER_ROUND = 25;

  @TempDir Path folder;

  static Stream<Arguments> clusters() {
    List<Fault> faults =
        WANTED.matches("\\d+")
            ? Fault.deal(Integer.parseInt(WANTED), new Random(SEED))
            : Stream.of(WANTED.split(",", -1)).map(Fault::valueOf).toList();
    int all = faults.size();
    int count = all > 2 * KINDS ? 4 : Math.min(2, all);
    return IntStream.range(0, count)
        .mapToObj(i ->
            Arguments.of(
                i % 2 == 0 ? KafkaVersion.V4_4 : KafkaVersion.V3_9,
                i == 0 || i == 3,
                faults.subList(i * all / count, (i + 1) * all / count)));
  }

  @ParameterizedTest(name = "Kafka {0}, exactly-once source {1}")
  @MethodSource("clusters")
  void everyFileLoadsOnceAndTasksRecoverByThemselves(
      KafkaVersion version, boolean exactlyOnce, List<Fault> faults) throws Exception {
    Random random = new Random(Objects.hash(SEED, version.number(), exactlyOnce));
    Shared.path("workloads");
    report(
        "Seed %d, Kafka %s, exactly-once source %b".formatted(SEED, version.number(), exactlyOnce));
    try (Rig rig = new Rig(version, exactlyOnce)) {
      try {
        for (int from = 0; from < faults.size(); from += FAULTS_PER_ROUND) {
          play(rig, faults.subList(from, Math.min(faults.size(), from + FAULTS_PER_ROUND)), random);
        }
      } finally {
        rig.saveLogs(
            Path.of("target/faults", version.number() + (exactlyOnce ? "-exactly-once" : "")));
      }
      report("Source tasks restarted because Connect could not fence: " + rig.failedFencings);
      for (Worker worker : rig.workers) {
        assertThat(Stream.of("sig=", "OutOfMemoryError").filter(worker.log()::contains))
            .as("in a worker's log")
            .isEmpty();
      }
    }
  }

  private void play(Rig rig, List<Fault> faults, Random random) throws Exception {
    try (Round round =
        new Round(rig, faults.size() + 1, random, Files.createTempDirectory(folder, "round"))) {
      for (Fault fault : faults) {
        report(fault.toString());
        fault.inject(round);
        // Otherwise the next fault strikes a pipeline that is still recovering.
        if (random.nextInt(3) == 0) {
          round.settle();
        }
      }
      round.finish(faults.stream().filter(Fault::changesABlob).count());
      round.stopConnectors();
      report(
          "After %d faults, %d files are right in each of %d databases"
              .formatted(faults.size(), round.feed.sent().size(), round.sinks.size()));
    }
  }

  private static void report(String event) {
    System.out.println(LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS) + " " + event);
  }
}
