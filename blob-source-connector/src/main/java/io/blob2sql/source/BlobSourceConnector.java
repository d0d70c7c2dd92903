package io.blob2sql.source;

import io.blob2sql.core.Text;
import io.blob2sql.core.Version;
import io.blob2sql.core.config.Mistakes;
import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.config.SettingException;
import io.blob2sql.core.files.FilePattern;
import io.blob2sql.source.azure.AzureSettings;
import io.blob2sql.source.store.Store;
import io.blob2sql.source.transfer.SourceOffsets;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;

/** Sends the exact bytes of each file in an Azure container or a local folder to a topic. */
public final class BlobSourceConnector extends SourceConnector {
  private Map<String, String> settings = Map.of();
  private boolean hasQueue;

  @Override
  public String version() {
    return Version.CURRENT;
  }

  @Override
  public ConfigDef config() {
    return SourceConfig.definition();
  }

  @Override
  public Config validate(Map<String, String> settings) {
    return validate(settings, Store::probe);
  }

  /** {@code probe} runs only on a store whose settings are sound on their face. */
  Config validate(Map<String, String> settings, BiConsumer<Store, FilePattern> probe) {
    Mistakes mistakes = new Mistakes(config(), settings);
    mistakes.refusePlaceholders();
    DeliveryRules.violations(settings).forEach(mistakes::add);
    SourceConfig config = new SourceConfig(mistakes.soundSettings(SourceConfig.TOPIC, "topic"));
    mistakes.check(() -> PostProcessSettings.folder(config));
    mistakes.check(() -> PostProcessSettings.removal(config));
    boolean reachable =
        mistakes.check(
            () -> probe.accept(config.wholeStore(), config.pattern()),
            SourceConfig.storeSettings());
    if (reachable || !ReadingSettings.readsBlobs(config)) {
      mistakes.check(() -> LayoutSettings.read(config), ReadingSettings.XML_SCHEMA);
    }
    return mistakes.toConfig();
  }

  @Override
  public void start(Map<String, String> settings) {
    List<SettingException> violations = DeliveryRules.violations(settings);
    if (!violations.isEmpty()) {
      throw violations.get(0);
    }
    SourceConfig config = new SourceConfig(settings);
    config.check();
    hasQueue = new AzureSettings(config).hasQueue();
    this.settings = settings;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return BlobSourceTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    // A queue gives each event to any one reader, and not to the task that owns the file.
    int count = hasQueue ? 1 : maxTasks;
    return IntStream.range(0, count)
        .mapToObj(index -> BlobSourceTask.settings(settings, index, count))
        .toList();
  }

  /** All progress is in Connect's offsets, and each path belongs to one task. */
  @Override
  public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> settings) {
    return ExactlyOnceSupport.SUPPORTED;
  }

  @Override
  public boolean alterOffsets(
      Map<String, String> settings, Map<Map<String, ?>, Map<String, ?>> offsets) {
    offsets.forEach((partition, offset) ->
        SourceOffsets.checkAltered(
            partition, offset, (store, path) -> checkResend(settings, store, path)));
    return true;
  }

  /** With a wrong store or path, the request would succeed and nothing would be sent. */
  private static void checkResend(Map<String, String> settings, String store, String path) {
    SourceConfig config = new SourceConfig(settings);
    String own = config.store().id();
    if (!own.equals(store)) {
      throw new DataException(
          "This connector's store is %s, not %s."
              .formatted(Text.printable(own), Text.printable(store)));
    }
    if (path.startsWith("/") || config.pattern().match(path) == null) {
      throw new DataException(
          "%s does not match file.pattern. Give the path within the container or folder; for an entry of an archive, the archive's."
              .formatted(Text.printable(path)));
    }
  }

  @Override
  public void stop() {}
}
