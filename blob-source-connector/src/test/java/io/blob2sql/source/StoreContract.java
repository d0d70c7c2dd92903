package io.blob2sql.source;

import static io.blob2sql.source.Harness.envelope;
import static io.blob2sql.source.Harness.join;
import static io.blob2sql.source.Harness.randomBytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.source.transfer.SourceOffsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a task does on every kind of store. */
abstract class StoreContract {
  final Harness worker = new Harness();

  abstract Map<String, String> storeSettings();

  abstract String storeId();

  /** Creates or replaces a file in one step. */
  abstract void put(String path, byte[] bytes) throws Exception;

  abstract void delete(String path) throws Exception;

  void put(String path) throws Exception {
    put(path, path.getBytes(UTF_8));
  }

  Map<String, String> settings(String... pairs) {
    Map<String, String> settings = Harness.settings(pairs);
    settings.putAll(storeSettings());
    return settings;
  }

  @AfterEach
  void stopTask() {
    worker.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 500_000, 500_001, 1_000_000, 9_200_000})
  void sendsExactBytesInChunksOfHalfAMillion(int size) throws Exception {
    put("in/file.bin", randomBytes(size));
    worker.acknowledges = true;
    worker.start(settings());

    List<SourceRecord> records = worker.takeThrough(Harness::endsFile);

    assertThat(join(records)).isEqualTo(randomBytes(size));
    assertThat(records).hasSize(Math.max(1, (size + 499_999) / 500_000));
    SourceRecord last = records.getLast();
    assertThat(last.key()).isEqualTo("in/file.bin");
    assertThat(last.keySchema()).isEqualTo(Schema.STRING_SCHEMA);
    assertThat(last.valueSchema()).isEqualTo(Schema.BYTES_SCHEMA);
    assertThat(last.sourcePartition()).isEqualTo(Map.of("store", storeId(), "path", "in/file.bin"));
    assertThat(last.sourceOffset())
        .isEqualTo(Map.of("format", 1L, "version", envelope(last).file().version()));
  }

  @Test
  void keepsOddNames() throws Exception {
    List<String> names =
        List.of("a b.xml", "100%.xml", "a%20b.xml", "#1?.xml", "a+b&c.xml", "Zoë/relevé 山田.xml");
    for (String name : names) {
      put(name);
    }
    worker.start(settings());

    assertThat(worker.take(names.size()))
        .allSatisfy(r -> assertThat(new String((byte[]) r.value(), UTF_8)).isEqualTo(r.key()))
        .extracting(SourceRecord::key)
        .containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void matchesEverySpellingOfAFolderAndCaptures() throws Exception {
    for (String path :
        List.of("Main/In/007/a.XML", "main/in/b/b.xml", "main/in/c.xml", "mainly/in/d/d.xml")) {
      put(path);
    }
    worker.start(settings("file.pattern", "MAIN/in/{channel}/*.xml"));

    assertThat(worker.take(2))
        .extracting(record -> envelope(record).file().captures().get("channel"))
        .containsExactlyInAnyOrder("007", "b");
    worker.assertQuiet();
  }

  @Test
  void sendsOnlyWhatIsNewOrChangedEvenAfterARestart() throws Exception {
    put("m.xml");
    worker.start(settings());
    worker.take(1);

    put("a.xml");
    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("a.xml");
    put("m.xml", randomBytes(9));
    assertThat(join(worker.take(1))).isEqualTo(randomBytes(9));
    worker.assertQuiet();

    worker.start(settings());
    worker.assertQuiet();
    put("z.xml");
    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("z.xml");
  }

  @Test
  void resumesAChunkedFileWhereItStopped() throws Exception {
    put("big.bin", randomBytes(2_200_000));
    worker.start(settings("download.buffer.bytes", "1000000"));
    List<SourceRecord> records = new ArrayList<>(worker.take(2));
    assertThat(records.get(1).sourceOffset().get("position")).isEqualTo(1_000_000L);

    worker.start(settings());
    records.addAll(worker.takeThrough(Harness::endsFile));

    assertThat(join(records)).isEqualTo(randomBytes(2_200_000));
  }

  @Test
  void neverMixesVersionsOfAFileThatIsReplacedMidway() throws Exception {
    put("big.bin", randomBytes(2_200_000));
    worker.start(settings("download.buffer.bytes", "1000000"));
    SourceFile old = envelope(worker.take(1).get(0)).file();

    put("big.bin", new byte[2_200_000]);
    List<SourceRecord> records = worker.takeThrough(Harness::endsFile);

    SourceRecord notice = records.get(0);
    assertThat(((Envelope.Notice) envelope(notice)).gone()).isEqualTo("big.bin");
    assertThat(envelope(notice).file()).isEqualTo(old);
    assertThat(notice.key()).isEqualTo("big.bin");
    assertThat(notice.value()).isNull();
    assertThat(notice.valueSchema().isOptional()).isTrue();
    assertThat(join(records.subList(1, records.size()))).isEqualTo(new byte[2_200_000]);
  }

  @Test
  void givesNoticeOfAFileThatIsDeletedMidway() throws Exception {
    put("big.bin", randomBytes(2_200_000));
    worker.start(settings("download.buffer.bytes", "1000000"));
    worker.take(1);

    delete("big.bin");

    assertThat(worker.take(1)).singleElement().matches(Harness::isNotice);
    worker.assertQuiet();
  }

  @Test
  void skipsAVersionThatIsReplacedWhileItIsYoung() throws Exception {
    put("slow.xml", randomBytes(5));
    worker.start(settings("file.min.age.ms", "1500"));
    worker.assertQuiet();

    put("slow.xml", randomBytes(50));

    assertThat(join(worker.take(1))).isEqualTo(randomBytes(50));
  }

  @Test
  void aListedFileCanBeMarkedAsSent() throws Exception {
    put("a.xml");
    put("b.xml");
    List<SourceFile> files = SourceFiles.list(settings());
    SourceFile loaded = files.get(0);
    worker.offsets.put(
        SourceOffsets.partition(loaded.store(), loaded.path()),
        SourceOffsets.sentWhole(loaded.version()));

    worker.start(settings());

    assertThat(worker.take(1)).extracting(r -> envelope(r).file()).containsExactly(files.get(1));
    worker.assertQuiet();
  }

  @Test
  void unpacksAZipOfManyBlocks() throws Exception {
    put("in/a.zip", Archives.zip(Map.of("big.bin", randomBytes(5_200_000))));
    worker.acknowledges = true;
    worker.start(settings());

    assertThat(join(worker.takeThrough(Harness::endsFile))).isEqualTo(randomBytes(5_200_000));
  }

  @Test
  void deletesAFileOnlyOnceKafkaHasAllOfIt() throws Exception {
    put("big.bin", randomBytes(700_000));
    worker.start(settings("post.process.action", "delete"));
    List<SourceRecord> records = worker.take(2);

    worker.acknowledge(records.subList(1, 2));
    worker.assertQuiet();
    assertThat(paths()).containsExactly("big.bin");
    worker.acknowledge(records.subList(0, 1));

    await().until(() -> paths().isEmpty());
    assertThat(worker.take(1)).singleElement().matches(record -> record.value() == null);
    assertThat(worker.offsets).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "move"})
  void neverRemovesANewerVersion(String action) throws Exception {
    put("a.xml");
    worker.start(
        settings(
            "post.process.action",
            action,
            "post.process.path",
            "done",
            "poll.interval.ms",
            "99000"));
    List<SourceRecord> records = worker.take(1);

    put("a.xml", randomBytes(9));
    worker.acknowledge(records);

    worker.assertQuiet();
    assertThat(paths()).contains("a.xml");
  }

  @Test
  void movesWithoutOverwritingAndNeverSendsAMovedFile() throws Exception {
    put("Zoë/a #1.xml", randomBytes(5));
    worker.start(
        settings(
            "post.process.action",
            "move",
            "post.process.path",
            "done",
            "offsets.cleanup.delay.ms",
            "-1"));
    worker.acknowledge(worker.take(1));
    await().until(() -> paths().equals(List.of("done/Zoë/a #1.xml")));

    put("Zoë/a #1.xml", randomBytes(6));
    List<SourceRecord> second = worker.take(1);
    worker.acknowledge(second);

    await().until(() -> !paths().contains("Zoë/a #1.xml"));
    worker.assertQuiet();
    assertThat(SourceFiles.list(settings()))
        .extracting(file -> file.path() + " " + file.size())
        .containsExactlyInAnyOrder(
            "done/Zoë/a #1.xml 5",
            "done/Zoë/a #1~" + envelope(second.get(0)).file().version() + ".xml 6");
  }

  List<String> paths() {
    return SourceFiles.list(settings()).stream().map(SourceFile::path).toList();
  }

  /** The settings on which validation pins a mistake. */
  static Map<String, List<String>> mistakes(Map<String, String> settings) {
    return new BlobSourceConnector()
        .validate(settings).configValues().stream()
            .filter(value -> !value.errorMessages().isEmpty())
            .collect(Collectors.toMap(ConfigValue::name, ConfigValue::errorMessages));
  }
}
