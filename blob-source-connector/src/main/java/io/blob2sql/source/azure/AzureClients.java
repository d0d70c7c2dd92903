package io.blob2sql.source.azure;

import static io.blob2sql.core.config.ContainerSettings.ACCOUNT_KEY;
import static io.blob2sql.core.config.ContainerSettings.AUTH;
import static io.blob2sql.core.config.ContainerSettings.CLIENT_ID;
import static io.blob2sql.core.config.ContainerSettings.CLIENT_SECRET;
import static io.blob2sql.core.config.ContainerSettings.CONNECTION_STRING;
import static io.blob2sql.core.config.ContainerSettings.CONTAINER;
import static io.blob2sql.core.config.ContainerSettings.ENDPOINT;
import static io.blob2sql.core.config.ContainerSettings.KEY_OR_SAS;
import static io.blob2sql.core.config.ContainerSettings.MANAGED_IDENTITY;
import static io.blob2sql.core.config.ContainerSettings.SAS_TOKEN;
import static io.blob2sql.core.config.ContainerSettings.TENANT_ID;
import static io.blob2sql.core.config.ContainerSettings.WORKLOAD_IDENTITY;
import static io.blob2sql.source.azure.AzureSettings.QUEUE;

import com.azure.core.credential.TokenCredential;
import com.azure.core.http.HttpClient;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.azure.identity.WorkloadIdentityCredentialBuilder;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import com.azure.storage.queue.QueueClient;
import com.azure.storage.queue.QueueClientBuilder;
import io.blob2sql.core.config.EntraHosts;
import io.blob2sql.core.config.SettingException;
import java.net.http.HttpClient.Version;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** Turns settings into a client, without touching the network. */
final class AzureClients {
  private static final Duration SILENCE_LIMIT = Duration.ofSeconds(30);
  private static final Pattern CONTAINER_NAME = Pattern.compile("\\$?[a-z0-9][a-z0-9-]{1,62}");
  private static final Pattern QUEUE_NAME = Pattern.compile("[a-z0-9][a-z0-9-]{2,62}");
  private static final Pattern AZURE_BLOB_HOST =
      Pattern.compile(
          "(?i)(https?://[a-z0-9.-]+)\\.blob\\.(core\\.windows\\.net|storage\\.azure\\.net"
              + "|core\\.usgovcloudapi\\.net|core\\.chinacloudapi\\.cn)/?");
  private static final Pattern SAS = Pattern.compile("(?=(.*[?&])?sig=)[\\w%&=?+/:.,~*-]+");

  /** Shared by all tasks, because the SDK's client cannot be closed. */
  private static final HttpClient HTTP =
      new JdkHttpClientBuilder(java.net.http.HttpClient.newBuilder().version(Version.HTTP_1_1))
          .connectionTimeout(Duration.ofSeconds(10))
          .responseTimeout(SILENCE_LIMIT)
          .readTimeout(SILENCE_LIMIT)
          .build();

  private AzureClients() {}

  static BlobContainerClient container(AzureSettings settings) {
    String container = settings.require(CONTAINER, "to read from Azure");
    if (!CONTAINER_NAME.matcher(container).matches()) {
      throw new SettingException(
          CONTAINER,
          "must be 3 to 63 lower-case letters, digits and hyphens. Folders go in file.pattern.");
    }
    // One quick retry hides a dropped connection. The task's own backoff handles an outage.
    BlobServiceClientBuilder builder =
        new BlobServiceClientBuilder()
            .httpClient(HTTP)
            .addPolicy(new NoContentLength())
            .retryOptions(
                new RequestRetryOptions(
                    RetryPolicyType.FIXED, 2, (Integer) null, 200L, 200L, null));
    String auth = Objects.requireNonNullElse(settings.get(AUTH), KEY_OR_SAS);
    if (!auth.equals(KEY_OR_SAS)) {
      useEntra(builder, settings, auth, container);
    } else {
      settings.forbid(AUTH + "=" + KEY_OR_SAS, TENANT_ID, CLIENT_ID, CLIENT_SECRET);
      String connectionString = settings.get(CONNECTION_STRING);
      if (connectionString != null) {
        settings.forbid(CONNECTION_STRING, ENDPOINT, ACCOUNT_KEY, SAS_TOKEN);
        useConnectionString(builder, connectionString);
      } else {
        useKeyOrSas(builder, settings, container);
      }
    }
    return builder.buildClient().getBlobContainerClient(container);
  }

  /** The event queue, which is in the container's account and shares its login. */
  static @Nullable QueueClient queue(AzureSettings settings, BlobContainerClient container) {
    String name = settings.get(QUEUE);
    if (name == null) {
      return null;
    }
    if (!QUEUE_NAME.matcher(name).matches()) {
      throw new SettingException(QUEUE, "must be 3 to 63 lower-case letters, digits and hyphens.");
    }
    Matcher azure = AZURE_BLOB_HOST.matcher(container.getAccountUrl());
    String endpoint = settings.connectionField("QueueEndpoint");
    if (endpoint == null && azure.matches()) {
      endpoint = azure.group(1) + ".queue." + azure.group(2);
    }
    try {
      return new QueueClientBuilder()
          .endpoint(Objects.requireNonNull(endpoint))
          .queueName(name)
          .pipeline(container.getHttpPipeline())
          .buildClient();
    } catch (RuntimeException e) {
      throw new SettingException(
          QUEUE,
          "needs an account at one of Azure's own hosts, or a QueueEndpoint in "
              + CONNECTION_STRING
              + ".");
    }
  }

  private static void useConnectionString(BlobServiceClientBuilder builder, String text) {
    try {
      builder.connectionString(Endpoint.blobHosts(text));
    } catch (RuntimeException e) {
      throw new SettingException(
          CONNECTION_STRING,
          "is not a connection string. Copy it whole from the storage account's Access keys page.");
    }
  }

  private static void useKeyOrSas(
      BlobServiceClientBuilder builder, AzureSettings settings, String container) {
    Endpoint endpoint =
        new Endpoint(settings.require(ENDPOINT, "without " + CONNECTION_STRING), container);
    builder.endpoint(endpoint.url());
    String sasInEndpoint = endpoint.sas();
    String key = settings.get(ACCOUNT_KEY);
    if (sasInEndpoint != null) {
      settings.forbid("a SAS in " + ENDPOINT, ACCOUNT_KEY, SAS_TOKEN);
      builder.sasToken(checkedSas(ENDPOINT, sasInEndpoint));
    } else if (key != null) {
      settings.forbid(ACCOUNT_KEY, SAS_TOKEN);
      builder.credential(new StorageSharedKeyCredential(endpoint.account(), checkedKey(key)));
    } else {
      String purpose = "unless %s is set or %s names an Entra login".formatted(ACCOUNT_KEY, AUTH);
      builder.sasToken(checkedSas(SAS_TOKEN, settings.require(SAS_TOKEN, purpose)));
    }
  }

  private static String checkedKey(String key) {
    try {
      Base64.getDecoder().decode(key);
      return key;
    } catch (IllegalArgumentException e) {
      throw new SettingException(ACCOUNT_KEY, "is not Base64. Copy the whole key.");
    }
  }

  private static String checkedSas(String setting, String sas) {
    if (!SAS.matcher(sas).matches() || sas.contains("://")) {
      throw new SettingException(setting, "does not hold a SAS like sv=...&sp=rl&sig=...");
    }
    return sas;
  }

  private static void useEntra(
      BlobServiceClientBuilder builder, AzureSettings settings, String auth, String container) {
    String chosen = AUTH + "=" + auth;
    settings.forbid(chosen, CONNECTION_STRING, ACCOUNT_KEY, SAS_TOKEN);
    Endpoint endpoint = new Endpoint(settings.require(ENDPOINT, "for " + chosen), container);
    if (!endpoint.isHttps() || endpoint.sas() != null) {
      throw new SettingException(
          ENDPOINT, "must be an https URL without a SAS for " + chosen + ".");
    }
    try {
      EntraHosts.ofWorker(EntraHosts.BLOB_STORAGE).check(ENDPOINT, endpoint.host());
    } catch (ConfigException e) {
      throw new SettingException(ENDPOINT, e);
    }
    try {
      builder.endpoint(endpoint.url()).credential(credential(settings, auth, chosen));
    } catch (IllegalArgumentException e) {
      throw new SettingException(
          AUTH, "cannot be used: " + new AzureFailures(settings.secrets()).describe(e));
    }
  }

  private static TokenCredential credential(AzureSettings settings, String auth, String chosen) {
    String clientId = settings.get(CLIENT_ID);
    String tenantId = settings.get(TENANT_ID);
    if (auth.equals(MANAGED_IDENTITY)) {
      settings.forbid(chosen, CLIENT_SECRET);
      return new ManagedIdentityCredentialBuilder().httpClient(HTTP).clientId(clientId).build();
    }
    if (auth.equals(WORKLOAD_IDENTITY)) {
      settings.forbid(chosen, CLIENT_SECRET);
      WorkloadIdentityCredentialBuilder workload =
          new WorkloadIdentityCredentialBuilder().httpClient(HTTP).clientId(clientId);
      return (tenantId == null ? workload : workload.tenantId(tenantId)).build();
    }
    return new ClientSecretCredentialBuilder()
        .httpClient(HTTP)
        .tenantId(settings.require(TENANT_ID, "for " + chosen))
        .clientId(settings.require(CLIENT_ID, "for " + chosen))
        .clientSecret(settings.require(CLIENT_SECRET, "for " + chosen))
        .build();
  }
}
