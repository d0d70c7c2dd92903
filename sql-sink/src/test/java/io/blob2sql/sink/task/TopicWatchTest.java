package io.blob2sql.sink.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.EnvelopeHeaders;
import io.blob2sql.core.envelope.SourceFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicWatchTest {
  private static final TopicPartition PARTITION = new TopicPartition("t", 0);
  private static final Envelope FILE =
      new Envelope.Notice(new SourceFile("s", "a.xml", "v", Instant.EPOCH, 1, Map.of()), "cause");
  private static final long OLD = 1_000;
  private static final long NEW = 20_000;

  private final List<Long> seeks = new ArrayList<>();
  private TopicWatch watch = open(false);
  private boolean files;

  private TopicWatch open(boolean tolerant) {
    return open(tolerant, true);
  }

  private TopicWatch open(boolean tolerant, boolean resetsToEarliest) {
    TopicWatch opened =
        new TopicWatch((partition, offset) -> seeks.add(offset), tolerant, resetsToEarliest);
    opened.open(List.of(PARTITION), 0, Instant.ofEpochMilli(2 * OLD));
    return opened;
  }

  /** Delivers records whose timestamps count from {@code made}. Returns the admitted offsets. */
  private List<Long> put(int second, long made, long... offsets) {
    List<SinkRecord> records =
        LongStream.of(offsets)
            .mapToObj(offset ->
                new SinkRecord(
                    "t",
                    0,
                    null,
                    null,
                    null,
                    "",
                    offset,
                    made + offset,
                    TimestampType.CREATE_TIME,
                    files ? EnvelopeHeaders.write(FILE) : null))
            .toList();
    return watch.admit(records, TimeUnit.SECONDS.toNanos(second)).stream()
        .map(SinkRecord::originalKafkaOffset)
        .toList();
  }

  private long committable(long consumed) {
    return watch.lower(Map.of(PARTITION, new OffsetAndMetadata(consumed))).get(PARTITION).offset();
  }

  @Test
  void aSteadyStreamAndConnectsOwnRewindsPassUntouched() {
    assertThat(put(0, OLD, 0, 1)).containsExactly(0L, 1L);
    assertThat(put(1, OLD, 2)).containsExactly(2L);
    assertThat(put(9, OLD, 1, 2, 3)).containsExactly(1L, 2L, 3L);
    assertThat(seeks).isEmpty();
  }

  @Test
  void otherProducersRecordsWaitForTheCheckAndAreNotCommittedMeanwhile() {
    put(0, OLD, 0, 1);
    assertThat(put(9, OLD, 2, 3)).isEmpty();
    assertThat(committable(4)).isOne();
    assertThat(put(9, OLD, 1, 2, 3)).containsExactly(2L, 3L);
    assertThat(committable(4)).isEqualTo(4);
    assertThat(seeks).containsExactly(1L);
  }

  @Test
  void filesPassAtOnceAndOnlyOnce() {
    files = true;
    put(0, OLD, 0, 1);
    assertThat(put(9, OLD, 2, 3)).containsExactly(2L, 3L);
    assertThat(put(9, OLD, 1, 2)).isEmpty();
    assertThat(put(9, OLD, 3, 4)).containsExactly(4L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLongerNewTopicIsReadFromItsStart(boolean ofFiles) {
    files = ofFiles;
    put(0, OLD, 0, 1);
    put(9, NEW, 2, 3);
    assertThat(put(9, NEW, 1, 2, 3)).isEmpty();
    assertThat(committable(4)).isZero();
    assertThat(put(20, NEW, 0, 1, 2, 3)).containsExactly(0L, 1L, 2L, 3L);
    assertThat(seeks).containsExactly(1L, 0L);
  }

  @Test
  void aMarkerInPlaceOfTheLastRecordDoesNotHideANewTopic() {
    files = true;
    watch = open(true);
    put(0, OLD, 0, 1);
    put(9, NEW, 3);
    put(9, NEW, 3);
    put(9, NEW, 0, 3);
    assertThat(put(9, NEW, 0, 3)).containsExactly(0L, 3L);
    assertThat(seeks).containsExactly(1L, 0L, 0L);
  }

  @Test
  void aTaskThatHasReadNothingYetGoesByTheTimeOfItsStart() {
    put(9, NEW, 5);
    put(9, NEW, 4, 5);
    assertThat(seeks).containsExactly(4L, 0L);

    watch = open(false);
    put(9, NEW, 5);
    assertThat(put(9, OLD, 4, 5)).containsExactly(5L);
  }

  @Test
  void aLastRecordThatHasExpiredLosesNothing() {
    put(0, OLD, 0, 1);
    for (int answers = 0; answers < 3; answers++) {
      assertThat(put(9, OLD, 2, 3)).isEmpty();
    }
    assertThat(put(9, OLD, 2, 3)).containsExactly(2L, 3L);
    assertThat(seeks).containsExactly(1L, 0L, 2L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readingReturnsWhenACheckSendsTheConsumerToTheEnd(boolean ofFiles) {
    files = ofFiles;
    put(0, OLD, 0, 1);
    put(9, OLD, 2, 3);
    assertThat(put(10, OLD, 150)).isEmpty();
    IntStream.range(0, 200).forEach(call -> put(10, OLD));
    assertThat(seeks).containsExactly(1L, 0L, ofFiles ? 4L : 2L);
  }

  @Test
  void afterAPauseTheCheckNeedsNoRecord() {
    put(0, OLD, 0, 1);
    put(5, OLD);
    assertThat(seeks).isEmpty();

    watch.paused();
    put(9, OLD);
    assertThat(put(9, OLD, 1)).isEmpty();
    put(20, OLD);
    assertThat(committable(2)).isEqualTo(2);

    watch.paused();
    put(30, NEW);
    assertThat(put(30, NEW, 1)).isEmpty();
    assertThat(put(30, NEW, 0, 1)).containsExactly(0L, 1L);
    assertThat(seeks).containsExactly(1L, 1L, 0L);
  }

  @Test
  void aPausedTaskThatHasReadNothingYetChecksTheRecordBeforeItsOffset() {
    watch = open(true);
    committable(5);
    watch.paused();
    put(9, NEW);
    put(9, NEW, 4);
    assertThat(seeks).containsExactly(4L, 0L);
  }

  @Test
  void aTopicThatIsMadeAgainJustAfterTheTaskOpenedAndPausedIsNoticed() {
    watch.paused();
    put(3, 3 * OLD, 5);
    put(3, 3 * OLD, 4, 5);
    assertThat(seeks).containsExactly(4L, 0L);
  }

  @Test
  void aTaskThatHasReadNothingYetGoesOnAfterACheckFindsTheSameTopic() {
    committable(5);
    watch.paused();
    put(9, OLD);
    assertThat(put(9, OLD, 4)).isEmpty();

    put(30, OLD, 5);
    assertThat(put(30, OLD, 4, 5)).containsExactly(5L);
    assertThat(seeks).containsExactly(4L, 4L);
  }

  @Test
  void aNewTopicsRecordsAreNotTakenForTheOldOnesRepeats() {
    files = true;
    put(0, OLD, 0, 1);
    put(9, OLD, 2, 3);
    put(9, OLD, 1);
    watch.paused();
    put(20, NEW);
    put(20, NEW, 3);
    assertThat(put(20, NEW, 0, 1, 2, 3)).containsExactly(0L, 1L, 2L, 3L);
  }

  @Test
  void aBadLastRecordDoesNotHaveAllDeadLettersSentAgain() {
    watch = open(true);
    committable(5);
    watch.paused();
    IntStream.range(0, 200).forEach(call -> put(9, OLD));
    put(30, OLD, 5);
    put(30, OLD, 5);
    assertThat(put(30, OLD, 5)).containsExactly(5L);
    assertThat(seeks).containsExactly(4L, 5L, 4L, 5L);
  }

  @Test
  void whereOffsetsResetToTheEndAPauseLeavesTheCheckToTheNextRecord() {
    files = true;
    watch = open(false, false);
    put(0, OLD, 0, 1);
    put(9, OLD, 2);
    IntStream.range(0, 200).forEach(call -> put(9, OLD));
    watch.paused();
    put(20, NEW);
    assertThat(seeks).containsExactly(1L, 0L, 3L);

    put(20, NEW, 3);
    put(20, NEW, 2, 3);
    assertThat(put(20, NEW, 0, 1, 2, 3)).containsExactly(0L, 1L, 2L, 3L);
  }

  @Test
  void aNewTopicThatEndsWithAMarkerAtTheLastOffsetIsNoticed() {
    put(0, OLD, 0, 1);
    watch.paused();
    IntStream.range(0, 60).forEach(call -> put(9, NEW));
    put(9, NEW, 0);
    assertThat(put(9, NEW, 0)).containsExactly(0L);
    assertThat(seeks).containsExactly(1L, 0L, 0L);
  }

  @Test
  void aCheckThatGetsNoAnswerLeavesTheNextRecordToStartAnother() {
    put(0, OLD, 0, 1);
    watch.paused();
    IntStream.range(0, 200).forEach(call -> put(9, OLD));
    assertThat(seeks).containsExactly(1L, 0L, 2L);

    put(30, NEW, 2);
    put(30, NEW, 1, 2);
    assertThat(put(30, NEW, 0, 1, 2)).containsExactly(0L, 1L, 2L);
  }

  @Test
  void aRecordThatWentToTheDeadLettersIsNotReadAgain() {
    watch = open(true);
    put(0, OLD, 0, 1);
    assertThat(put(9, OLD, 3)).containsExactly(3L);
    committable(5);
    watch.paused();
    put(20, OLD);
    assertThat(seeks).isEmpty();
  }
}
