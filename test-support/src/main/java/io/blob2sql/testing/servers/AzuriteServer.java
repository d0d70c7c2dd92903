package io.blob2sql.testing.servers;

import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Blob and Queue services of Azurite, Microsoft's storage emulator. */
public final class AzuriteServer {
  private static final String VERSION = "3.38.0";

  // The account and key that every Azurite has, as its README publishes them.
  private static final String ACCOUNT = "devstoreaccount1";
  private static final String KEY =
      "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";

  private static @Nullable AzuriteServer shared;

  private final int port = Ports.free();
  private final AtomicInteger containers = new AtomicInteger();
  private final BlobServiceClient client;
  private int queuePort;

  private AzuriteServer() {
    client = new BlobServiceClientBuilder().connectionString(connectionString()).buildClient();
    start(
        "blob",
        port,
        () -> {
          connect(port);
          client.getProperties();
        });
  }

  /** This JVM's server, started on first use and removed at exit. */
  public static synchronized AzuriteServer shared() {
    if (shared == null) {
      shared = new AzuriteServer();
    }
    return shared;
  }

  public String connectionString() {
    return "DefaultEndpointsProtocol=http;AccountName=%s;AccountKey=%s;BlobEndpoint=%s"
        .formatted(ACCOUNT, KEY, endpoint());
  }

  /** The account's URL, which ends with its name. */
  public String endpoint() {
    return "http://%s:%d/%s".formatted(Ports.LOOPBACK, port, ACCOUNT);
  }

  /** The account's URL in the Queue service, which starts on first use. */
  public synchronized String queueEndpoint() {
    if (queuePort == 0) {
      queuePort = Ports.free();
      start("queue", queuePort, () -> connect(queuePort));
    }
    return "http://%s:%d/%s".formatted(Ports.LOOPBACK, queuePort, ACCOUNT);
  }

  public String accountKey() {
    return KEY;
  }

  /** A SAS with permissions such as {@code rl}. */
  public static String sas(BlobContainerClient container, String permissions, Instant expiry) {
    return container.generateSas(
        new BlobServiceSasSignatureValues(
            expiry.atOffset(ZoneOffset.UTC), BlobContainerSasPermission.parse(permissions)));
  }

  /** What Event Grid would put in a queue. Azurite sends no events. */
  public static String createdEvent(BlobContainerClient container, String path) {
    return """
    {"eventType": "Microsoft.Storage.BlobCreated", "data": {"api": "PutBlob"},
     "subject": "/blobServices/default/containers/%s/blobs/%s"}
    """
        .formatted(container.getBlobContainerName(), path);
  }

  public BlobContainerClient newContainer() {
    return client.createBlobContainer("test-" + containers.incrementAndGet());
  }

  /** Uploads every file under the folder, named by its path within it. */
  public void upload(BlobContainerClient container, Path folder) {
    ExecutorService uploads = Executors.newFixedThreadPool(8);
    try (Stream<Path> paths = Files.walk(folder)) {
      paths
          .filter(Files::isRegularFile)
          .map(file -> CompletableFuture.runAsync(() -> upload(container, folder, file), uploads))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      uploads.shutdownNow();
    }
  }

  private static void upload(BlobContainerClient container, Path folder, Path file) {
    String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
    container.getBlobClient(name).uploadFromFile(file.toString(), true);
  }

  private static void connect(int port) {
    // The SDK waits seconds after a refused connection, so it is asked only once one is accepted.
    try {
      new Socket(InetAddress.getLoopbackAddress(), port).close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void start(String service, int port, Runnable probe) {
    String program = "azurite-" + service;
    Server server =
        ContainerServer.isAvailable()
            ? new ContainerServer(
                "mcr.microsoft.com/azure-storage/azurite:" + VERSION,
                port,
                port,
                Map.of(),
                command(List.of(program), service, "0.0.0.0", port))
            : new NativeServer(
                NativeServer.newFolder("azurite"),
                command(
                    Programs.npmScript("azurite", VERSION, program), service, Ports.LOOPBACK, port),
                List.of());
    server.start(probe);
  }

  private static List<String> command(List<String> program, String service, String host, int port) {
    Stream<String> options =
        Stream.of(
            "--" + service + "Host",
            host,
            "--" + service + "Port",
            String.valueOf(port),
            "--silent",
            "--disableTelemetry",
            "--skipApiVersionCheck");
    return Stream.concat(program.stream(), options).toList();
  }
}
