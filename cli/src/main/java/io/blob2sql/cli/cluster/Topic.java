package io.blob2sql.cli.cluster;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/** The topic between the source and the sink. */
final class Topic implements AutoCloseable {
  private final Admin admin;

  Topic(String broker, String name, int partitions)
      throws InterruptedException, ExecutionException {
    admin = Admin.create(Map.of("bootstrap.servers", broker));
    admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
  }

  /** Does not wait for the result: what one call misses, the next one deletes. */
  void deleteCommitted(String group) {
    var _ =
        admin
            .listConsumerGroupOffsets(group)
            .partitionsToOffsetAndMetadata()
            .thenApply(committed -> {
              Map<TopicPartition, RecordsToDelete> done = new HashMap<>();
              committed.forEach((partition, at) ->
                  done.put(partition, RecordsToDelete.beforeOffset(at.offset())));
              return admin.deleteRecords(done);
            });
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
