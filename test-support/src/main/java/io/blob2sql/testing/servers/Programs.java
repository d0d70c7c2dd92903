package io.blob2sql.testing.servers;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the programs that native servers need, and installs those that are missing. */
public final class Programs {
  private static final Path CACHE = Path.of(System.getProperty("user.home"), ".cache", "blob2sql");

  /** Other users cannot reach root's home, and root runs database servers as another user. */
  private static final Path CONDA =
      (Commands.isRoot() ? Path.of("/var/cache/blob2sql") : CACHE).resolve("conda");

  private Programs() {}

  /** Looks in {@code PATH}, then in the given folders. */
  public static Optional<Path> find(String program, List<Path> folders) {
    Stream<Path> path =
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
            .filter(folder -> !folder.isEmpty())
            .map(Path::of);
    return Stream.concat(path, folders.stream())
        .map(folder -> folder.resolve(program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** The {@code bin} folders of the versions installed under {@code parent}, newest first. */
  static List<Path> versionsUnder(Path parent) {
    if (!Files.isDirectory(parent)) {
      return List.of();
    }
    try (Stream<Path> versions = Files.list(parent)) {
      return versions.sorted(Comparator.reverseOrder()).map(v -> v.resolve("bin")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Finds a program, installing its package with apt-get as root, or else from conda-forge. */
  static Path require(
      String program, Supplier<List<Path>> folders, String debianPackage, String condaPackage) {
    Path prefix = CONDA.resolve(condaPackage);
    return findOrInstall(
        program,
        "Start Docker, or put on PATH either the program or micromamba, which installs it.",
        () ->
            find(
                program,
                Stream.concat(folders.get().stream(), Stream.of(prefix.resolve("bin"))).toList()),
        () -> {
          if (Commands.isRoot() && find("apt-get", List.of()).isPresent()) {
            Map<String, String> silent = Map.of("DEBIAN_FRONTEND", "noninteractive");
            Commands.run(CACHE, silent, List.of("apt-get", "update"));
            Commands.run(CACHE, silent, List.of("apt-get", "install", "-y", debianPackage));
          } else {
            installFromConda(condaPackage);
          }
        });
  }

  /** The program of a conda-forge package, whatever else of that name is on {@code PATH}. */
  static Path fromConda(String program, String condaPackage) {
    Path path = CONDA.resolve(condaPackage).resolve("bin").resolve(program);
    return findOrInstall(
        program,
        "Start Docker, or put micromamba on PATH to install it from conda-forge. A copy on PATH is not used.",
        () -> Optional.of(path).filter(Files::isExecutable),
        () -> installFromConda(condaPackage));
  }

  private static void installFromConda(String condaPackage) {
    if (find("micromamba", List.of()).isEmpty()) {
      return;
    }
    Commands.run(
        CACHE,
        List.of(
            "micromamba",
            "create",
            "--yes",
            "--override-channels",
            "--channel=conda-forge",
            "--prefix=" + CONDA.resolve(condaPackage),
            condaPackage));
  }

  /** Docker's own plugin will do. Reading a file needs no engine. */
  public static List<String> dockerCompose() {
    return find("micromamba", List.of()).isEmpty() && find("docker", List.of()).isPresent()
        ? List.of("docker", "compose")
        : List.of(fromConda("docker-compose", "docker-compose").toString());
  }

  public static Path node() {
    return find("node", List.of(npm().resolveSibling(""))).orElseThrow();
  }

  /** Not installed from Debian, whose Node.js is too old for Azurite. */
  private static Path npm() {
    return findOrInstall(
        "npm",
        "Docker does not supply it. Put on PATH either Node.js 26 with npm, or micromamba, which installs them.",
        () -> find("npm", List.of(CONDA.resolve("nodejs/bin"))),
        () -> installFromConda("nodejs"));
  }

  /** The command that runs a script of an npm package, which is installed if need be. */
  static List<String> npmScript(String name, String version, String script) {
    Path npm = npm();
    Path node = node();
    Path prefix = CACHE.resolve(name + "-" + version);
    Path installed = prefix.resolve("installed");
    findOrInstall(
        name,
        "Delete " + prefix + " and run them again.",
        () -> Optional.of(installed).filter(Files::exists),
        () -> {
          Commands.run(
              CACHE,
              Map.of("PATH", node.getParent() + File.pathSeparator + System.getenv("PATH")),
              List.of(
                  npm.toString(),
                  "install",
                  "--no-audit",
                  "--no-fund",
                  "--ignore-scripts",
                  "--prefix=" + prefix,
                  name + "@" + version));
          // An interrupted npm leaves a package that looks whole.
          Files.createFile(installed);
        });
    return List.of(node.toString(), prefix.resolve("node_modules/.bin/" + script).toString());
  }

  private static synchronized Path findOrInstall(
      String name, String remedy, Supplier<Optional<Path>> finder, Installer installer) {
    if (finder.get().isEmpty()) {
      try (FileChannel lock =
          FileChannel.open(
              Files.createDirectories(CACHE).resolve("install.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE)) {
        lock.lock();
        // Another JVM may have installed it while this one waited.
        if (finder.get().isEmpty()) {
          System.err.println("Installing " + name + " for the tests.");
          installer.install();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return finder
        .get()
        .orElseThrow(
            () -> new IllegalStateException("The tests need %s. %s".formatted(name, remedy)));
  }

  private interface Installer {
    void install() throws IOException;
  }
}
