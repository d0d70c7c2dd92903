package io.blob2sql.source.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.core.envelope.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Offsets as Connect holds them. A released fixture never changes. */
class StoredOffsetsTest {
  private static final String STORE = "account/inbox";

  private final Map<Map<String, ?>, Map<String, ?>> offsets = new HashMap<>();

  @BeforeEach
  void readFixture() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/formats/offsets-1.json")) {
      new ObjectMapper()
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .readValue(in, new TypeReference<List<Map<String, Map<String, Object>>>>() {})
          .forEach(pair -> offsets.put(pair.get("partition"), pair.get("offset")));
    }
  }

  private static SourceFile file(String path, String version) {
    return new SourceFile(STORE, path, version, Instant.EPOCH, 900_000, Map.of());
  }

  private Map<String, ?> offset(String path) {
    return offsets.get(SourceOffsets.partition(STORE, path));
  }

  private Progress progress(String path) {
    return SourceOffsets.progress(file(path, "v1"), offset(path));
  }

  @Test
  void everyOffsetOfAPathInFormat1KeepsItsMeaning() {
    assertThat(offsets).hasSize(6);

    assertThat(progress("sent.xml")).isNull();
    assertThat(offset("sent.xml")).isEqualTo(SourceOffsets.sentWhole("v1"));
    assertThat(progress("removable.xml")).isNull();
    assertThat(offsets.values())
        .filteredOn(SourceOffsets::isRemovable)
        .singleElement()
        .isEqualTo(offset("removable.xml"));
    Map.of(
            "half.xml",
            Progress.ofBytes(500_000),
            "noticed.xml",
            Progress.NOTICED,
            "half.zip",
            new Progress("5f2a", 2, 7, true))
        .forEach((path, expected) -> {
          assertThat(progress(path)).isEqualTo(expected);
          assertThat(SourceOffsets.unfinished("v1", expected)).isEqualTo(offset(path));
        });
  }

  @Test
  void aBucketInFormat1HasItsFiles() {
    int bucket = Bucket.of("Aa.xml");
    KnownFiles known = new KnownFiles();

    known.loadBucket(
        bucket,
        SourceOffsets.fingerprints("", offsets.get(SourceOffsets.bucketPartition(STORE, bucket))));

    assertThat(List.of(file("Aa.xml", "v1"), file("BB.xml", "v1"), file("BB.xml", "v2")))
        .map(known::isInBucket)
        .containsExactly(true, true, false);
  }
}
