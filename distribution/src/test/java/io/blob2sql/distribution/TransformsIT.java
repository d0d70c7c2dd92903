package io.blob2sql.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.core.Version;
import io.blob2sql.testing.kafka.Broker;
import io.blob2sql.testing.kafka.KafkaVersion;
import io.blob2sql.testing.kafka.PluginArchive;
import io.blob2sql.testing.kafka.Worker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The transforms in a worker's plugin class loader, from the zip and from their own jar. */
class TransformsIT {
  private static final String PACKAGE = "io.blob2sql.transforms.";
  private static final String STRINGS = "org.apache.kafka.connect.storage.StringConverter";
  private static final String LETTERS = "éßŁőЖλאع٣ก表한€ğāĉ";
  private static final List<String> ENCODINGS =
      List.of(
          """
          UTF-8,UTF-8 without BOM,UTF-16LE,UTF-16BE,UTF-32LE,UTF-32BE,US-ASCII,UTF-7,BIG5,EUC-JP,\
          EUC-KR,GB2312,GB18030,JOHAB,SHIFT-JIS,CP875,CP866,IBM00858,IBM037,IBM273,IBM437,IBM500,\
          IBM737,IBM775,IBM850,IBM852,IBM855,IBM857,IBM860,IBM861,IBM863,IBM864,IBM865,IBM869,\
          IBM870,IBM01140,IBM01141,IBM01142,IBM01143,IBM01144,IBM01145,IBM01146,IBM01147,IBM01148,\
          IBM01149,ISO-2022-JP,ISO-2022-KR,ISO-8859-1,ISO-8859-2,ISO-8859-3,ISO-8859-4,ISO-8859-5,\
          ISO-8859-6,ISO-8859-7,ISO-8859-8,ISO-8859-9,ISO-8859-13,ISO-8859-15,WINDOWS-874,\
          WINDOWS-1250,WINDOWS-1251,WINDOWS-1252,WINDOWS-1253,WINDOWS-1254,WINDOWS-1255,\
          WINDOWS-1256,WINDOWS-1257,WINDOWS-1258\
          """
              .split(",", -1));

  @TempDir Path folder;
  private final List<Map<String, String>> connectors = new ArrayList<>();
  private final Map<String, String> expected = new HashMap<>();

  @Test
  void theZipReadsEveryEncodingOnTheNewestKafka() throws IOException {
    for (String encoding : ENCODINGS) {
      addEncoding(encoding);
    }
    addChains();

    try (Broker broker = Broker.start(KafkaVersion.V4_4)) {
      run(broker, Worker.on(broker));
    }
  }

  @Test
  void theJarOfTheirOwnRunsOnTheOldestKafka() throws IOException {
    Path jar =
        PluginArchive.find().resolveSibling("blob2sql-transforms-" + Version.CURRENT + ".jar");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .noneMatch(name ->
              name.matches(
                  "(com/azure|org/postgresql|org/h2|org/apache/kafka|io/blob2sql/s(ource|ink))/.*"));
    }
    Path plugins = Files.createDirectories(folder.resolve("plugins"));
    Files.copy(jar, plugins.resolve("transforms.jar"));
    unzipWithoutTransforms(plugins.resolve("source"));
    addEncoding("UTF-7");
    addChains();

    try (Broker broker = Broker.start(KafkaVersion.V3_9)) {
      run(broker, Worker.on(broker).property("plugin.path", plugins.toString()));
    }
  }

  private void addEncoding(String name) throws IOException {
    Charset charset =
        Charset.forName(name.replaceFirst("UTF-[78].*", "UTF-8").replace("BIG5", "windows-950"));
    String text =
        LETTERS
            .chars()
            .mapToObj(Character::toString)
            .filter(charset.newEncoder()::canEncode)
            .reduce("a", String::concat);
    byte[] content = ("<r>\n<v>" + text + "</v>\n</r>").getBytes(charset);
    if (name.equals("UTF-7")) {
      text = "Hi Mom -☺-!";
      content = "+ADw-r+AD4APA-v+AD4-Hi Mom -+Jjo--!</v></r>".getBytes(UTF_8);
    }
    add(
        content,
        "{\"v\":\"" + text + "\"}",
        """
        transforms=x
        transforms.x.type=@Explode$Value
        transforms.x.rows=/r
        transforms.x.output=json
        transforms.x.file.encoding=%s\
        """
            .formatted(name.toLowerCase(Locale.ROOT)));
  }

  private void addChains() throws IOException {
    Path xsd =
        Files.writeString(
            folder.resolve("r.xsd"),
            """
            <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>
              <element name="n" type="int" maxOccurs="9"/></sequence></complexType></element></schema>\
            """);
    add(
        "{\"xml\":\"<r><n>7</n></r>\"}".getBytes(UTF_8),
        "{\"n\":[7]}",
        """
        value.converter=org.apache.kafka.connect.json.JsonConverter
        value.converter.schemas.enable=false
        predicates=gone
        predicates.gone.type=org.apache.kafka.connect.transforms.predicates.RecordIsTombstone
        transforms=json,xml,field,root
        transforms.json.type=@ParseJson$Value
        transforms.xml.type=@ParseXml$Value
        transforms.xml.field=xml
        transforms.xml.xml.validation=xsd
        transforms.xml.xml.schema=%s
        transforms.xml.predicate=gone
        transforms.xml.negate=true
        transforms.field.type=org.apache.kafka.connect.transforms.ExtractField$Value
        transforms.field.field=xml
        transforms.root.type=org.apache.kafka.connect.transforms.ExtractField$Value
        transforms.root.field=r\
        """
            .formatted(xsd));
    add(
        "<r><n c='E'>1.5</n></r>".getBytes(UTF_8),
        "{\"amount\":1.50,\"currency\":\"E\"}",
        """
        value.converter=org.apache.kafka.connect.json.JsonConverter
        value.converter.schemas.enable=false
        value.converter.decimal.format=NUMERIC
        transforms=xml,row,rename
        transforms.xml.type=@ParseXml$Value
        transforms.row.type=@Explode$Value
        transforms.row.rows=/r/n
        transforms.row.columns={amount: {path: ., type: "decimal(9,2)"}, c: "@c"}
        transforms.row.output=row
        transforms.rename.type=org.apache.kafka.connect.transforms.ReplaceField$Value
        transforms.rename.renames=c:currency\
        """);
  }

  /** A source of its own for one file, and the record that it should send. */
  private void add(byte[] content, String result, String settings) throws IOException {
    String name = "file" + connectors.size();
    Path directory = Files.createDirectories(folder.resolve(name));
    Files.write(directory.resolve(name), content);
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                "name",
                name,
                "connector.class",
                "io.blob2sql.source.BlobSourceConnector",
                "topic",
                "out",
                "local.directory",
                directory.toString(),
                "file.min.age.ms",
                "0",
                "value.converter",
                STRINGS));
    settings
        .replace("=@", "=" + PACKAGE)
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> config.put(pair[0], pair[1]));
    connectors.add(config);
    expected.put(name, result);
  }

  private void run(Broker broker, Worker.Builder builder) {
    Map<String, String> properties =
        Map.of(
            "key.converter",
            STRINGS,
            "value.converter",
            STRINGS,
            "plugin.discovery",
            "service_load",
            "offset.storage.file.filename",
            folder.resolve("offsets").toString());
    Map<String, String> received = new HashMap<>();
    try (Worker worker = builder.allow(folder).startStandalone(properties, connectors);
        KafkaConsumer<String, String> consumer =
            new KafkaConsumer<>(
                Map.<String, Object>of(
                    "bootstrap.servers",
                    broker.bootstrapServers(),
                    "auto.offset.reset",
                    "earliest"),
                new StringDeserializer(),
                new StringDeserializer())) {
      consumer.assign(List.of(new TopicPartition("out", 0)));
      worker
          .api()
          .awaitWhileHealthy(
              Duration.ofMinutes(1),
              () -> {
                consumer.poll(Duration.ofSeconds(1)).forEach(r -> received.put(r.key(), r.value()));
                return received.size() == expected.size();
              },
              expected.keySet().toArray(String[]::new));

      assertThat(received).isEqualTo(expected);
      assertThat(worker.api().plugins().entrySet())
          .filteredOn(plugin -> plugin.getKey().startsWith(PACKAGE))
          .hasSize(6)
          .allMatch(plugin -> plugin.getValue().equals(Version.CURRENT));
    }
  }

  private static void unzipWithoutTransforms(Path target) throws IOException {
    Files.createDirectories(target);
    try (ZipFile zip = new ZipFile(PluginArchive.find().toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = Path.of(entry.getName()).getFileName().toString();
        if (name.endsWith(".jar") && !name.contains("transforms")) {
          try (InputStream in = zip.getInputStream(entry)) {
            Files.copy(in, target.resolve(name));
          }
        }
      }
    }
  }
}
