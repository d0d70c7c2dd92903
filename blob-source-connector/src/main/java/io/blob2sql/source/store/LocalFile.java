package io.blob2sql.source.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.source.store.StoreException.Kind;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;

/** A file under {@code root}, whose version is its size and modified time. */
record LocalFile(Path root, Path location, SourceFile file) implements StoredFile {
  private static final long KERNEL_TICK_MILLIS = 20;
  private static final long COARSE_TICK_MILLIS = 2_000;

  static SourceFile describe(
      String store, String path, BasicFileAttributes attributes, Map<String, String> captures) {
    Instant modified = Instant.ofEpochMilli(attributes.lastModifiedTime().toMillis());
    return new SourceFile(store, path, version(attributes), modified, attributes.size(), captures);
  }

  private static String version(BasicFileAttributes attributes) {
    return attributes.size() + "-" + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
  }

  /**
   * Two writes in one tick of the file system's clock can leave the same version. Once that tick is
   * over, every write changes it. Some file systems tick only every two seconds.
   */
  @Override
  public long settlingMillis(long minAgeMillis, long ageMillis) {
    boolean wholeSeconds = file.version().endsWith("000000000");
    return minAgeMillis + (wholeSeconds ? COARSE_TICK_MILLIS : KERNEL_TICK_MILLIS) - ageMillis;
  }

  @Override
  public byte[] read(long offset, int length) {
    try {
      Path real = location.toRealPath();
      if (!real.startsWith(root)) {
        throw new StoreException(
            Kind.UNREADABLE,
            "The file is a link that leads outside local.directory. Copy the file in instead.");
      }
      ByteBuffer bytes = ByteBuffer.allocate(length);
      try (FileChannel channel = FileChannel.open(real, READ, NOFOLLOW_LINKS)) {
        while (bytes.hasRemaining()) {
          if (channel.read(bytes, offset + bytes.position()) < 0) {
            throw StoreException.gone();
          }
        }
      }
      if (!version(Files.readAttributes(real, BasicFileAttributes.class, NOFOLLOW_LINKS))
          .equals(file.version())) {
        throw StoreException.gone();
      }
      return bytes.array();
    } catch (NoSuchFileException e) {
      throw StoreException.gone();
    } catch (AccessDeniedException e) {
      throw new StoreException(
          Kind.UNREADABLE,
          "The worker's user may not read the file. It is sent once that user may.");
    } catch (IOException e) {
      throw new StoreException(Kind.OUTAGE, e.toString());
    }
  }

  @Override
  public void delete() {
    // No file system deletes on a condition, so the file is first taken where no writer looks.
    Path aside = root.resolve(LocalStore.STATE_FOLDER).resolve("deleting-" + UUID.randomUUID());
    change(() -> {
      moveTo(aside);
      Files.delete(aside);
    });
  }

  @Override
  public void moveUnder(String folder) {
    change(() -> {
      Path target = under(folder).resolve(root.relativize(location));
      if (Files.exists(target, NOFOLLOW_LINKS)) {
        target = under(folder + versionedPath());
      }
      moveTo(target);
    });
  }

  /** Goes by way of a URI, since the worker's locale may not be able to spell the path. */
  private Path under(String path) {
    return Path.of(
        URI.create(
            root.toUri() + URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/")));
  }

  private void moveTo(Path target) throws IOException {
    if (!isThisVersion(location)) {
      throw StoreException.gone();
    }
    Path folder = requireNonNull(target.getParent());
    Path existing = folder;
    while (!Files.exists(existing, NOFOLLOW_LINKS)) {
      existing = requireNonNull(existing.getParent());
    }
    // The file's own folder may have become a link since it was listed.
    for (Path end : List.of(requireNonNull(location.getParent()), existing)) {
      if (!end.toRealPath().startsWith(root)) {
        throw new IOException(end + " leads outside local.directory");
      }
    }
    Files.createDirectories(folder);
    // Only this very version can have the versioned name.
    Files.move(location, target, StandardCopyOption.REPLACE_EXISTING);
    if (!Files.isSymbolicLink(target) && !isThisVersion(target)) {
      Files.move(target, location);
      throw StoreException.gone();
    }
  }

  private boolean isThisVersion(Path path) throws IOException {
    return version(Files.readAttributes(path, BasicFileAttributes.class)).equals(file.version());
  }

  private static void change(IORunnable change) {
    try {
      change.run();
    } catch (NoSuchFileException e) {
      throw StoreException.gone();
    } catch (IOException e) {
      throw new StoreException(Kind.OUTAGE, e.toString());
    }
  }
}
