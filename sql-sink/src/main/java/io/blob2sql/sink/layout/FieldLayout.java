package io.blob2sql.sink.layout;

import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.read.DocumentReader;
import io.blob2sql.core.read.ReadingOptions;
import io.blob2sql.core.rows.UnstorableValue;
import io.blob2sql.sink.table.Output;
import io.blob2sql.sink.table.Rejection;
import io.blob2sql.sink.table.SchemaChange;
import io.blob2sql.sink.table.TableMismatch;
import io.blob2sql.sink.table.TableSpec;
import io.blob2sql.sink.table.Target;
import io.blob2sql.sink.table.WriteMode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** With no mapping: each field of a flat row goes to the column of its name. */
public final class FieldLayout implements Layout {
  private static final int MOST_SHAPES = 1_000;

  /** How long it takes until a column that a user has added is seen. */
  private static final Duration REFUSAL_LIFE = Duration.ofSeconds(30);

  private record Bound(Shape shape, Target target) {}

  private record Refusal(String cause, Instant until) {}

  private final RecordSettings settings;
  private final ReadingOptions options;
  private final Output output;
  private final Map<List<Object>, Bound> shapes = new HashMap<>();
  private final Map<List<Object>, Refusal> refusals = new HashMap<>();
  private final Map<String, Target> lastTargets = new HashMap<>();
  private @Nullable Bound last;
  private @Nullable Schema lastSchema;
  private String lastTopic = "";
  private long rows;

  public FieldLayout(RecordSettings settings, ReadingOptions options, Output output) {
    this.settings = settings;
    this.output = output;
    this.options = options;
  }

  /** Whether each value of the schema is a Struct that is one row. */
  public static boolean isFlat(Schema row) {
    return row.type() == Schema.Type.STRUCT
        && row.fields().stream().allMatch(field -> field.schema().type().isPrimitive());
  }

  @Override
  public void write(Input input) throws Rejection, DocumentException, IOException, SQLException {
    rows = 0;
    Object value = input.structured();
    if (value == null) {
      new DocumentReader(options)
          .read(
              input.document(),
              new FlatDocuments(options.nullValue(), row -> writeRow(input, row)));
    } else if (value instanceof Collection<?> items) {
      for (Object item : items) {
        writeRow(input, item);
      }
    } else {
      writeRow(input, value);
    }
  }

  @Override
  public void expect(Input input) throws SQLException {
    Object value = input.structured();
    Object row = value instanceof List<?> items && !items.isEmpty() ? items.get(0) : value;
    if (row instanceof Struct) {
      try {
        bind(input, row);
      } catch (SchemaChange change) {
        change.apply();
      } catch (Rejection comesAgainWithTheFile) {
        lastSchema = null;
      }
    }
  }

  private void writeRow(Input input, @Nullable Object row) throws Rejection, SQLException {
    if (!(row instanceof Struct || row instanceof Map)) {
      throw new Rejection(
          "Row %d is a bare value, with no fields to name its columns. Set a mapping."
              .formatted(rows + 1));
    }
    Bound bound = bind(input, row);
    SinkRecord record = input.record();
    try {
      bound.target().add(column -> bound.shape().value(column, record, row), ++rows, 0, 0);
    } catch (UnstorableValue e) {
      Rejection rejection =
          bound.target().rejection(e, bound.shape().given(e.column(), record, row));
      throw input.structured() instanceof Struct || input.structured() instanceof Map
          ? rejection
          : new Rejection("Row " + rows + ": " + rejection.getMessage());
    }
  }

  @SuppressWarnings(
      "ReferenceEquality") // Equality of schemas is deep, and converters reuse theirs.
  private Bound bind(Input input, Object row) throws Rejection, SQLException {
    SinkRecord record = input.record();
    boolean keyed = settings.keyMode() == RecordSettings.KeyMode.RECORD_KEY;
    Schema schema = row instanceof Struct struct && !keyed ? struct.schema() : null;
    if (last != null && schema != null && schema == lastSchema && input.topic().equals(lastTopic)) {
      return last;
    }
    String table = settings.table(input.topic());
    Object key = keyed && record != null ? record.key() : null;
    List<Object> identity =
        List.of(
            table, Shape.identity(row), key == null ? false : Shape.identity(key), record == null);
    Bound bound = shapes.get(identity);
    if (bound == null) {
      bound = bindNew(identity, table, new Shape(settings, record, row));
    }
    Target before = lastTargets.put(table, bound.target());
    if (before != null && before != bound.target() && settings.mode() != WriteMode.INSERT) {
      // The later row must win, whatever fields it has.
      output.flush();
    }
    last = bound;
    lastSchema = schema;
    lastTopic = input.topic();
    return bound;
  }

  private Bound bindNew(List<Object> identity, String table, Shape shape)
      throws Rejection, SQLException {
    if (shapes.size() >= MOST_SHAPES && settings.mode() == WriteMode.INSERT) {
      output.flush();
      shapes.values().forEach(old -> output.release(old.target()));
      shapes.clear();
      last = null;
    }
    refusals.values().removeIf(refusal -> refusal.until().isBefore(Instant.now()));
    Refusal refusal = refusals.get(identity);
    if (refusal != null) {
      throw new Rejection(refusal.cause());
    }
    TableSpec spec = shape.spec(table);
    Target target = output.bindNow(spec);
    if (target == null) {
      throw new SchemaChange(() -> prepare(identity, shape, spec));
    }
    Bound bound = new Bound(shape, target);
    shapes.put(identity, bound);
    return bound;
  }

  private void prepare(List<Object> identity, Shape shape, TableSpec spec) throws SQLException {
    try {
      shapes.put(identity, new Bound(shape, output.prepare(spec)));
    } catch (TableMismatch e) {
      refusals.put(
          identity, new Refusal(String.valueOf(e.getMessage()), Instant.now().plus(REFUSAL_LIFE)));
    }
  }
}
