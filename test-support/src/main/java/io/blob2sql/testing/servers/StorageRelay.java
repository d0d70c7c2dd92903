package io.blob2sql.testing.servers;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Stands in front of Azurite, to record requests, refuse them and cut answers short. */
public final class StorageRelay implements AutoCloseable {
  public final List<String> blobRequests = new CopyOnWriteArrayList<>();
  public final AtomicInteger answersToCut = new AtomicInteger();
  public final AtomicInteger listings = new AtomicInteger();
  public final AtomicInteger refusals = new AtomicInteger();

  /** Requests wait while its permit is taken. */
  public final Semaphore gate = new Semaphore(1);

  /** How often Azurite itself has refused the login. */
  public final AtomicInteger forbidden = new AtomicInteger();

  /** The status that every request gets; 0 for the real answer, and -1 for a dropped connection. */
  public volatile int refuseWith;

  /** Runs before each read of a blob past its start is passed on, with the request's path. */
  public volatile Consumer<String> inMidDownload = path -> {};

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI target;
  private final HttpServer server;

  public StorageRelay(String endpoint) throws IOException {
    target = URI.create(endpoint);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::relay);
    server.setExecutor(threads);
    server.start();
  }

  public String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + target.getPath();
  }

  private void relay(HttpExchange exchange) throws IOException {
    gate.acquireUninterruptibly();
    gate.release();
    int refusal = refuseWith;
    if (refusal != 0) {
      refusals.incrementAndGet();
      if (refusal > 0) {
        exchange.sendResponseHeaders(refusal, -1);
      }
      exchange.close();
      return;
    }
    URI uri = exchange.getRequestURI();
    String range = exchange.getRequestHeaders().getFirst("x-ms-range");
    if (range != null && !range.startsWith("bytes=0-")) {
      inMidDownload.accept(uri.getPath());
    }
    HttpRequest.Builder request = HttpRequest.newBuilder(target.resolve(uri));
    exchange
        .getRequestHeaders()
        .forEach((name, values) -> {
          if (name.startsWith("X-ms-") || name.startsWith("If-")) {
            request.header(name, values.get(0));
          }
        });
    HttpResponse<byte[]> answer =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
    byte[] body = answer.body();
    if (answer.statusCode() == 403) {
      forbidden.incrementAndGet();
    }
    // Unlike put, putAll would keep the lower-case names, and the server would add its own too.
    answer.headers().map().forEach(exchange.getResponseHeaders()::put);
    exchange.getResponseHeaders().remove("Transfer-Encoding");
    exchange.sendResponseHeaders(answer.statusCode(), body.length);
    if (uri.getQuery().contains("comp=list")) {
      listings.incrementAndGet();
    } else {
      blobRequests.add(exchange.getRequestMethod() + " " + uri.getPath().replaceAll(".*/", ""));
      if (answersToCut.getAndDecrement() > 0) {
        body = Arrays.copyOf(body, body.length / 2);
      }
    }
    exchange.getResponseBody().write(body);
    exchange.getResponseBody().close();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
