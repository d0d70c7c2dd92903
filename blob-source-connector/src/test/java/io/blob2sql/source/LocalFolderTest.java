package io.blob2sql.source;

import static io.blob2sql.source.Harness.envelope;
import static io.blob2sql.source.Harness.join;
import static io.blob2sql.source.Harness.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.source.transfer.SourceOffsets;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalFolderTest extends StoreContract {
  @TempDir Path outside;
  private Path folder;

  @BeforeEach
  void allowFolder() throws IOException {
    folder = Files.createDirectory(outside.resolve("inbox")).toRealPath();
    System.setProperty(AllowedPaths.PROPERTY, folder.toString());
  }

  @AfterEach
  void forbidFolder() {
    System.clearProperty(AllowedPaths.PROPERTY);
  }

  @Override
  Map<String, String> storeSettings() {
    return Map.of("local.directory", folder.toString());
  }

  @Override
  String storeId() {
    return folder.toString();
  }

  @Override
  void put(String path, byte[] bytes) throws IOException {
    // A URI names the file in UTF-8 whatever the locale is.
    String encoded =
        URLEncoder.encode(path, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
    Path file = Path.of(URI.create(outside.toUri() + "inbox/" + encoded));
    Files.createDirectories(file.getParent());
    Files.move(Files.write(outside.resolve("new"), bytes), file, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  void delete(String path) throws IOException {
    Files.delete(folder.resolve(path));
  }

  @Test
  void followsLinksOnlyWithinTheFolder() throws Exception {
    put("real.bin", randomBytes(7));
    Files.createSymbolicLink(folder.resolve("inside.xml"), folder.resolve("real.bin"));
    Files.createSymbolicLink(
        folder.resolve("outside.xml"), Files.writeString(outside.resolve("private.xml"), "x"));
    Files.createSymbolicLink(folder.resolve("parent"), outside);
    worker.start(settings("file.pattern", "**/*.xml"));

    List<SourceRecord> records = worker.take(2);

    assertThat(join(records.stream().filter(Harness::endsFile).toList())).isEqualTo(randomBytes(7));
    assertThat(records)
        .filteredOn(Harness::isNotice)
        .extracting(record -> envelope(record).file().path())
        .containsExactly("outside.xml");
    worker.assertQuiet();
  }

  @Test
  void sendsAFileThatIsDatedInTheFuture() throws Exception {
    put("ahead.xml");
    Files.setLastModifiedTime(
        folder.resolve("ahead.xml"), FileTime.from(Instant.parse("2099-01-01T00:00:00.5Z")));
    worker.start(settings("file.min.age.ms", "100"));

    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("ahead.xml");
  }

  @Test
  void sendsALateFileThatIsDatedInThePast() throws Exception {
    put("z.xml");
    worker.start(settings());
    worker.take(1);

    Path restored = Files.writeString(folder.resolveSibling(folder.getFileName() + "-old"), "old");
    Files.setLastModifiedTime(restored, FileTime.fromMillis(1_001));
    Files.move(restored, folder.resolve("a.xml"));

    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("a.xml");
  }

  @Test
  void waitsForAFolderThatIsNotThereYet() throws Exception {
    Files.delete(folder);
    worker.start(settings());
    worker.assertQuiet();

    put("late.xml");

    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("late.xml");
  }

  @Test
  void tasksShareTheFiles() throws Exception {
    for (int i = 0; i < 90; i++) {
      put("file-" + i + ".xml");
    }
    BlobSourceConnector connector = new BlobSourceConnector();
    connector.start(settings());
    List<Object> sent = new ArrayList<>();

    for (Map<String, String> task : connector.taskConfigs(3)) {
      worker.start(task);
      // An empty poll is not the end: the youngest files may still be settling.
      worker.take(15).forEach(record -> sent.add(record.key()));
      worker.takeUntilQuiet().forEach(record -> sent.add(record.key()));
      worker.offsets.clear();
    }

    assertThat(sent).hasSize(90).doesNotHaveDuplicates();
  }

  @Test
  void neverListsTheStateFolder() throws Exception {
    put(".blob2sql/data.mv.db");
    put("in/.blob2sql/data.mv.db");
    put("in/a.xml");

    assertThat(SourceFiles.list(settings()))
        .extracting(SourceFile::path)
        .containsExactly("in/a.xml");
  }

  @Test
  void aRefusedRecordIsReportedAndItsFileIsSentAfterARestart() throws Exception {
    put("big.bin", randomBytes(2_200_000));
    worker.start(settings("errors.tolerance", "all", "download.buffer.bytes", "1000000"));

    worker.task.commitRecord(worker.take(2).get(0), null);

    List<SourceRecord> after = worker.take(1);
    assertThat(after).singleElement().matches(Harness::isNotice);
    worker.task.commitRecord(after.get(0), null);
    worker.assertQuiet();
    worker.start(settings());
    assertThat(join(worker.takeThrough(Harness::endsFile))).isEqualTo(randomBytes(2_200_000));
  }

  @Test
  void sendsNoMoreWhileKafkaHasYetToAcknowledgeSeveralMegabytes() throws Exception {
    put("big.bin", randomBytes(12_000_000));
    worker.start(settings());

    List<SourceRecord> records = worker.take(8);
    records.addAll(worker.takeUntilQuiet());
    assertThat(records).hasSizeLessThan(16);

    worker.acknowledges = true;
    worker.acknowledge(records);
    records.addAll(worker.takeThrough(Harness::endsFile));
    assertThat(join(records)).isEqualTo(randomBytes(12_000_000));
  }

  @Test
  void aTransactionThatLastsAnIntervalNeedsNoAcknowledgement() throws Exception {
    put("big.bin", randomBytes(12_000_000));
    worker.start(settings("transaction.boundary", "interval"));

    assertThat(join(worker.takeThrough(Harness::endsFile))).hasSize(12_000_000);
  }

  @Test
  void exactlyOnceModeNeedNotReportTheRecordsThatItDrops() throws Exception {
    put("big.bin", randomBytes(12_000_000));
    worker.start(settings());

    List<SourceRecord> records = worker.take(1);
    worker.task.commit();
    records.addAll(worker.takeThrough(Harness::endsFile));

    assertThat(join(records)).hasSize(12_000_000);
  }

  @Test
  void aFilteredRecordIsNoFailure() throws Exception {
    put("a.xml");
    worker.start(settings("transforms", "filter"));

    worker.task.commitRecord(worker.take(1).get(0), null);

    worker.assertQuiet();
  }

  @Test
  void finishesARemovalAfterARestartButOnlyWhereTheOffsetProvesDelivery() throws Exception {
    put("earlier.xml");
    worker.start(settings());
    worker.take(1);
    put("tolerated.xml");
    worker.start(settings("post.process.action", "delete", "errors.tolerance", "all"));
    worker.take(1);
    put("proven.xml");
    worker.start(settings("post.process.action", "delete"));
    worker.take(1);

    worker.start(settings("post.process.action", "delete"));

    worker.take(1);
    worker.assertQuiet();
    assertThat(paths()).containsExactly("earlier.xml", "tolerated.xml");
  }

  @Test
  void keepsFilesThatKafkaLacks() throws Exception {
    put("filtered.xml");
    worker.start(settings("post.process.action", "delete", "transforms", "filter"));
    worker.task.commitRecord(worker.take(1).get(0), null);
    put("broken.gz", new byte[] {0x1f, (byte) 0x8b, 8});
    put("partly.zip", Archives.zipWithDamagedFirstEntry());

    worker.acknowledge(worker.take(3));

    worker.assertQuiet();
    assertThat(paths()).containsExactly("broken.gz", "filtered.xml", "partly.zip");
  }

  @Test
  void neverMovesAFileThroughALinkThatLeadsOutside() throws Exception {
    put("a.xml");
    Files.createSymbolicLink(folder.resolve("done"), outside);
    worker.start(settings("post.process.action", "move", "post.process.path", "done"));

    worker.acknowledge(worker.take(1));

    worker.assertQuiet();
    assertThat(paths()).containsExactly("a.xml");
  }

  @Test
  void validationNamesAMissingFolder() throws Exception {
    assertThat(mistakes(settings())).isEmpty();
    Files.delete(folder);
    assertThat(mistakes(settings())).containsOnlyKeys("local.directory");
  }

  @Test
  void refusesAnOffsetInANewerFormat() throws Exception {
    put("a.xml");
    worker.offsets.put(SourceOffsets.partition(storeId(), "a.xml"), Map.of("format", 2L));
    worker.start(settings());

    assertThatThrownBy(() -> worker.take(1))
        .hasMessageContainingAll("a.xml", "format 2", "Upgrade");
    assertThat(worker.offsets.values()).containsExactly(Map.of("format", 2L));
  }
}
