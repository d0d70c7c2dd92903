package io.blob2sql.source;

import static io.blob2sql.source.Harness.envelope;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.blob2sql.core.envelope.Envelope;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class SplitPathTest extends InFolder {
  @Test
  void splitsACompressedFileByTheReadingOptions() throws Exception {
    byte[] json = "{\"a\":[1,2],\"k\":\"é\"}".getBytes(UTF_16LE);
    put("f.gz", Archives.gzip(json));
    start("split.path", "/a", "file.encoding", "UTF-16LE");

    List<SourceRecord> records = worker.take(2);

    assertThat(records)
        .extracting(record -> new String((byte[]) record.value(), UTF_8))
        .containsExactly("{\"a\":[1],\"k\":\"é\"}\n", "{\"a\":[2],\"k\":\"é\"}\n");
    Envelope.Split last = (Envelope.Split) envelope(records.get(1));
    assertThat(List.of(last.number(), last.count(), last.file().size()))
        .containsExactly(2L, 2L, (long) json.length);
  }

  @Test
  void aMalformedFileIsOnlyANotice() throws Exception {
    put("f.xml", "<r><a/>\n<a></r>".getBytes(UTF_8));
    start("split.path", "/r/a");

    assertThat(envelope(worker.take(1).get(0)))
        .isInstanceOfSatisfying(
            Envelope.Notice.class, notice -> assertThat(notice.cause()).contains("line 2"));
  }

  @Test
  void stopsInMidFileAndStartsAgainIfThePathHasChanged() throws Exception {
    put("f.xml", ("<r>" + "<a><b/></a>".repeat(50_000) + "</r>").getBytes(UTF_8));
    start("split.path", "/r/a", "topic", "halfway");
    worker.take(1);

    start("split.path", "/r/a/b");

    assertThat(((Envelope.Split) envelope(worker.take(1).get(0))).number()).isEqualTo(1);
    await()
        .until(() ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().endsWith("-halfway-0")));
  }
}
