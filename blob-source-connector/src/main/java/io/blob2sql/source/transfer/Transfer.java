package io.blob2sql.source.transfer;

import static io.blob2sql.source.transfer.TransferSettings.CHUNK_BYTES;

import io.blob2sql.core.envelope.Envelope;
import io.blob2sql.core.envelope.Sha256;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.metrics.Stall;
import io.blob2sql.source.store.Backoff;
import io.blob2sql.source.store.StoreException;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * One version of one file on its way out. Its chunks are read in any order and sent in order. A
 * resumed file is read from its start, since the last chunk carries the hash of all of it. If its
 * first chunk shows that it is to be unpacked or split, an {@link Unpacking} takes over.
 */
final class Transfer {
  private final Delivery delivery;
  private final TransferSettings.Layout layout;
  private final Queue<Future<byte[]>> reads = new ArrayDeque<>(1);
  private @Nullable MessageDigest digest;
  private boolean plain;
  private boolean unpacking;
  private long requested;
  private long hashed;
  private boolean finished;
  private int failures;
  private @Nullable Stall stall;
  private long dueNanos;

  Transfer(Delivery delivery, TransferSettings.Layout layout, long delayMillis) {
    this.delivery = delivery;
    this.layout = layout;
    plain = layout.isAlwaysPlain();
    dueNanos = nanosIn(delayMillis);
  }

  SourceFile file() {
    return delivery.file();
  }

  Delivery delivery() {
    return delivery;
  }

  boolean isFinished() {
    return finished;
  }

  /** When it may next be read, by {@link System#nanoTime}. */
  long dueNanos() {
    return dueNanos;
  }

  long bufferedBytes() {
    return requested - hashed;
  }

  boolean hasMoreToRequest() {
    if (!plain) {
      return reads.isEmpty() && !unpacking;
    }
    // An empty file is read too, to learn whether it is still empty.
    return requested < file().size() || (reads.isEmpty() && !finished);
  }

  /** Starts to read the next chunk, and returns its length. */
  int requestChunk(Executor executor, RunningReads running, Runnable whenRead) {
    long offset = requested;
    int length = (int) Math.min(CHUNK_BYTES, file().size() - offset);
    FutureTask<byte[]> read =
        new FutureTask<>(() -> running.read(delivery.stored(), offset, length));
    reads.add(read);
    requested += length;
    executor.execute(() -> {
      read.run();
      whenRead.run();
    });
    return length;
  }

  boolean hasChunkReady() {
    Future<byte[]> next = reads.peek();
    return next != null && next.isDone();
  }

  /**
   * Takes the chunk that is ready, and adds its record unless it went out before.
   *
   * @throws StoreException if it could not be read
   */
  void takeChunk(List<SourceRecord> out, BiConsumer<Transfer, byte[]> unpack)
      throws InterruptedException {
    byte[] bytes = result(reads.remove());
    if (!plain && (layout.splitter() != null || layout.unpacker().isPacked(file(), bytes))) {
      unpacking = true;
      unpack.accept(this, bytes);
      return;
    }
    plain = true;
    if (digest == null) {
      digest = Sha256.start();
    }
    digest.update(bytes);
    long offset = hashed;
    hashed += bytes.length;
    gotFurther();
    finished = hashed == file().size();
    if (finished || hashed > delivery.progress("").position()) {
      String sha256 = finished ? Sha256.finish(digest) : null;
      out.add(
          delivery.record(
              new Envelope.Content(file(), offset, bytes.length, sha256),
              bytes,
              finished ? null : Progress.ofBytes(hashed)));
    }
  }

  /** Drops what was read ahead. The transfer can go on from its last chunk. */
  void cancelReads() {
    reads.forEach(read -> read.cancel(false));
    reads.clear();
    requested = hashed;
    unpacking = false;
  }

  /** Returns how many tries in a row have failed. */
  int backOff() {
    dueNanos = nanosIn(Backoff.millis(++failures));
    return failures;
  }

  /** Ends a run of failures. */
  void gotFurther() {
    failures = 0;
    stall = null;
  }

  Stall stall(TransferSettings.Patience patience) {
    if (stall == null) {
      stall = new Stall(patience.stallMillis());
    }
    return stall;
  }

  private byte[] result(Future<byte[]> read) throws InterruptedException {
    try {
      return read.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof StoreException failure) {
        throw failure;
      }
      throw new ConnectException("Reading a file failed unexpectedly.", e);
    }
  }

  private static long nanosIn(long millis) {
    return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
  }
}
