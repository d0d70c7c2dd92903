package io.blob2sql.source;

import static io.blob2sql.source.Harness.join;
import static io.blob2sql.source.Harness.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.files.FilePattern;
import io.blob2sql.core.metrics.Gauges;
import io.blob2sql.source.store.Store;
import io.blob2sql.source.store.StoreException;
import io.blob2sql.source.store.StoreException.Kind;
import io.blob2sql.source.store.StoredFile;
import io.blob2sql.source.transfer.FileSender;
import io.blob2sql.source.transfer.TransferSettings;
import io.blob2sql.source.unpack.Compression;
import io.blob2sql.source.unpack.Unpacker;
import io.blob2sql.testing.Jmx;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sender on a store that fails on demand. */
class FaultsTest {
  private static final int BUDGET = 4_000_000;

  private final Harness worker = new Harness();
  private final Map<String, byte[]> files = new ConcurrentSkipListMap<>();
  private final AtomicInteger listingsToFail = new AtomicInteger();
  private final AtomicLong bytesRead = new AtomicLong();
  private volatile BiConsumer<String, Long> beforeRead = (path, offset) -> {};

  private volatile Runnable beforeListing = () -> {};
  private Gauges gauges = Gauges.of(() -> null, "faults", "0");
  private Compression compression = Compression.NONE;
  private TransferSettings.Patience patience = new TransferSettings.Patience(-1, -1);
  private FileSender sender;

  @AfterEach
  void stop() {
    worker.close();
    gauges.close();
  }

  @Test
  void outlastsFailedListingsAndLookUps() throws Exception {
    files.put("a", randomBytes(3));
    listingsToFail.set(1);
    worker.lookUpsToFail.set(1);
    start();

    assertThat(join(worker.take(1))).isEqualTo(randomBytes(3));
    worker.assertQuiet();
  }

  @Test
  void goesOnFromTheChunkThatFailed() throws Exception {
    files.put("big", randomBytes(3_100_000));
    AtomicInteger failures = new AtomicInteger(2);
    beforeRead =
        (path, offset) ->
            failIf(offset == 1_000_000 && failures.getAndDecrement() > 0, Kind.OUTAGE);
    start();

    assertThat(join(worker.takeThrough(Harness::endsFile))).isEqualTo(randomBytes(3_100_000));
    assertThat(failures).hasNegativeValue();
  }

  @Test
  void aFailingFileAndAStalledOneBlockNoOthers() throws Exception {
    files.putAll(
        Map.of("a-failing", randomBytes(1), "b-stalled", randomBytes(9_000_000), "c", new byte[1]));
    CountDownLatch never = new CountDownLatch(1);
    beforeRead =
        (path, offset) -> {
          failIf(path.equals("a-failing"), Kind.OUTAGE);
          if (path.equals("b-stalled")) {
            waitFor(never);
          }
        };
    start();

    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("c");
    worker.assertQuiet();

    worker.close();
    await()
        .until(() ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().endsWith("-faults-0")));
  }

  @Test
  void anUnreadableFileGetsOneNoticeAndIsSentOnceItCanBeRead() throws Exception {
    files.put("cold", randomBytes(4));
    AtomicBoolean archived = new AtomicBoolean(true);
    beforeRead = (path, offset) -> failIf(archived.get(), Kind.UNREADABLE);
    start();
    assertThat(worker.take(1)).singleElement().matches(Harness::isNotice);
    worker.assertQuiet();
    start();
    worker.assertQuiet();

    archived.set(false);

    assertThat(join(worker.take(1))).isEqualTo(randomBytes(4));
  }

  @Test
  void losesNoFileWhenMoreFailThanItCanHold() throws Exception {
    for (int i = 0; i < 12_000; i++) {
      files.put("file-" + i, new byte[1]);
    }
    Map<String, Long> tried = new ConcurrentSkipListMap<>();
    beforeRead = (path, offset) -> failIf(tried.put(path, offset) == null, Kind.OUTAGE);
    start();

    List<SourceRecord> records = worker.take(12_000);

    assertThat(records).extracting(SourceRecord::key).hasSize(12_000).doesNotHaveDuplicates();
    assertThat(worker.lookUps).hasValueLessThan(50);
    worker.assertQuiet();
  }

  @Test
  void readsConcurrentlyAndWithinItsBudget() throws Exception {
    for (int i = 0; i < 5; i++) {
      files.put("big-" + i, randomBytes(6_000_000));
    }
    CountDownLatch together = new CountDownLatch(8);
    beforeRead =
        (path, offset) -> {
          together.countDown();
          waitFor(together);
        };
    start();

    for (long sent = 0; sent < 30_000_000; ) {
      List<SourceRecord> records = worker.poll();
      // A poll reads on while it holds up to two chunks, which have left the budget.
      assertThat(bytesRead.get() - sent).isLessThanOrEqualTo(BUDGET + 2 * 500_000L);
      sent += records.size() * 500_000L;
    }
    assertThat(bytesRead).hasValue(30_000_000);
  }

  @Test
  void anArchiveGoesOnAfterAnOutageThatOutlastsItsReads() throws Exception {
    files.put("a.gz", Archives.gzip(randomBytes(3_100_000)));
    AtomicInteger failures = new AtomicInteger(5);
    beforeRead =
        (path, offset) -> failIf(offset > 2_000_000 && failures.getAndDecrement() > 0, Kind.OUTAGE);
    compression = Compression.AUTO;
    start();

    assertThat(join(worker.takeThrough(Harness::endsFile))).isEqualTo(randomBytes(3_100_000));
    assertThat(failures).hasNegativeValue();
  }

  @Test
  void aFileWaitsUntilKafkaHasItsLastRecord() throws Exception {
    files.putAll(Map.of("big", randomBytes(600_000), "cold", new byte[1]));
    beforeRead = (path, offset) -> failIf(path.equals("cold"), Kind.UNREADABLE);
    listingsToFail.set(1);
    start();

    List<SourceRecord> records = worker.take(3);
    await().until(() -> metric("files-waiting") >= 2 && metric("oldest-waiting-ms") > 100);
    assertThat(metric("files-sent-total")).isZero();
    records.forEach(record -> sender.settled(record, true));
    worker.assertQuiet();
    // The unreadable file waits for a moment after each listing.
    worker.takeUntil(none -> metric("files-waiting") + metric("oldest-waiting-ms") == 0);

    assertThat(
            Stream.of(
                    "files-found-total",
                    "files-sent-total",
                    "files-unreadable-total",
                    "bytes-sent-total",
                    "retries-total")
                .map(FaultsTest::metric))
        .containsExactly(2.0, 1.0, 1.0, 600_000.0, 1.0);
    assertThat(metric("since-listing-ms")).isLessThan(metric("since-send-ms"));
  }

  @Test
  void anOutageLongerThanTheStallTimeoutIsWaitedOut() throws Exception {
    files.put("a", randomBytes(3));
    listingsToFail.set(3);
    patience = new TransferSettings.Patience(500, -1);
    start();

    worker.takeUntil(records -> metric("stall-ms") > 1_000);

    assertThat(worker.take(1)).hasSize(1);
    worker.takeUntil(records -> metric("stall-ms") < 500);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          listing | refused | Listing faulty has been refused for 200 ms (stall.timeout.ms). No entry.
          listing | hung    | Listing faulty has had no answer for 200 ms
          listing | down    | Cannot list faulty, after 2 retries. Failed on demand.
          read    | refused | Reading a has been refused for 200 ms (stall.timeout.ms). No entry.
          read    | hung    | Reading a has had no answer for 200 ms
          read    | down    | Cannot read a, after 2 retries. Failed on demand.
          """)
  void aTaskThatCannotGetOnFails(String call, String trouble, String message) {
    files.put("a", randomBytes(3));
    CountDownLatch over = new CountDownLatch(1);
    Runnable fault =
        () -> {
          refuseIf(trouble.equals("refused"));
          failIf(trouble.equals("down"), Kind.OUTAGE);
          waitFor(over);
        };
    if (call.equals("read")) {
      beforeRead = (path, offset) -> fault.run();
    } else {
      beforeListing = fault;
    }
    patience = new TransferSettings.Patience(200, 2);
    start();

    assertThatThrownBy(() -> worker.take(1)).hasMessageStartingWith(message);
    worker.close();
    over.countDown();
  }

  @ParameterizedTest
  @CsvSource({"NONE", "GZIP"})
  void aHungReadFailsATaskThatIsBusyWithOtherFiles(Compression packing) throws Exception {
    compression = packing;
    files.put("hung", Archives.gzip(randomBytes(1_500_000)));
    byte[] small = Archives.gzip(randomBytes(3));
    beforeListing = () -> files.put("new-" + files.size(), small);
    CountDownLatch never = new CountDownLatch(1);
    beforeRead =
        (path, offset) -> {
          if (offset > 0) {
            waitFor(never);
          }
        };
    patience = new TransferSettings.Patience(1_000, -1);
    start();

    assertThatThrownBy(() -> worker.takeUntil(records -> false))
        .hasMessageStartingWith("Reading hung has had no answer for 1000 ms");
    assertThat(metric("stall-ms")).isGreaterThanOrEqualTo(1_000);
  }

  @Test
  void aRefusalThatEndsWhileTheTaskIsPausedDoesNotFailIt() throws Exception {
    files.put("a", randomBytes(3));
    AtomicInteger refusals = new AtomicInteger(2);
    beforeListing = () -> refuseIf(refusals.getAndDecrement() > 0);
    patience = new TransferSettings.Patience(200, -1);
    start();

    await().until(() -> refusals.get() < -1);

    assertThat(worker.take(1)).hasSize(1);
  }

  @Test
  void oneRefusedFileGetsANoticeAndTheTaskGoesOn() throws Exception {
    files.putAll(Map.of("a", randomBytes(3), "private", randomBytes(4)));
    AtomicBoolean refused = new AtomicBoolean(true);
    beforeRead = (path, offset) -> refuseIf(path.equals("private") && refused.get());
    patience = new TransferSettings.Patience(200, -1);
    start();

    assertThat(worker.take(2)).extracting(Harness::isNotice).containsExactly(false, true);
    worker.assertQuiet();
    refused.set(false);

    assertThat(join(worker.take(1))).isEqualTo(randomBytes(4));
  }

  private static double metric(String name) {
    return Jmx.metric("connector=faults,task=0", name);
  }

  private static void refuseIf(boolean condition) {
    if (condition) {
      throw StoreException.refusal("No entry.");
    }
  }

  private void start() {
    worker.close();
    TransferSettings settings =
        new TransferSettings(
            "faults",
            new FilePattern("**"),
            0,
            20,
            16,
            BUDGET,
            new TransferSettings.Layout(new Unpacker(compression, true), null, "layout"),
            null,
            true,
            60_000,
            patience,
            new TransferSettings.Share("faults", 0, 1));
    gauges.close();
    gauges = Gauges.of(() -> null, "faults", "0");
    sender = new FileSender(new FaultyStore(), settings, worker, gauges);
    worker.run(sender::poll, sender::close);
  }

  private static void failIf(boolean condition, Kind kind) {
    if (condition) {
      throw new StoreException(kind, "Failed on demand.");
    }
  }

  private static void waitFor(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private final class FaultyStore implements Store {
    @Override
    public String id() {
      return "faulty";
    }

    @Override
    public void probe(FilePattern pattern) {}

    @Override
    public void list(FilePattern pattern, Consumer<StoredFile> found) {
      beforeListing.run();
      failIf(listingsToFail.getAndDecrement() > 0, Kind.OUTAGE);
      files.keySet().forEach(path -> found.accept(new FaultyFile(path)));
    }
  }

  private final class FaultyFile implements StoredFile {
    private final String path;

    FaultyFile(String path) {
      this.path = path;
    }

    @Override
    public SourceFile file() {
      return new SourceFile("faulty", path, "v1", Instant.EPOCH, files.get(path).length, Map.of());
    }

    @Override
    public long settlingMillis(long minAgeMillis, long ageMillis) {
      return minAgeMillis;
    }

    @Override
    public void delete() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void moveUnder(String folder) {
      throw new UnsupportedOperationException();
    }

    @Override
    public byte[] read(long offset, int length) {
      beforeRead.accept(path, offset);
      bytesRead.addAndGet(length);
      return Arrays.copyOfRange(files.get(path), (int) offset, (int) offset + length);
    }
  }
}
