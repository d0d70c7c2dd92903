package io.blob2sql.source.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.json.JsonProviders;
import com.azure.json.JsonReader;
import com.azure.storage.queue.QueueClient;
import com.azure.storage.queue.models.QueueMessageItem;
import io.blob2sql.core.files.FilePattern;
import io.blob2sql.source.store.Announcements;
import io.blob2sql.source.store.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The storage queue to which Event Grid sends a container's events. An event gives only a name, and
 * the container is asked for the rest. It can be deleted at once, since a task that starts lists.
 */
final class EventQueue implements Announcements {
  private static final Logger LOG = LoggerFactory.getLogger(EventQueue.class);

  private static final int MOST_MESSAGES = 32;

  private final QueueClient queue;
  private final AzureStore store;
  private final AzureFailures failures;
  private final String container;

  EventQueue(QueueClient queue, AzureStore store, AzureFailures failures, String container) {
    this.queue = queue;
    this.store = store;
    this.failures = failures;
    this.container = container;
  }

  @Override
  public boolean receive(FilePattern pattern, Consumer<StoredFile> found) {
    List<QueueMessageItem> messages;
    try {
      messages = queue.receiveMessages(MOST_MESSAGES).stream().toList();
    } catch (RuntimeException e) {
      throw failures.outage(e);
    }
    Flux.fromIterable(messages)
        .flatMapSequential(message ->
            Mono.fromCallable(() -> take(message, pattern))
                .subscribeOn(Schedulers.boundedElastic()))
        .toIterable()
        .forEach(files -> files.forEach(found));
    return !messages.isEmpty();
  }

  private List<StoredFile> take(QueueMessageItem message, FilePattern pattern) {
    List<StoredFile> files = new ArrayList<>();
    try {
      paths(Objects.toString(message.getBody(), ""), container)
          .forEach(path -> store.find(path, pattern, files::add));
      queue.deleteMessage(message.getMessageId(), message.getPopReceipt());
    } catch (RuntimeException e) {
      LOG.warn("An event stays in the queue for another try. {}", failures.describe(e));
    }
    return files;
  }

  /** The blobs that a message names, in Event Grid's schema or CloudEvents', in Base64 or not. */
  static List<String> paths(String body, String container) {
    String text = body.strip();
    Object parsed;
    try (JsonReader json =
        JsonProviders.createReader(
            text.startsWith("{") || text.startsWith("[")
                ? text.getBytes(UTF_8)
                : Base64.getDecoder().decode(text))) {
      parsed = json.readUntyped();
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      LOG.warn("Dropping a message of the event queue that is not JSON.");
      return List.of();
    }
    String prefix = "/blobServices/default/containers/" + container + "/blobs/";
    List<String> paths = new ArrayList<>();
    for (Object item : parsed instanceof List<?> list ? list : Collections.singletonList(parsed)) {
      if (item instanceof Map<?, ?> event
          && event.get("subject") instanceof String subject
          && subject.startsWith(prefix)
          && subject.length() > prefix.length()
          && !event.containsValue("Microsoft.Storage.BlobDeleted")) {
        paths.add(subject.substring(prefix.length()));
      }
    }
    return List.copyOf(paths);
  }
}
