package io.blob2sql.sink.load;

import static java.util.Objects.requireNonNull;

import io.blob2sql.core.Text;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.rows.CheckReport;
import io.blob2sql.core.split.SplitDocument;
import io.blob2sql.sink.layout.Input;
import io.blob2sql.sink.layout.LoadedPart;
import io.blob2sql.sink.ledger.Form;
import io.blob2sql.sink.ledger.LedgerEntry;
import io.blob2sql.sink.ledger.Part;
import io.blob2sql.sink.ledger.Parts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** One version of one document, as far as it came in one batch of records. */
final class Arrival extends Item {
  private static final int PART_BYTES = 500_000;

  static final String ALTERED =
      "The file's bytes arrived altered. Use ByteArrayConverter as value.converter on both connectors, with"
          + " no transform that changes the bytes, and reset the sink's offsets.";

  final String topic;
  SourceFile file;
  Form form = Form.BYTES;

  /** The extent and the hash are known once the last record has come. */
  long extent = -1;

  @Nullable String sha256;
  @Nullable String notice;

  /** With a notice, the path of a document whose rest will never come. */
  @Nullable String gone;

  /** The outcomes of its control totals, which must outlast a rollback if they reject it. */
  CheckReport checks = CheckReport.NONE;

  /** What a transform made of the whole document. */
  @Nullable Object structured;

  /** Set if the document is whole in {@code blob2sql_parts}. */
  @Nullable Document staged;

  /** Its start, if that is an earlier version which is loaded. */
  @Nullable LoadedPart loadedPart;

  final List<Part> pieces = new ArrayList<>(1);
  final List<SinkRecord> records = new ArrayList<>(1);

  Arrival(SourceFile file, String topic) {
    this.file = file;
    this.topic = topic;
  }

  static Arrival of(LedgerEntry entry, Document staged) {
    Arrival arrival = new Arrival(entry.file(), entry.topic());
    arrival.form = entry.form();
    arrival.extent = entry.extent();
    arrival.sha256 = entry.sha256();
    arrival.staged = staged;
    return arrival;
  }

  @Override
  String name() {
    return Text.printable(file.documentPath());
  }

  /**
   * Whether it has come from its start, so that with the records that follow it needs no staging.
   */
  boolean isPromising() {
    return fault == null && !pieces.isEmpty() && pieces.get(0).start() == 0;
  }

  /** Whether the batch has all that is needed to load or to reject it. */
  boolean isComplete() {
    if (fault != null || notice != null || structured != null) {
      return true;
    }
    Parts.Coverage coverage = new Parts.Coverage();
    pieces.removeIf(piece -> !coverage.add(piece.start(), piece.end()));
    pieces.sort(Comparator.comparingLong(Part::start));
    return coverage.isWhole(extent);
  }

  /** The bytes of a document that is complete or staged. */
  Document bytes() {
    if (staged != null) {
      return staged;
    }
    return pieces.size() == 1
        ? Document.of(pieces.get(0).content())
        : () ->
            new SequenceInputStream(
                Collections.enumeration(
                    pieces.stream()
                        .map(piece -> new ByteArrayInputStream(piece.content()))
                        .toList()));
  }

  /** How many of those there are. */
  long size() throws IOException {
    return staged instanceof HashedDocument hashed
        ? hashed.size()
        : pieces.stream().mapToLong(piece -> piece.content().length).sum();
  }

  /** Some of its bytes, as a parser must take them. */
  Document asRead(Document bytes) {
    return form == Form.BYTES ? bytes : new SplitDocument(bytes);
  }

  Input input() {
    if (structured != null) {
      return Input.of(requireNonNull(record), file);
    }
    Document document = asRead(bytes());
    return new Input(
        topic,
        file,
        document,
        file.size(),
        extent == 1 || form == Form.BYTES ? record : null,
        null,
        loadedPart);
  }

  /**
   * The pieces that {@code stored} lacks, with small neighbours joined. It then covers them too.
   */
  List<Part> partsBeyond(Parts.Coverage stored) {
    List<Part> parts = new ArrayList<>();
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    long start = -1;
    long end = -1;
    for (Part piece : pieces) {
      if (!stored.add(piece.start(), piece.end())) {
        continue;
      }
      if (form == Form.BYTES) {
        parts.add(piece);
        continue;
      }
      if (start >= 0
          && (piece.start() != end || joined.size() + piece.content().length > PART_BYTES)) {
        parts.add(new Part(start, end - start, joined.toByteArray()));
        joined.reset();
        start = -1;
      }
      start = start < 0 ? piece.start() : start;
      end = piece.end();
      joined.writeBytes(piece.content());
    }
    if (start >= 0) {
      parts.add(new Part(start, end - start, joined.toByteArray()));
    }
    return parts;
  }
}
