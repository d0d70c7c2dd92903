package io.blob2sql.source;

import static io.blob2sql.source.Harness.envelope;
import static io.blob2sql.source.Harness.join;
import static io.blob2sql.source.Harness.randomBytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.AccessTier;
import com.azure.storage.blob.models.BlobHttpHeaders;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.blob.specialized.BlobLeaseClient;
import com.azure.storage.blob.specialized.BlobLeaseClientBuilder;
import com.azure.storage.queue.QueueClient;
import com.azure.storage.queue.QueueClientBuilder;
import io.blob2sql.source.store.StoreException;
import io.blob2sql.testing.servers.AzuriteServer;
import io.blob2sql.testing.servers.StorageRelay;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AzureContainerIT extends StoreContract {
  private static final String CONTAINER = "azure.storage.container.name";
  private static final String CONNECTION_STRING = "azure.storage.connection.string";
  private static final String ENDPOINT = "azure.storage.endpoint";

  private final AzuriteServer azurite = AzuriteServer.shared();
  private final BlobContainerClient container = azurite.newContainer();

  @Override
  Map<String, String> storeSettings() {
    return Map.of(
        "azure.storage.connection.string",
        azurite.connectionString(),
        CONTAINER,
        container.getBlobContainerName());
  }

  @Override
  String storeId() {
    return "devstoreaccount1/" + container.getBlobContainerName();
  }

  @Override
  void put(String path, byte[] bytes) {
    container.getBlobClient(path).upload(BinaryData.fromBytes(bytes), true);
  }

  @Override
  void delete(String path) {
    container.getBlobClient(path).delete();
  }

  @Test
  void logsInWithAKeyOrASas() throws Exception {
    put("a b+c.xml");
    for (Map<String, String> login :
        List.of(
            login("azure.storage.account.key", azurite.accountKey()),
            login("azure.storage.sas.token", "?" + sas("rl")),
            login(ENDPOINT, container.getBlobContainerUrl() + "?" + sas("rl")))) {
      try (Harness fresh = new Harness()) {
        fresh.start(login);
        SourceRecord record = fresh.take(1).get(0);
        assertThat(record.key()).isEqualTo("a b+c.xml");
        assertThat(envelope(record).file().store()).isEqualTo(storeId());
      }
    }
  }

  @Test
  void aMissingPermissionIsLoggedWithoutTheSasAndRejectsNothing() throws Exception {
    put("a.xml");
    String sas = sas("l");
    String signature = sas.replaceAll(".*sig=([^&]*).*", "$1");
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream original = System.err;
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      worker.start(login(ENDPOINT, azurite.endpoint() + "?" + sas));
      for (int i = 0; i < 100 && !log.toString(UTF_8).contains("Cannot read"); i++) {
        assertThat(worker.poll()).isEmpty();
      }
    } finally {
      System.setErr(original);
    }

    assertThat(log.toString(UTF_8)).contains("Cannot read a.xml", "403").doesNotContain(signature);
    assertThat(log.toString(UTF_8).lines().filter(line -> !line.contains(" INFO "))).hasSize(1);
  }

  @Test
  void aSmallBlobCostsOneRequest() throws Exception {
    put("a.xml");
    put("b.xml");
    try (StorageRelay relay = new StorageRelay(azurite.endpoint())) {
      worker.start(login(ENDPOINT, relay.endpoint() + "?" + sas("rl")));
      worker.take(2);
      worker.assertQuiet();
      worker.close();

      assertThat(relay.blobRequests).containsExactlyInAnyOrder("GET a.xml", "GET b.xml");
    }
  }

  @Test
  void anAnswerThatIsCutShortIsAskedForAgain() throws Exception {
    put("big.bin", randomBytes(1_200_000));
    try (StorageRelay relay = new StorageRelay(azurite.endpoint())) {
      relay.answersToCut.set(4);
      worker.start(login(ENDPOINT, relay.endpoint() + "?" + sas("rl")));

      assertThat(join(worker.takeThrough(Harness::endsFile))).isEqualTo(randomBytes(1_200_000));
      assertThat(relay.answersToCut).hasNegativeValue();
      worker.close();
    }
  }

  /** 403 is also what a SAS gets once it has expired. */
  @ParameterizedTest
  @ValueSource(ints = {-1, 403, 429, 503})
  void outlastsAFaultInTheMiddleOfAFileAndOfAnArchive(int status) throws Exception {
    worker.acknowledges = true;
    byte[] content = randomBytes(status > 0 ? 1_600_000 : 14_000_000);
    put("big", status > 0 ? content : Archives.zip(Map.of("a", content)));
    try (StorageRelay relay = new StorageRelay(azurite.endpoint())) {
      Map<String, String> settings = login(ENDPOINT, relay.endpoint() + "?" + sas("rl"));
      settings.put("download.buffer.bytes", "1000000");
      settings.put("poll.interval.ms", "99000");
      worker.start(settings);
      List<SourceRecord> records = new ArrayList<>(worker.take(1));

      relay.refuseWith = status;
      records.addAll(worker.takeUntil(taken -> relay.refusals.get() > 2));
      relay.refuseWith = 0;
      records.addAll(worker.takeThrough(Harness::endsFile));

      assertThat(join(records)).isEqualTo(content);
      worker.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"403, stall.timeout.ms", "503, after 3 retries"})
  void onlyARefusalCountsTowardsTheStallTimeout(int status, String message) throws Exception {
    try (StorageRelay relay = new StorageRelay(azurite.endpoint())) {
      relay.refuseWith = status;
      Map<String, String> settings = login(ENDPOINT, relay.endpoint() + "?" + sas("rl"));
      settings.putAll(Map.of("stall.timeout.ms", "1000", "max.retries", "3"));
      worker.start(settings);

      assertThatThrownBy(() -> worker.take(1))
          .hasMessageContainingAll(message, "Azure answered " + status)
          .hasMessageNotContaining("sig=");
      worker.close();
    }
  }

  @Test
  void anArchiveThatIsDeletedMidwayGetsANotice() throws Exception {
    put("a.gz", Archives.gzip(randomBytes(25_000_000)));
    worker.start(settings());
    worker.take(1);

    delete("a.gz");

    assertThat(worker.takeThrough(Harness::isNotice)).noneMatch(Harness::endsFile);
  }

  @Test
  void tasksOnOneWorkerShareTheirListings() throws Exception {
    for (int i = 0; i < 30; i++) {
      put(i + ".xml");
    }
    try (StorageRelay relay = new StorageRelay(azurite.endpoint());
        Harness second = new Harness();
        Harness third = new Harness()) {
      Map<String, String> settings = login(ENDPOINT, relay.endpoint() + "?" + sas("rl"));
      settings.put("poll.interval.ms", "300");
      List<Harness> tasks = List.of(worker, second, third);
      List<SourceRecord> records = new ArrayList<>();
      for (int i = 0; i < tasks.size(); i++) {
        tasks.get(i).start(BlobSourceTask.settings(settings, i, tasks.size()));
      }
      for (Harness task : tasks) {
        records.addAll(task.take(1));
        records.addAll(task.takeUntilQuiet());
      }
      int before = relay.listings.get();
      long start = System.nanoTime();

      await().until(() -> relay.listings.get() >= before + 7);

      // Three tasks that each listed would get there in three intervals at most.
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .isGreaterThan(Duration.ofMillis(1_200));
      assertThat(records).extracting(SourceRecord::key).hasSize(30).doesNotHaveDuplicates();
      worker.close();
    }
  }

  @Test
  void findsFilesByTheirEventsAndTheRestByListing() throws Exception {
    Map<String, String> settings = withQueue();
    QueueClient queue =
        new QueueClientBuilder()
            .connectionString(settings.get(CONNECTION_STRING))
            .queueName(container.getBlobContainerName())
            .buildClient();
    queue.create();
    assertThat(mistakes(settings)).isEmpty();
    put("before.xml");
    settings.put("poll.interval.ms", "99000");
    settings.put("file.pattern", "*.xml");
    worker.start(settings);
    worker.take(1);
    for (String path : List.of("a b+%20é.xml", "plain.xml", "silent.xml", "other.txt")) {
      put(path);
    }

    queue.sendMessage("not JSON");
    queue.sendMessage(Base64.getEncoder().encodeToString(event("a b+%20é.xml").getBytes(UTF_8)));
    for (String path : List.of("plain.xml", "plain.xml", "before.xml", "gone.xml", "other.txt")) {
      queue.sendMessage(event(path));
    }

    assertThat(worker.take(2))
        .extracting(SourceRecord::key)
        .containsExactlyInAnyOrder("a b+%20é.xml", "plain.xml");
    await().until(() -> queue.getProperties().getApproximateMessagesCountLong() == 0);
    worker.assertQuiet();
    queue.delete();
    worker.start(settings);
    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("silent.xml");
    worker.assertQuiet();
  }

  @Test
  void aLeasedBlobIsSentOnceAndDeletedWhenItIsFree() throws Exception {
    put("a.xml");
    BlobLeaseClient lease =
        new BlobLeaseClientBuilder().blobClient(container.getBlobClient("a.xml")).buildClient();
    lease.acquireLease(-1);
    worker.start(settings("post.process.action", "delete"));

    worker.acknowledge(worker.take(1));
    worker.assertQuiet();
    assertThat(paths()).containsExactly("a.xml");

    lease.releaseLease();
    await().until(() -> paths().isEmpty());
  }

  @Test
  void movesWithASas() throws Exception {
    put("a.xml");
    Map<String, String> settings = login("azure.storage.sas.token", sas("rcwdl"));
    settings.putAll(Map.of("post.process.action", "move", "post.process.path", "done/"));
    worker.start(settings);

    worker.acknowledge(worker.take(1));

    await().until(() -> paths().equals(List.of("done/a.xml")));
  }

  @Test
  void validationTriesTheStoreAndPinsEachMistake() throws Exception {
    put("a.xml");
    String key = "azure.storage.account.key";
    String token = "azure.storage.sas.token";
    String expired =
        container.generateSas(
            new BlobServiceSasSignatureValues(
                OffsetDateTime.now(ZoneOffset.UTC).minusHours(1),
                BlobContainerSasPermission.parse("rl")));

    assertThat(mistakes(settings())).isEmpty();
    assertThat(mistakes(login(key, "c2VjcmV0"))).containsOnlyKeys(key);
    assertThat(mistakes(login(token, sas("l")))).containsOnlyKeys(token);
    assertThat(mistakes(login(token, expired)))
        .containsOnlyKeys(token)
        .asString()
        .contains("expired")
        .doesNotContain(expired.replaceAll(".*sig=([^&]*).*", "$1"));
    assertThat(mistakes(withQueue())).containsOnlyKeys("azure.storage.queue.name");
    try (StorageRelay relay = new StorageRelay(azurite.endpoint())) {
      relay.refuseWith = -1;
      assertThat(mistakes(login(ENDPOINT, relay.endpoint() + "?" + sas("rl"))))
          .containsOnlyKeys(ENDPOINT);
    }
    container.delete();
    assertThat(mistakes(settings())).containsOnlyKeys(CONTAINER);
  }

  private Map<String, String> withQueue() {
    Map<String, String> settings =
        settings("azure.storage.queue.name", container.getBlobContainerName());
    settings.put(
        CONNECTION_STRING,
        azurite.connectionString() + ";QueueEndpoint=" + azurite.queueEndpoint());
    return settings;
  }

  private String event(String path) {
    return """
    {"eventType": "Microsoft.Storage.BlobCreated", "data": {"api": "PutBlob"},
     "subject": "/blobServices/default/containers/%s/blobs/%s"}
    """
        .formatted(container.getBlobContainerName(), path);
  }

  @Test
  void aMissingContainerIsNamed() {
    container.delete();

    assertThatThrownBy(() -> SourceFiles.list(settings()))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("ContainerNotFound", CONTAINER);
  }

  @Test
  void skipsFolderMarkers() throws Exception {
    put("lake", new byte[0]);
    container.getBlobClient("lake").setMetadata(Map.of("hdi_isfolder", "true"));
    put("slash/", new byte[0]);
    put("lake/a.xml");
    worker.start(settings());

    assertThat(worker.take(1)).extracting(SourceRecord::key).containsExactly("lake/a.xml");
    worker.assertQuiet();
  }

  @Test
  void sendsTheStoredBytesOfAGzipEncodedBlob() throws Exception {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(stored)) {
      gzip.write(new byte[5_000]);
    }
    put("a.json", stored.toByteArray());
    container
        .getBlobClient("a.json")
        .setHttpHeaders(new BlobHttpHeaders().setContentEncoding("gzip"));
    worker.start(settings("file.compression.type", "none"));

    assertThat(join(worker.take(1))).isEqualTo(stored.toByteArray());
  }

  @Test
  void anArchivedBlobGetsANoticeAndIsSentAfterRehydration() throws Exception {
    put("cold.xml", randomBytes(8));
    BlobClient blob = container.getBlobClient("cold.xml");
    blob.setAccessTier(AccessTier.ARCHIVE);
    worker.start(settings());
    assertThat(envelope(worker.take(1).get(0)).toString()).contains("archive tier");
    worker.assertQuiet();

    blob.setAccessTier(AccessTier.HOT);

    assertThat(join(worker.take(1))).isEqualTo(randomBytes(8));
  }

  private Map<String, String> login(String name, String value) {
    return Harness.settings(
        CONTAINER, container.getBlobContainerName(), ENDPOINT, azurite.endpoint(), name, value);
  }

  private String sas(String permissions) {
    return AzuriteServer.sas(container, permissions, Instant.now().plusSeconds(3_600));
  }
}
