package io.blob2sql.core.split;

import io.blob2sql.core.envelope.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Puts each match inside its ancestors and their context, and finds the record's slice. */
final class RecordWriter {
  private static final class Level {
    final Branch branch;

    /** The order of the child that the records are now under, and of the one before it. */
    long child = -1;

    long earlierChild = -1;

    Level(Branch branch) {
      this.branch = branch;
    }
  }

  private final List<Level> levels = new ArrayList<>();
  private final MessageDigest digest = Sha256.start();
  private final ByteBuffer out;
  private final long count;
  private final Consumer<Splitter.Part> consumer;
  private long number;

  RecordWriter(Branch file, Consumer<Splitter.Part> consumer) {
    this.consumer = consumer;
    count = file.records;
    out = ByteBuffer.allocate((int) file.longestRecord);
  }

  /** Writes the records of a branch that has kept its children. */
  void write(Branch branch) {
    enter(branch);
    if (branch.children.isEmpty()) {
      writeRecord();
    }
    branch.children.forEach(this::write);
    leave();
  }

  /** Makes a finished branch the parent of the branches that follow. */
  void enter(Branch branch) {
    if (!levels.isEmpty()) {
      Level parent = levels.getLast();
      parent.earlierChild = parent.child;
      parent.child = branch.order;
    }
    levels.add(new Level(branch));
  }

  void leave() {
    levels.removeLast();
  }

  /**
   * The slice starts in the deepest ancestor that an earlier record was in, after that record's
   * child of it. It ends in the deepest one that a later record will be in, after this one's.
   */
  private void writeRecord() {
    out.clear();
    int from = 0;
    boolean comma = false;
    for (Level level : levels) {
      Branch branch = level.branch;
      out.put(branch.open);
      int unseen = out.position();
      for (Context.Item item : branch.context.items()) {
        if (item.order() < level.child) {
          out.put(item.bytes());
          separate(branch);
          unseen = item.order() < level.earlierChild ? out.position() : unseen;
        }
      }
      if (level.child != branch.firstChild) {
        from = unseen;
        comma = branch.json;
      }
    }
    int to = -1;
    for (int i = levels.size() - 1; i >= 0; i--) {
      Level level = levels.get(i);
      if (to < 0 && level.child != level.branch.lastChild) {
        to = out.position();
      }
      close(level);
    }
    emit(new Slice(comma, from, to < 0 ? out.position() : to));
  }

  private void close(Level level) {
    boolean first = level.child < 0;
    for (Context.Item item : level.branch.context.items()) {
      if (item.order() > level.child) {
        if (!first) {
          separate(level.branch);
        }
        first = false;
        out.put(item.bytes());
      }
    }
    out.put(level.branch.close);
  }

  private void separate(Branch branch) {
    if (branch.json) {
      out.put((byte) ',');
    }
  }

  private void emit(Slice slice) {
    byte[] value = Arrays.copyOf(out.array(), out.position());
    digest.update(slice.of(value));
    String sha256 = ++number == count ? Sha256.finish(digest) : null;
    consumer.accept(new Splitter.Part(number, count, value, slice, sha256));
  }
}
