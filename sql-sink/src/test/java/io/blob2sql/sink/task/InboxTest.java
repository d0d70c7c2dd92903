package io.blob2sql.sink.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InboxTest {
  private static final TopicPartition PARTITION = new TopicPartition("files", 0);

  @AutoClose private final Inbox inbox = new Inbox();

  @Test
  void recordsThatArePutOffStayUncommittedAndLeadTheNextBatch() throws InterruptedException {
    inbox.add(List.of(record(0), record(1), record(2)));
    assertThat(inbox.take(0)).hasSize(3);
    assertThat(inbox.mayPutOff()).isTrue();
    inbox.done(List.of(record(1)));
    assertThat(committable(3)).isOne();

    inbox.add(List.of(record(3)));
    assertThat(inbox.take(0)).containsExactly(record(1), record(3));
    inbox.done(List.of(record(3)));
    assertThat(committable(4)).isEqualTo(3);

    assertThat(inbox.take(0)).containsExactly(record(3));
    assertThat(inbox.mayPutOff()).isFalse();
    inbox.done(List.of());
    assertThat(committable(4)).isEqualTo(4);
  }

  @Test
  void whatWasTakenFromALostPartitionIsDisownedButNotItsNextDelivery() throws InterruptedException {
    inbox.add(List.of(record(0)));
    List<SinkRecord> taken = inbox.take(0);

    inbox.drop(List.of(PARTITION));
    SinkRecord again = record(0);
    inbox.add(List.of(again));

    assertThat(inbox.isDisowned(taken.getFirst())).isTrue();
    assertThat(inbox.isDisowned(again)).isFalse();
    inbox.done(taken);
    assertThat(inbox.take(0)).singleElement().isSameAs(again);
  }

  private long committable(long consumed) {
    return inbox
        .committable(Map.of(PARTITION, new OffsetAndMetadata(consumed)))
        .get(PARTITION)
        .offset();
  }

  private static SinkRecord record(long offset) {
    return new SinkRecord(PARTITION.topic(), 0, null, null, null, "value", offset);
  }
}
