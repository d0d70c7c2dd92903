package io.blob2sql.core.config;

import static io.blob2sql.core.config.ReadingSettings.XML_SCHEMA;

import io.blob2sql.core.xsd.SchemaFiles;
import io.blob2sql.core.xsd.XsdOutline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;

/** Loads the files and folders that {@code xml.schema} names. */
final class SchemaSetting {

  private static final int MAX_BYTES = 64 << 20;

  private final AllowedPaths allowed;
  private final Map<URI, byte[]> contents = new HashMap<>();
  private int bytes;

  private SchemaSetting(AllowedPaths allowed) {
    this.allowed = allowed;
  }

  static SchemaFiles load(List<String> places, AllowedPaths allowed, Map<String, Object> settings) {
    SchemaSetting loader = new SchemaSetting(allowed);
    for (String place : places) {
      try {
        boolean found =
            place.startsWith(BlobSchemaFolder.PREFIX)
                ? loader.addBlobs(place, settings)
                : loader.addLocal(place);
        if (!found) {
          throw new ConfigException(
              XML_SCHEMA, place, "It is no file, nor a folder with .xsd or .dtd files.");
        }
      } catch (IOException | UncheckedIOException | URISyntaxException e) {
        throw new ConfigException(XML_SCHEMA, place, "It cannot be read: " + e);
      }
    }
    return new SchemaFiles(loader.contents);
  }

  private boolean addBlobs(String place, Map<String, Object> settings) throws URISyntaxException {
    Map<String, byte[]> blobs =
        BlobSchemaFolder.find()
            .orElseThrow(() ->
                new ConfigException(
                    XML_SCHEMA,
                    place,
                    "This plugin cannot read blob folders. Copy the schemas to the worker."))
            .read(place.substring(BlobSchemaFolder.PREFIX.length()), settings);
    for (Map.Entry<String, byte[]> blob : blobs.entrySet()) {
      add(
          URI.create(new URI("blob", null, "/" + blob.getKey(), null).toASCIIString()),
          blob.getValue());
    }
    return !blobs.isEmpty();
  }

  private boolean addLocal(String place) throws IOException {
    Path path = allowed.check(XML_SCHEMA, place);
    List<Path> files = List.of(path);
    if (Files.isDirectory(path)) {
      try (Stream<Path> all = Files.walk(path)) {
        files = all.filter(file -> isWanted(path.relativize(file))).toList();
      }
    }
    files = files.stream().filter(Files::isRegularFile).toList();
    for (Path file : files) {
      addFile(file);
    }
    return !files.isEmpty();
  }

  /** Hidden names hold macOS's litter, and the second copy that Kubernetes mounts of each file. */
  private static boolean isWanted(Path relative) {
    for (Path name : relative) {
      if (name.toString().startsWith(".")) {
        return false;
      }
    }
    return SchemaFiles.isSchema(relative.toString());
  }

  /** An XSD brings along the local files that it imports and includes. */
  private void addFile(Path file) throws IOException {
    URI address = URI.create(file.toUri().toASCIIString());
    if (contents.containsKey(address)) {
      return;
    }
    byte[] content;
    try (InputStream in = Files.newInputStream(allowed.check(XML_SCHEMA, file.toString()))) {
      content = in.readNBytes(MAX_BYTES + 1);
    }
    add(address, content);
    if (SchemaFiles.isDtd(file.toString())) {
      return;
    }
    for (String reference : XsdOutline.of(address, content).references()) {
      if (!reference.contains(":")) {
        Path named =
            file.resolveSibling(reference.strip().replace('\\', '/').replace("%20", " "))
                .normalize();
        if (Files.isRegularFile(allowed.check(XML_SCHEMA, named.toString()))) {
          addFile(named);
        }
      }
    }
  }

  private void add(URI address, byte[] content) {
    if (content.length > MAX_BYTES - bytes) {
      throw new ConfigException(
          XML_SCHEMA + " holds over 64 MB. Name only the schemas that are in use.");
    }
    bytes += content.length;
    contents.put(address, content);
  }
}
