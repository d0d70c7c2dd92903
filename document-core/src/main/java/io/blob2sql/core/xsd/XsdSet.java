package io.blob2sql.core.xsd;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The XSDs of {@code xml.schema}, chosen by a document's root element. Each is compiled once and
 * apart from the others, so two versions of one import can stand side by side. Thread-safe.
 */
public final class XsdSet {
  /** A mistake should show when the connector is created, but UBL alone has 65 main schemas. */
  private static final int COMPILED_AT_ONCE = 10;

  private final SchemaFiles files;
  private final Map<String, List<URI>> byNamespace = new HashMap<>();
  private final Map<URI, Xsd> compiled = new ConcurrentHashMap<>();

  private XsdSet(SchemaFiles files) {
    this.files = files;
  }

  /** Throws ConfigException, here or at its first use, for a file that is no valid XSD. */
  public static XsdSet of(SchemaFiles files) {
    Map<URI, XsdOutline> outlines = new HashMap<>();
    Set<URI> included = new HashSet<>();
    Set<URI> referenced = new HashSet<>();
    List<URI> all =
        files.addresses().stream().filter(f -> !SchemaFiles.isDtd(f.getPath())).toList();
    for (URI file : all) {
      XsdOutline outline = XsdOutline.of(file, files.content(file));
      outlines.put(file, outline);
      outline.references().forEach(name -> referenced.addAll(files.find(file, name)));
      // Of files that include each other, the first stands for all.
      if (!included.contains(file)) {
        addIncludes(files, file, file, included);
      }
    }
    XsdSet set = new XsdSet(files);
    outlines.keySet().removeAll(included);
    outlines.forEach((file, outline) ->
        set.byNamespace.computeIfAbsent(outline.namespace(), n -> new ArrayList<>()).add(file));
    all.stream()
        .filter(file -> !referenced.contains(file))
        .limit(COMPILED_AT_ONCE)
        .forEach(set::compile);
    return set;
  }

  private static void addIncludes(SchemaFiles files, URI main, URI file, Set<URI> included) {
    for (String name : XsdOutline.of(file, files.content(file)).includes()) {
      for (URI part : files.find(file, name)) {
        if (!part.equals(main) && included.add(part)) {
          addIncludes(files, main, part, included);
        }
      }
    }
  }

  public boolean isEmpty() {
    return byNamespace.isEmpty();
  }

  /**
   * The schemas that declare this root element. Of several, those that the document names count.
   *
   * @param locations its {@code xsi:schemaLocation} or {@code xsi:noNamespaceSchemaLocation}
   */
  public List<Xsd> declaring(String namespace, String name, String locations) {
    List<Xsd> found =
        withNamespace(namespace).stream()
            .map(this::compile)
            .filter(xsd -> xsd.element(namespace, name) != null)
            .toList();
    if (found.size() < 2) {
      return found;
    }
    List<URI> named =
        Arrays.stream(locations.split("\\s+", -1))
            .flatMap(location -> files.find(null, location).stream())
            .toList();
    List<Xsd> chosen = found.stream().filter(xsd -> named.contains(xsd.file())).toList();
    return chosen.isEmpty() ? found : chosen;
  }

  /** What the one schema for a root element says about it; null unless there is exactly one. */
  public @Nullable ElementDeclaration root(String namespace, String name, String locations) {
    List<Xsd> found = declaring(namespace, name, locations);
    return found.size() == 1 ? found.get(0).element(namespace, name) : null;
  }

  SchemaFiles files() {
    return files;
  }

  List<URI> withNamespace(String namespace) {
    return byNamespace.getOrDefault(namespace, List.of()).stream().sorted().toList();
  }

  Xsd compile(URI file) {
    return compiled.computeIfAbsent(
        file, main -> new Xsd(this, main, XsdCompiler.compile(this, main)));
  }
}
