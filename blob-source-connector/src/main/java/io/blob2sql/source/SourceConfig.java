package io.blob2sql.source;

import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.core.config.ContainerSettings;
import io.blob2sql.core.config.SettingException;
import io.blob2sql.core.config.SettingGroup;
import io.blob2sql.core.files.FilePattern;
import io.blob2sql.core.metrics.Stall;
import io.blob2sql.source.azure.AzureSettings;
import io.blob2sql.source.azure.AzureStore;
import io.blob2sql.source.store.LocalStore;
import io.blob2sql.source.store.Store;
import io.blob2sql.source.store.WithoutFolder;
import io.blob2sql.source.transfer.TransferSettings;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The source's settings. */
final class SourceConfig extends AbstractConfig {
  static final String TOPIC = "topic";
  static final String LOCAL_DIRECTORY = LocalStore.SETTING;
  static final String FILE_PATTERN = "file.pattern";
  static final String MIN_AGE = "file.min.age.ms";
  static final String POLL_INTERVAL = "poll.interval.ms";
  static final String DOWNLOAD_THREADS = "download.threads";
  static final String DOWNLOAD_BUFFER = "download.buffer.bytes";
  static final String MAX_RETRIES = "max.retries";
  static final String CLEANUP_DELAY = "offsets.cleanup.delay.ms";

  private static final int AZURE_THREADS = 16;
  private static final long LISTING_MILLIS = 5_000;
  private static final long LISTING_WITH_QUEUE_MILLIS = 300_000;
  private static final long YEAR_MILLIS = 366L * 24 * 60 * 60 * 1000;
  private static final Pattern TOPIC_NAME = Pattern.compile("[A-Za-z0-9._-]{1,249}");

  private final Map<String, String> given;

  SourceConfig(Map<String, String> settings) {
    super(definition(), settings, false);
    given = settings;
  }

  static ConfigDef definition() {
    ConfigDef definition = new ConfigDef();
    SettingGroup files = new SettingGroup(definition, "Files", Importance.HIGH);
    files.define(
        TOPIC,
        ConfigDef.Type.STRING,
        ConfigDef.NO_DEFAULT_VALUE,
        SourceConfig::checkTopic,
        "Topic",
        "The topic that receives the files. It must not be compacted.");
    files.define(
        FILE_PATTERN,
        ConfigDef.Type.STRING,
        "**",
        SourceConfig::checkPattern,
        "File pattern",
        "A case-insensitive glob on paths. * stays within a folder, ** crosses folders, {a,b} is a choice and {name} captures a folder.");
    files.optional(
        LOCAL_DIRECTORY,
        ConfigDef.Type.STRING,
        "Local folder",
        "A folder to read in place of Azure. It must be under one in the worker's "
            + AllowedPaths.VARIABLE
            + ".");
    AzureSettings.define(definition);
    LayoutSettings.define(definition);
    PostProcessSettings.define(definition);
    SettingGroup pace = new SettingGroup(definition, "Timing and memory", Importance.LOW);
    pace.define(
        MIN_AGE,
        ConfigDef.Type.LONG,
        1_000L,
        Range.between(0, YEAR_MILLIS),
        "Minimum file age (ms)",
        "How long a file must stay unchanged before it is read. Set it above the longest pause of a writer that fills files in place.");
    pace.define(
        POLL_INTERVAL,
        ConfigDef.Type.LONG,
        null,
        unsetOr(Range.between(1, YEAR_MILLIS)),
        "Listing interval (ms)",
        "The pause between the end of one listing and the start of the next. The default is 5 seconds, or 5 minutes with an event queue.");
    pace.define(
        DOWNLOAD_THREADS,
        ConfigDef.Type.INT,
        null,
        unsetOr(Range.between(0, 256)),
        "Download threads",
        "How many reads each task has under way. The default is 16 for Azure, and for a local folder 0, which reads on the task's own thread. Raise it for a network share.");
    pace.define(
        DOWNLOAD_BUFFER,
        ConfigDef.Type.LONG,
        16_000_000L,
        Range.atLeast(2 * TransferSettings.CHUNK_BYTES),
        "Download buffer (bytes)",
        "The most that each task reads ahead of Kafka. One file gets at most half.");
    pace.define(
        CLEANUP_DELAY,
        ConfigDef.Type.LONG,
        3_600_000L,
        Range.between(-1, YEAR_MILLIS),
        "Offset clean-up delay (ms)",
        "How long a file must be missing from the listings before its offset is deleted. -1 neither deletes nor merges offsets.");
    SettingGroup failures = new SettingGroup(definition, "Failures", Importance.LOW);
    failures.define(
        MAX_RETRIES,
        ConfigDef.Type.INT,
        -1,
        Range.atLeast(-1),
        "Retries",
        "How often to try a listing or a read again in an outage before the task fails. The pauses grow to 30 seconds. -1 means no limit.");
    Stall.define(
        failures,
        "How long the store may refuse the login, be missing or leave a call unanswered before the task fails.");
    return definition;
  }

  /**
   * Checks the settings against each other, without a request to the store.
   *
   * @throws SettingException naming the setting to correct
   */
  void check() {
    store();
    transferSettings(new TransferSettings.Share("", 0, 1));
  }

  /**
   * Makes no request to the store.
   *
   * @throws SettingException if the settings do not name exactly one store that may be used
   */
  Store store() {
    String moved = PostProcessSettings.folder(this);
    return moved == null ? wholeStore() : new WithoutFolder(wholeStore(), moved);
  }

  /** The names of the settings that {@link #wholeStore} reads. */
  static String[] storeSettings() {
    ConfigDef azure = new ConfigDef();
    AzureSettings.define(azure);
    return Stream.concat(azure.names().stream(), Stream.of(LOCAL_DIRECTORY)).toArray(String[]::new);
  }

  /** As {@link #store}, with the folder that files are moved to. */
  Store wholeStore() {
    AzureSettings azure = new AzureSettings(this);
    if (azure.isUsed() == isLocal()) {
      throw new SettingException(
          LOCAL_DIRECTORY,
          isLocal()
              ? "cannot be used with the azure.storage settings. Remove one of them."
              : "or %s, with %s or %s, must say where the files are."
                  .formatted(
                      ContainerSettings.CONTAINER,
                      ContainerSettings.CONNECTION_STRING,
                      ContainerSettings.ENDPOINT));
    }
    if (!isLocal()) {
      return new AzureStore(azure);
    }
    try {
      return new LocalStore(
          AllowedPaths.ofWorker().check(LOCAL_DIRECTORY, getString(LOCAL_DIRECTORY)));
    } catch (ConfigException e) {
      throw new SettingException(LOCAL_DIRECTORY, e);
    }
  }

  FilePattern pattern() {
    return new FilePattern(getString(FILE_PATTERN));
  }

  TransferSettings transferSettings(TransferSettings.Share share) {
    Long interval = getLong(POLL_INTERVAL);
    long defaultInterval =
        new AzureSettings(this).hasQueue() ? LISTING_WITH_QUEUE_MILLIS : LISTING_MILLIS;
    Integer threads = getInt(DOWNLOAD_THREADS);
    int defaultThreads = isLocal() ? 0 : AZURE_THREADS;
    return new TransferSettings(
        getString(TOPIC),
        pattern(),
        getLong(MIN_AGE),
        interval == null ? defaultInterval : interval,
        threads == null ? defaultThreads : threads,
        getLong(DOWNLOAD_BUFFER),
        LayoutSettings.read(this),
        PostProcessSettings.removal(this),
        !DeliveryRules.toleratesErrors(given) && !DeliveryRules.hasTransforms(given),
        getLong(CLEANUP_DELAY),
        new TransferSettings.Patience(getLong(Stall.SETTING), getInt(MAX_RETRIES)),
        share);
  }

  private boolean isLocal() {
    String folder = getString(LOCAL_DIRECTORY);
    return folder != null && !folder.isEmpty();
  }

  private static void checkTopic(String name, @Nullable Object value) {
    if (!(value instanceof String topic) || !TOPIC_NAME.matcher(topic).matches()) {
      throw new SettingException(name, "must be one name of letters, digits, '.', '_' and '-'.");
    }
  }

  private static void checkPattern(String name, @Nullable Object value) {
    try {
      var _ = new FilePattern(value == null ? "" : value.toString());
    } catch (IllegalArgumentException e) {
      throw new SettingException(name, "is not valid. " + e.getMessage());
    }
  }

  private static ConfigDef.Validator unsetOr(Range range) {
    return (name, value) -> {
      if (value != null) {
        range.ensureValid(name, value);
      }
    };
  }
}
