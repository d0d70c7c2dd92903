package io.blob2sql.testing.kafka;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;

/** A worker's REST interface. A refused request throws with the worker's answer. */
public final class ConnectApi {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration LIMIT = Duration.ofSeconds(90);
  private static final Duration POLL = Duration.ofMillis(50);
  private static final int NOT_FOUND = 404;
  private static final int REBALANCING = 409;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI address;

  ConnectApi(URI address) {
    this.address = address;
  }

  /** Creates the connector, or replaces its config. */
  public void put(String connector, Map<String, String> config) {
    request("PUT", "/connectors/" + connector + "/config", JSON.valueToTree(config).toString());
  }

  public void delete(String connector) {
    request("DELETE", "/connectors/" + connector, "");
  }

  /** The status document, which is empty until the worker has started the connector. */
  public JsonNode status(String connector) {
    HttpResponse<String> response = send("GET", "/connectors/" + connector + "/status", "");
    return response.statusCode() == NOT_FOUND ? JSON.createObjectNode() : body(response);
  }

  /** Throws with the trace if one of the connectors or of their tasks has failed. */
  public void assertNotFailed(String... connectors) {
    for (String connector : connectors) {
      List<String> traces = status(connector).findValuesAsText("trace");
      if (!traces.isEmpty()) {
        throw new AssertionError(connector + " failed: " + traces.get(0));
      }
    }
  }

  /** Waits for a condition, but throws as soon as one of the connectors fails. */
  public void awaitWhileHealthy(Duration limit, Callable<Boolean> done, String... connectors) {
    waiting()
        .atMost(limit)
        .until(() -> {
          assertNotFailed(connectors);
          return done.call();
        });
  }

  /** Waits until the connector has tasks, and it and they all run. */
  public void awaitRunning(String connector) {
    awaitStatus(
        connector,
        status ->
            !status.path("tasks").isEmpty()
                && status.findValuesAsText("state").stream().allMatch("RUNNING"::equals));
  }

  /** Returns once the connector's tasks are gone, which a change of offsets needs. */
  public void stop(String connector) {
    request("PUT", "/connectors/" + connector + "/stop", "");
    awaitStatus(
        connector,
        status ->
            status.at("/connector/state").asText().equals("STOPPED")
                && status.path("tasks").isEmpty());
  }

  /** Returns once all the connector's tasks have paused. */
  public void pause(String connector) {
    request("PUT", "/connectors/" + connector + "/pause", "");
    awaitStatus(
        connector, status -> status.findValuesAsText("state").stream().allMatch("PAUSED"::equals));
  }

  /** Returns once the connector runs again. */
  public void resume(String connector) {
    request("PUT", "/connectors/" + connector + "/resume", "");
    awaitRunning(connector);
  }

  /** The committed offsets: an array of {@code partition} and {@code offset}. */
  public JsonNode offsets(String connector) {
    return request("GET", "/connectors/" + connector + "/offsets", "").path("offsets");
  }

  /** Makes a stopped connector start from the beginning. */
  public void resetOffsets(String connector) {
    // A sink's group cannot be deleted until the broker has seen its last member leave.
    waiting()
        .pollInterval(Duration.ofMillis(500))
        .ignoreExceptionsMatching(e -> String.valueOf(e.getMessage()).contains("zombie sink"))
        .untilAsserted(() -> request("DELETE", "/connectors/" + connector + "/offsets", ""));
  }

  /** The errors by setting, for a config that has its {@code connector.class}. Empty if valid. */
  public Map<String, List<String>> validate(Map<String, String> config) {
    String path = "/connector-plugins/" + config.get("connector.class") + "/config/validate";
    Map<String, List<String>> errors = new TreeMap<>();
    for (JsonNode setting :
        request("PUT", path, JSON.valueToTree(config).toString()).path("configs")) {
      for (JsonNode error : setting.at("/value/errors")) {
        errors
            .computeIfAbsent(setting.at("/value/name").asText(), name -> new ArrayList<>())
            .add(error.asText());
      }
    }
    return errors;
  }

  /** The version of each plugin of any type, by class. */
  public Map<String, String> plugins() {
    Map<String, String> versions = new TreeMap<>();
    for (JsonNode plugin : request("GET", "/connector-plugins?connectorsOnly=false", "")) {
      versions.put(plugin.path("class").asText(), plugin.path("version").asText());
    }
    return versions;
  }

  /** Any other call. It is repeated while the worker is rebalancing. */
  public JsonNode request(String method, String path, String json) {
    return body(
        waiting()
            .until(
                () -> send(method, path, json),
                response ->
                    response.statusCode() != REBALANCING
                        || response.body().contains("already exists")));
  }

  boolean isHealthy() {
    try {
      return send("GET", "/health", "").statusCode() == 200;
    } catch (UncheckedIOException notListeningYet) {
      return false;
    }
  }

  private void awaitStatus(String connector, Predicate<JsonNode> wanted) {
    awaitWhileHealthy(LIMIT, () -> wanted.test(status(connector)), connector);
  }

  private static ConditionFactory waiting() {
    return await().pollInSameThread().pollDelay(Duration.ZERO).pollInterval(POLL).atMost(LIMIT);
  }

  private HttpResponse<String> send(String method, String path, String json) {
    HttpRequest request =
        HttpRequest.newBuilder(address.resolve(path))
            .timeout(LIMIT)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(json))
            .build();
    try {
      return http.send(request, BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static JsonNode body(HttpResponse<String> response) {
    if (response.statusCode() >= 300) {
      throw new IllegalStateException(response + ": " + response.body());
    }
    try {
      return JSON.readTree(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
