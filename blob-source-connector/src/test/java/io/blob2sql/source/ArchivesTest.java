package io.blob2sql.source;

import static io.blob2sql.source.Archives.bzip2;
import static io.blob2sql.source.Archives.concat;
import static io.blob2sql.source.Archives.deflate;
import static io.blob2sql.source.Archives.gzip;
import static io.blob2sql.source.Archives.tar;
import static io.blob2sql.source.Archives.zip;
import static io.blob2sql.source.Harness.envelope;
import static io.blob2sql.source.Harness.join;
import static io.blob2sql.source.Harness.randomBytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest extends InFolder {
  private static final byte[] CONTENT = "<a>0123456789</a>\n".repeat(60_000).getBytes(UTF_8);
  private static final List<Map.Entry<String, byte[]>> ONE = List.of(entry("d/a.xml", CONTENT));

  static Stream<Arguments> forms() throws IOException {
    byte[] front = Arrays.copyOf(CONTENT, 7);
    byte[] back = Arrays.copyOfRange(CONTENT, 7, CONTENT.length);
    return Stream.of(
        arguments("f", "gzip", "f", gzip(CONTENT)),
        arguments("f", "GZip", "f", concat(concat(gzip(front), gzip(back)), new byte[99])),
        arguments("f", "bzip2", "f", concat(bzip2(front), bzip2(back))),
        arguments("f", "deflate", "f", deflate(CONTENT, false)),
        arguments("f.deflate", "Deflate", "f.deflate", deflate(CONTENT, true)),
        arguments("f", "ZipDeflate", "f/d/a.xml", zip(ONE, Zip64Mode.Never)),
        arguments("f", "zip", "f/d/a.xml", zip(ONE, Zip64Mode.Always)),
        arguments("f", "tar", "f/d/a.xml", tar(ONE)),
        arguments("f", "TarGZip", "f/d/a.xml", gzip(tar(ONE))),
        arguments("f", "bzip2", "f/d/a.xml", bzip2(tar(ONE))),
        arguments("f.gz", "none", "f.gz", CONTENT));
  }

  @ParameterizedTest(name = "{index} {1}")
  @MethodSource("forms")
  void everyFormGivesItsContent(String path, String type, String key, byte[] packed)
      throws Exception {
    put(path, packed);
    for (String setting : List.of("auto", type)) {
      worker.offsets.clear();
      start("file.compression.type", setting);

      List<SourceRecord> records = worker.takeThrough(Harness::endsFile);

      assertThat(join(records)).isEqualTo(CONTENT);
      assertThat(records).extracting(SourceRecord::key).containsOnly(key);
      assertThat(records.get(2).sourceOffset()).containsOnlyKeys("format", "version");
    }
  }

  static Stream<Arguments> faults() throws IOException {
    byte[] gzip = gzip(CONTENT);
    byte[] zip = zip(ONE, Zip64Mode.Never);
    byte[] tar = tar(List.of(entry("a", new byte[512]), entry("b", new byte[512])));
    byte[] tarGzip = gzip(tar(List.of(entry("a", randomBytes(999)), entry("b", CONTENT))));
    byte[] endlessName = new byte[3_000_000];
    Arrays.fill(endlessName, (byte) 'x');
    System.arraycopy(new byte[] {0x1f, (byte) 0x8b, 8, 8}, 0, endlessName, 0, 4);
    byte[] bomb = bzip2(new byte[2_000_000]);
    for (int i = 0; i < 6; i++) {
      bomb = concat(bomb, bomb);
    }
    return Stream.of(
        arguments("cannot be unpacked", Arrays.copyOf(gzip, gzip.length - 3)),
        arguments("cannot be unpacked", flip(gzip, gzip.length - 6)),
        arguments("cannot be unpacked", concat(gzip, CONTENT)),
        arguments("does not end", concat(deflate(CONTENT, false), CONTENT)),
        arguments("cannot be unpacked", Arrays.copyOf(zip, zip.length - 30)),
        arguments("cut short", Arrays.copyOf(tar, 1_024)),
        arguments("content follows", concat(tar, tar)),
        arguments("checksum", flip(tar, 1_030)),
        arguments("cannot be unpacked", flip(tarGzip, tarGzip.length - 6)),
        arguments("no documents", zip(Map.of("empty/", new byte[0]))),
        arguments("500 times", bomb),
        arguments("in one header", endlessName),
        arguments("in a name", tar(List.of(entry("x".repeat(2_000), CONTENT)))),
        arguments("100,000 entries", tar(Collections.nCopies(100_001, entry("a", new byte[0])))));
  }

  @ParameterizedTest(name = "{index} {0}")
  @MethodSource("faults")
  void aBrokenOrOversizedFileIsANoticeAndNeverWhole(String cause, byte[] packed) throws Exception {
    put("f", packed);
    worker.acknowledges = true;
    start();

    List<SourceRecord> records = new ArrayList<>();
    while (records.stream().noneMatch(Harness::isNotice)) {
      records = worker.take(1);
      assertThat(records).noneMatch(Harness::endsFile);
    }

    Envelope.Notice notice = (Envelope.Notice) envelope(records.getLast());
    assertThat(notice.cause()).contains(cause);
    assertThat(notice.file().entry()).isNull();
  }

  @Test
  void aBrokenFileIsTriedAgainOnlyAfterARestart() throws Exception {
    put("f", CONTENT);
    start("file.compression.type", "gzip");
    assertThat(envelope(worker.take(1).get(0)).toString()).contains("file.compression.type");
    worker.assertQuiet();

    start();

    assertThat(join(worker.takeThrough(Harness::endsFile))).isEqualTo(CONTENT);
  }

  @Test
  void aBadEntryIsANoticeAndItsNeighboursAreSent() throws Exception {
    byte[] damaged = Archives.zipWithDamagedFirstEntry();
    byte[] encrypted = flip(damaged, new String(damaged, ISO_8859_1).indexOf("PK\1\2") + 8);
    for (Map.Entry<String, byte[]> zip :
        List.of(entry("checksum", damaged), entry("encrypted", encrypted))) {
      put("f.zip", zip.getValue());
      start();

      List<SourceRecord> records = worker.take(2);

      Envelope.Notice notice = (Envelope.Notice) envelope(records.get(0));
      assertThat(notice.cause()).contains(zip.getKey());
      assertThat(notice.file().entry())
          .isEqualTo(new SourceFile.Entry(1, 2, "a.xml", "f.zip/a.xml"));
      assertThat(join(records.subList(1, 2))).asString().isEqualTo("<b/>");
      worker.close();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void namesStayInsideAndDistinctAndLitterIsSkipped(boolean asZip) throws Exception {
    List<Map.Entry<String, byte[]>> entries =
        Stream.of(
                "a.xml",
                "./a.xml",
                "a~2.xml",
                "../../b.xml",
                "/etc/c",
                "C:\\d\\é\n.xml",
                "..",
                "d/",
                "__MACOSX/x",
                "d/._a.xml",
                ".DS_Store",
                "d/Thumbs.db",
                "desktop.ini")
            .map(name -> entry(name, new byte[0]))
            .toList();
    put("in/f", asZip ? zip(entries, Zip64Mode.Never) : tar(entries));
    start("preserve.archive.name", "false");

    assertThat(worker.take(7))
        .allSatisfy(record -> assertThat(envelope(record).file().entry().count()).isEqualTo(7))
        .extracting(SourceRecord::key)
        .containsExactly(
            "in/a.xml",
            "in/a~2.xml",
            "in/a~2~2.xml",
            "in/b.xml",
            "in/etc/c",
            "in/d/é_.xml",
            "in/unnamed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zip", "tar.gz", "split"})
  void resumesAfterAnyRecord(String form) throws Exception {
    List<Map.Entry<String, byte[]>> entries =
        form.equals("split")
            ? List.of(entry("a", "[1,2,3]".getBytes(UTF_8)), entry("b", "[4,5]".getBytes(UTF_8)))
            : List.of(
                entry("a", new byte[1_000_000]), entry("b", new byte[0]), entry("c", CONTENT));
    put(
        "f",
        switch (form) {
          case "gzip" -> gzip(CONTENT);
          case "zip" -> zip(entries, Zip64Mode.Never);
          default -> gzip(tar(entries));
        });
    String[] settings = {"split.path", form.equals("split") ? "/" : ""};
    start(settings);
    List<SourceRecord> all = worker.takeThrough(r -> !r.sourceOffset().containsKey("position"));

    for (int sent = 1; sent < all.size(); sent++) {
      worker.offsets.put(all.get(0).sourcePartition(), all.get(sent - 1).sourceOffset());
      start(settings);

      assertThat(worker.take(all.size() - sent))
          .extracting(Harness::envelope)
          .isEqualTo(all.stream().skip(sent).map(Harness::envelope).toList());
    }
  }

  private static byte[] flip(byte[] bytes, int index) {
    byte[] changed = bytes.clone();
    changed[index] ^= 1;
    return changed;
  }
}
