package io.blob2sql.source.azure;

import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.CopyStatusType;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.queue.QueueClient;
import io.blob2sql.core.config.ContainerSettings;
import io.blob2sql.core.files.FilePattern;
import io.blob2sql.source.store.Announcements;
import io.blob2sql.source.store.Store;
import io.blob2sql.source.store.StoredFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A container in Blob Storage or Data Lake Storage. */
public final class AzureStore implements Store {
  private static final int PROBED_BLOBS = 100;

  private final BlobContainerClient container;
  private final AzureFailures failures;
  private final String id;
  private final AzureSettings settings;
  private final @Nullable String sas;
  private final @Nullable QueueClient queue;

  /** Checks the settings, and makes no request. */
  public AzureStore(AzureSettings settings) {
    container = AzureClients.container(settings);
    queue = AzureClients.queue(settings, container);
    sas = settings.sas();
    this.settings = settings;
    failures = new AzureFailures(settings.secrets());
    id = container.getAccountName() + "/" + container.getBlobContainerName();
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public void list(FilePattern pattern, Consumer<StoredFile> found) {
    for (String prefix : prefixes(pattern)) {
      ListBlobsOptions options =
          under(prefix)
              .setDetails(new BlobListDetails().setRetrieveMetadata(true).setRetrieveCopy(true));
      forEach(
          () -> container.listBlobs(options, null),
          item -> {
            Map<String, String> captures = pattern.match(item.getName());
            if (captures != null && isFinishedFile(item)) {
              found.accept(new AzureBlob(container, failures, sas, id, item, captures));
            }
          });
    }
  }

  @Override
  public @Nullable Announcements announcements() {
    return queue == null
        ? null
        : new EventQueue(queue, this, failures, container.getBlobContainerName());
  }

  /** Hands over the blob as a listing would, if it exists and matches. */
  void find(String path, FilePattern pattern, Consumer<StoredFile> found) {
    Map<String, String> captures = pattern.match(path);
    if (captures == null) {
      return;
    }
    BlobProperties blob;
    try {
      blob = container.getBlobClient(path).getProperties();
    } catch (BlobStorageException e) {
      if (e.getStatusCode() == 404) {
        return;
      }
      throw e;
    }
    BlobItem item =
        new BlobItem()
            .setName(path)
            .setMetadata(blob.getMetadata())
            .setProperties(
                new BlobItemProperties()
                    .setETag(blob.getETag())
                    .setLastModified(blob.getLastModified())
                    .setContentLength(blob.getBlobSize())
                    .setAccessTier(blob.getAccessTier())
                    .setCopyStatus(blob.getCopyStatus()));
    if (isFinishedFile(item)) {
      found.accept(new AzureBlob(container, failures, sas, id, item, captures));
    }
  }

  @Override
  public void probe(FilePattern pattern) {
    AzureProbe probe = new AzureProbe(settings);
    probe.attempt(
        ContainerSettings.CONTAINER,
        "list and read the container",
        () ->
            container
                .listBlobs(new ListBlobsOptions().setMaxResultsPerPage(PROBED_BLOBS), null)
                .iterableByPage()
                .iterator()
                .next()
                .getValue()
                .stream()
                .filter(item -> item.getProperties().getCustomerProvidedKeySha256() == null)
                .filter(item -> pattern.match(item.getName()) != null)
                .limit(1)
                .forEach(item -> find(item.getName(), pattern, stored -> {})));
    QueueClient events = queue;
    if (events != null) {
      probe.attempt(AzureSettings.QUEUE, "read the event queue", events::peekMessage);
    }
  }

  /** Azure's prefixes heed case and patterns do not, so each folder's spellings are looked up. */
  private List<String> prefixes(FilePattern pattern) {
    List<String> prefixes = List.of("");
    for (String folder : pattern.leadingFolders()) {
      List<String> spellings = new ArrayList<>();
      for (String parent : prefixes) {
        forEach(
            () -> container.listBlobsByHierarchy("/", under(parent), null),
            item -> {
              if (Boolean.TRUE.equals(item.isPrefix())
                  && item.getName().equalsIgnoreCase(parent + folder + "/")) {
                spellings.add(item.getName());
              }
            });
      }
      // A folder can be named on two pages.
      prefixes = spellings.stream().distinct().toList();
    }
    return prefixes;
  }

  private static ListBlobsOptions under(String prefix) {
    return new ListBlobsOptions().setPrefix(prefix.isEmpty() ? null : prefix);
  }

  static boolean isFinishedFile(BlobItem item) {
    boolean folder =
        (item.getName().endsWith("/") && item.getProperties().getContentLength() == 0)
            || (item.getMetadata() != null
                && item.getMetadata().entrySet().stream()
                    .anyMatch(entry ->
                        entry.getKey().equalsIgnoreCase("hdi_isfolder")
                            && Boolean.parseBoolean(entry.getValue())));
    CopyStatusType copy = item.getProperties().getCopyStatus();
    return !folder && (copy == null || copy == CopyStatusType.SUCCESS);
  }

  /** The SDK's exceptions become outages, and the action's own pass through. */
  private void forEach(Supplier<Iterable<BlobItem>> listing, Consumer<BlobItem> action) {
    Iterator<BlobItem> items = request(() -> listing.get().iterator());
    while (request(items::hasNext)) {
      action.accept(request(items::next));
    }
  }

  private <T> T request(Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException e) {
      throw failures.outage(e);
    }
  }
}
