package io.blob2sql.source.transfer;

import static io.blob2sql.source.transfer.TransferSettings.CHUNK_BYTES;
import static java.util.Objects.requireNonNull;

import io.blob2sql.core.Text;
import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.Sha256;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.split.Splitter;
import io.blob2sql.source.store.StoreException;
import io.blob2sql.source.unpack.Unpacker;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.function.IORunnable;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the records of a file that is unpacked or split, on a thread of its own. After a restart it
 * reads the unfinished document from its start, and leaves out what went before.
 */
final class Unpacking implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Unpacking.class);

  private static final int BATCH_BYTES = 250_000;

  /** Records in order. The last batch may say why the file is unfinished. */
  record Batch(
      Transfer transfer, List<SourceRecord> records, boolean last, @Nullable Throwable failure) {}

  /** Blocks while the task has enough to send. */
  interface Outlet {
    void put(Batch batch) throws InterruptedException;
  }

  private final Transfer transfer;
  private final Delivery delivery;
  private final byte[] head;
  private final TransferSettings.Layout layout;
  private final RunningReads running;
  private final Outlet outlet;
  private List<SourceRecord> records = new ArrayList<>();
  private long batchBytes;

  private int entry;
  private int entries;
  private long sentBefore;
  private boolean incomplete;

  Unpacking(
      Transfer transfer,
      byte[] head,
      TransferSettings.Layout layout,
      RunningReads running,
      Outlet outlet) {
    this.transfer = transfer;
    this.head = head;
    this.layout = layout;
    this.running = running;
    this.outlet = outlet;
    delivery = transfer.delivery();
    Progress progress = delivery.progress(layout.id());
    entry = progress.entry();
    sentBefore = progress.position();
    incomplete = progress.incomplete();
  }

  @Override
  public void run() {
    try {
      attempt(delivery.file(), this::sendFile);
      flush(true, null);
    } catch (CancellationException e) {
      LOG.debug("Stopped in the middle of {}", Text.printable(delivery.file().path()));
    } catch (RuntimeException | Error e) {
      flush(true, e);
    }
  }

  private void sendFile() throws IOException {
    Unpacker.Ranges ranges = (offset, length) -> running.read(delivery.stored(), offset, length);
    try (Unpacker.Opened opened = layout.unpacker().open(delivery.file(), ranges, head)) {
      for (entries = opened.count(); entry < entries; entry++) {
        SourceFile file = opened.file(entry);
        attempt(file, () -> sendDocument(file, opened.bytes(entry)));
        sentBefore = 0;
      }
    }
  }

  private void attempt(SourceFile file, IORunnable sending) {
    try {
      sending.run();
    } catch (StoreException | CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The libraries meet some damage with unchecked exceptions.
      notice(file, layout.unpacker().cause(e));
    }
  }

  private void sendDocument(SourceFile file, Document document) throws IOException {
    Splitter splitter = layout.splitter();
    if (splitter == null) {
      sendChunks(file, document);
      return;
    }
    try {
      byte[] whole = file.size() > CHUNK_BYTES ? null : readIfSmall(document);
      if (whole != null) {
        sendSplit(file.withSize(whole.length), Document.of(whole), splitter);
      } else {
        sendSplit(file.size() < 0 ? file.withSize(measure(document)) : file, document, splitter);
      }
    } catch (DocumentException e) {
      notice(file, requireNonNull(e.getMessage()));
    }
  }

  private void sendChunks(SourceFile file, Document document) throws IOException {
    MessageDigest digest = Sha256.start();
    try (PushbackInputStream in = new PushbackInputStream(document.open())) {
      for (long offset = 0; ; ) {
        byte[] bytes = in.readNBytes(CHUNK_BYTES);
        digest.update(bytes);
        long end = offset + bytes.length;
        int next = in.read();
        if (next < 0) {
          String sha256 = Sha256.finish(digest);
          add(new Envelope.Content(file.withSize(end), offset, bytes.length, sha256), bytes, -1);
          return;
        }
        in.unread(next);
        if (end > sentBefore) {
          add(new Envelope.Content(file, offset, bytes.length, null), bytes, end);
        }
        offset = end;
      }
    }
  }

  private void sendSplit(SourceFile file, Document document, Splitter splitter)
      throws DocumentException, IOException {
    splitter.split(
        document,
        part -> {
          boolean last = part.sha256() != null;
          if (last || part.number() > sentBefore) {
            add(
                new Envelope.Split(file, part.number(), part.count(), part.slice(), part.sha256()),
                part.value(),
                last ? -1 : part.number());
          }
        });
  }

  /** Bytes in memory take the faster parser. */
  private static byte @Nullable [] readIfSmall(Document document) throws IOException {
    try (InputStream in = document.open()) {
      byte[] start = in.readNBytes(CHUNK_BYTES);
      return in.read() < 0 ? start : null;
    }
  }

  private static long measure(Document document) throws IOException {
    try (InputStream in = document.open()) {
      return in.transferTo(OutputStream.nullOutputStream());
    }
  }

  /** A bad entry does not hold up the rest of its archive. */
  private void notice(SourceFile file, String cause) {
    LOG.warn("Cannot send {}. {}", Text.printable(file.documentPath()), cause);
    if (file.entry() == null) {
      records.add(delivery.notice(cause, false));
    } else {
      incomplete = true;
      add(new Envelope.Notice(file, cause), null, -1);
    }
  }

  /** {@code position} is how far the record takes its document, or -1 if to the end. */
  private void add(Envelope envelope, byte @Nullable [] value, long position) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    int done = position < 0 ? entry + 1 : entry;
    Progress after =
        done == entries ? null : new Progress(layout.id(), done, Math.max(0, position), incomplete);
    SourceRecord record = delivery.record(envelope, value, after);
    records.add(record);
    batchBytes += InFlight.weigh(record);
    if (batchBytes >= BATCH_BYTES && after != null) {
      flush(false, null);
    }
  }

  private void flush(boolean last, @Nullable Throwable failure) {
    try {
      outlet.put(new Batch(transfer, records, last, failure));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    records = new ArrayList<>();
    batchBytes = 0;
  }
}
