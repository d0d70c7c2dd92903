package io.blob2sql.sink.ledger;

import static java.util.Objects.requireNonNullElse;

import io.blob2sql.sink.sql.Database;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far each partition of other producers' records is loaded, in {@code blob2sql_offsets}.
 *
 * <p>Connect does not tell a sink that a topic was deleted and made again. But a record that comes
 * a second time keeps its timestamp, so one whose offset is known and whose timestamp cannot be
 * belongs to a new topic.
 */
public final class Offsets {
  private static final Logger LOG = LoggerFactory.getLogger(Offsets.class);

  private final Database database;
  private final String pipeline;
  private final Map<TopicPartition, Position> positions = new LinkedHashMap<>();

  /** Serves one transaction. */
  public Offsets(Database database, String pipeline) {
    this.database = database;
    this.pipeline = pipeline;
  }

  private static final class Position {
    long stored = -1;
    long firstOffset;
    long firstTimestamp;
    long lastOffset = -1;
    long lastTimestamp;
    long latestTimestamp;
    boolean moved;

    boolean contradicts(long offset, long timestamp) {
      return timestamp > latestTimestamp
          || (offset == firstOffset && timestamp != firstTimestamp)
          || (offset == lastOffset && timestamp != lastTimestamp);
    }
  }

  public static TopicPartition partitionOf(SinkRecord record) {
    return new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
  }

  /** Counts the record as loaded. Returns false if it was already. */
  public boolean advance(SinkRecord record) throws SQLException {
    TopicPartition partition = partitionOf(record);
    Position position = positions.get(partition);
    if (position == null) {
      position = read(partition);
      positions.put(partition, position);
    }
    long offset = record.originalKafkaOffset();
    long timestamp = requireNonNullElse(record.timestamp(), -1L);
    if (offset <= position.lastOffset) {
      if (!position.contradicts(offset, timestamp)) {
        return false;
      }
      LOG.warn(
          "{} is not the topic that was loaded before, so it is loaded from offset {}.",
          partition,
          offset);
      position.lastOffset = -1;
    }
    if (position.lastOffset < 0) {
      position.firstOffset = offset;
      position.firstTimestamp = timestamp;
      position.latestTimestamp = timestamp;
    }
    position.lastOffset = offset;
    position.lastTimestamp = timestamp;
    position.latestTimestamp = Math.max(position.latestTimestamp, timestamp);
    position.moved = true;
    return true;
  }

  /** Fails with a conflict if another task has moved one of the partitions meanwhile. */
  public void save() throws SQLException {
    for (Map.Entry<TopicPartition, Position> each : positions.entrySet()) {
      if (each.getValue().moved) {
        OwnTables.write(database, _ -> save(each.getKey(), each.getValue()));
      }
    }
  }

  private void save(TopicPartition partition, Position at) throws SQLException {
    if (at.stored < 0) {
      database.update(
          "INSERT INTO blob2sql_offsets (id, pipeline, topic, kafka_partition, first_offset, first_timestamp,"
              + " last_offset, last_timestamp, latest_timestamp) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
          id(partition),
          pipeline,
          partition.topic(),
          partition.partition(),
          at.firstOffset,
          at.firstTimestamp,
          at.lastOffset,
          at.lastTimestamp,
          at.latestTimestamp);
    } else {
      OwnTables.expectUnchanged(
          database.update(
              "UPDATE blob2sql_offsets SET first_offset = ?, first_timestamp = ?, last_offset = ?, last_timestamp = ?,"
                  + " latest_timestamp = ? WHERE id = ? AND last_offset = ?",
              at.firstOffset,
              at.firstTimestamp,
              at.lastOffset,
              at.lastTimestamp,
              at.latestTimestamp,
              id(partition),
              at.stored));
    }
  }

  private Position read(TopicPartition partition) throws SQLException {
    return database
        .query(
            "SELECT first_offset, first_timestamp, last_offset, last_timestamp, latest_timestamp FROM blob2sql_offsets WHERE id = ?",
            row -> {
              Position position = new Position();
              position.firstOffset = row.getLong(1);
              position.firstTimestamp = row.getLong(2);
              position.lastOffset = row.getLong(3);
              position.lastTimestamp = row.getLong(4);
              position.latestTimestamp = row.getLong(5);
              position.stored = position.lastOffset;
              return position;
            },
            id(partition))
        .stream()
        .findAny()
        .orElseGet(Position::new);
  }

  private String id(TopicPartition partition) {
    return OwnTables.hash(pipeline, partition.toString());
  }
}
