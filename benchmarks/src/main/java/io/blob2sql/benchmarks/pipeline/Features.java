package io.blob2sql.benchmarks.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.blob2sql.testing.Checkout;
import io.blob2sql.testing.kafka.Pipeline;
import io.blob2sql.testing.servers.Engine;
import io.blob2sql.testing.servers.TestDatabase;
import io.blob2sql.testing.workloads.Shared;
import io.blob2sql.testing.workloads.Workload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The statements through each feature, to be compared with their plain load. */
final class Features {
  private static final String ENTRIES = "SELECT COUNT(*), SUM(amount) FROM entry";

  private interface Conversion {
    byte[] apply(byte[] file) throws IOException;
  }

  private final Bench bench;
  private final Workload statements;

  Features(Bench bench) {
    this.bench = bench;
    statements = bench.workload("statements");
  }

  void timeAll() throws Exception {
    Map<String, Callable<Load>> all = new LinkedHashMap<>();
    all.put("plain", this::plain);
    all.put("gzip", () -> converted(".gz", Features::gzip));
    all.put("one zip", this::zipped);
    all.put("UTF-16", () -> converted("", Features::utf16));
    all.put("XSD validation", this::validated);
    all.put("raw copies too", this::withRawCopies);
    all.put("preset:camt.053", this::preset);
    all.put("a lookup for each entry", this::withLookups);
    all.put("upserts of existing rows", this::upserts);
    all.put("new versions, on.changed.file=replace", this::replacing);
    all.put("one file in ten malformed", () -> withBadFiles("</Document>", "</Doc"));
    all.put("one file in ten refused by a constraint", this::withRefusedFiles);
    all.put("split at Ntry by the source", this::split);
    all.put("split, with producer batches of 1 MB", () -> inLargeBatches(split()));
    all.put("ParseXml before the sink", this::parsed);
    all.put("Explode before the sink, entries only", this::exploded);
    all.put("PostgreSQL 5 ms away", () -> distant(Engine.POSTGRESQL));
    all.put("MySQL 5 ms away", () -> distant(Engine.MYSQL));
    all.put("orders, with embedded XML", () -> Load.of(bench, bench.workload("orders")));
    all.put("the corpus's statements, 200 times", this::corpus);

    for (Map.Entry<String, Callable<Load>> feature : all.entrySet()) {
      if (Bench.wants(feature.getKey())) {
        feature.getValue().call().time(feature.getKey());
      }
    }
    if (Bench.wants("promotion")) {
      timePromotion();
    }
  }

  static Load automatic(Bench bench) {
    Workload statements = bench.workload("statements");
    return new Load(
            bench,
            statements.files(),
            statements.fileCount(),
            statements::assertMatchesAutomaticStatements)
        .with("table.name.format", "camt");
  }

  private Load plain() {
    return Load.of(bench, statements);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> paths = Files.walk(statements.files())) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private Load converted(String suffix, Conversion conversion) throws IOException {
    Path folder = bench.newFolder();
    for (Path file : files()) {
      Files.write(
          folder.resolve(file.getFileName() + suffix), conversion.apply(Files.readAllBytes(file)));
    }
    Load load = plain();
    load.inputs = List.of(folder);
    return load;
  }

  private static byte[] gzip(byte[] file) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(file);
    }
    return packed.toByteArray();
  }

  private static byte[] utf16(byte[] file) {
    return new String(file, UTF_8)
        .replaceFirst("UTF-8", "UTF-16")
        .getBytes(StandardCharsets.UTF_16);
  }

  private Load zipped() throws IOException {
    Path folder = bench.newFolder();
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("all.zip")))) {
      for (Path file : files()) {
        zip.putNextEntry(new ZipEntry(file.getFileName().toString()));
        Files.copy(file, zip);
      }
    }
    Load load = plain();
    load.inputs = List.of(folder);
    return load;
  }

  private Load validated() {
    return plain()
        .with("xml.validation", "xsd")
        .with("xml.schema", Shared.path("corpus/schemas/iso20022/camt.053.001.02.xsd").toString());
  }

  private Load withRawCopies() {
    Load load = plain().with("raw.table", "copies");
    load.check =
        database -> {
          statements.assertMatches(database);
          assertThat(database.count("SELECT SUM(octet_length(document)) FROM copies"))
              .isEqualTo(statements.bytes());
        };
    return load;
  }

  private Load preset() {
    Load load = plain().with("mapping", "preset:camt.053");
    load.check =
        database ->
            statements.assertRowsAndSum(
                "entry",
                "amount",
                database,
                "SELECT COUNT(*), SUM(ABS(amount))::decimal(24,2) FROM entry");
    return load;
  }

  private Load withLookups() {
    Load load =
        plain()
            .with(
                "mapping",
                statements
                    .mapping()
                    .replace(
                        "      status: Sts",
                        "      status: Sts\n      currency_id: {path: Amt/@Ccy, lookup: {table: currency, match: code, take: id}}"));
    load.setUp =
        database ->
            database.execute(
                "CREATE TABLE currency (id serial, code text); INSERT INTO currency (code) VALUES ('EUR'), ('CHF'), ('GBP'), ('USD')");
    load.check =
        database -> {
          statements.assertMatches(database);
          assertThat(database.count("SELECT COUNT(currency_id) FROM entry"))
              .isEqualTo(statements.rowCount("entry"));
        };
    return load;
  }

  private Load upserts() {
    Load load = plain().with("mapping", withKeys(statements));
    load.keepsRows = true;
    return load;
  }

  /** The statements' mapping, with each table's first column as its key. */
  static String withKeys(Workload workload) {
    String keyed =
        workload.mapping().replaceAll("    columns:\n      (\\w+):", "    key: [$1]\n$0");
    assertThat(keyed).contains("key: [tx_id]");
    return keyed;
  }

  private Load replacing() throws IOException {
    // Not longer, or the sink would look for growth.
    Conversion edit =
        file -> new String(file, UTF_8).replaceFirst("UTF-8", "utf-8").getBytes(UTF_8);
    Load load = plain().with("on.changed.file", "replace");
    load.inputs =
        List.of(converted("", file -> file).inputs.get(0), converted("", edit).inputs.get(0));
    load.keepsRows = true;
    return load;
  }

  /** Adds a spoilt copy of every ninth file. */
  private Load withBadFiles(String good, String bad) throws IOException {
    Path folder = converted("", file -> file).inputs.get(0);
    List<Path> files = files();
    int spoilt = 0;
    for (int i = 0; i < files.size(); i += 9, spoilt++) {
      Files.writeString(
          folder.resolve(files.get(i).getFileName() + ".bad.xml"),
          Files.readString(files.get(i)).replace(good, bad));
    }
    Load load = new Load(bench, folder, (long) files.size() + spoilt, statements::assertMatches);
    load.sink.putAll(statements.sinkSettings());
    return load;
  }

  private Load withRefusedFiles() throws IOException {
    Load load = withBadFiles("<Sts>BOOK", "<Sts>VOID");
    load.whenRunning =
        database -> database.execute("ALTER TABLE entry ADD CHECK (status <> 'VOID')");
    return load;
  }

  private Load split() {
    Load load = plain();
    load.source.put("split.path", "/Document/BkToCstmrStmt/Stmt/Ntry");
    String entriesOnly = statements.mapping().replaceFirst("(?s)  statement:.*?(?=  entry:)", "");
    load.check = database -> statements.assertRowsAndSum("entry", "amount", database, ENTRIES);
    return load.with("mapping", entriesOnly);
  }

  private static Load inLargeBatches(Load load) {
    load.source.put("producer.override.batch.size", "1000000");
    return load;
  }

  private Load parsed() {
    return plain()
        .with("transforms", "x")
        .with("transforms.x.type", "io.blob2sql.transforms.ParseXml$Value");
  }

  private Load exploded() {
    Load load =
        new Load(
            bench,
            statements.files(),
            statements.fileCount(),
            database -> statements.assertRowsAndSum("entry", "amount", database, ENTRIES));
    return load.with("table.name.format", "entry")
        .with("transforms", "x")
        .with("transforms.x.type", "io.blob2sql.transforms.Explode$Value")
        .with("transforms.x.rows", "/Document/BkToCstmrStmt/Stmt/Ntry")
        .with(
            "transforms.x.columns",
            statements
                .mapping()
                .replaceFirst("(?s).*Stmt/Ntry\n    columns:\n(.*)  transaction:.*", "$1")
                .replaceAll("(?m)^ +", ""));
  }

  private Load distant(Engine engine) {
    Load load = plain().into(engine);
    load.roundTrip = Duration.ofMillis(5);
    return load;
  }

  private Load corpus() throws IOException {
    int copies = 200;
    Path corpus = Shared.path("corpus");
    Path folder = bench.newFolder();
    long files = 0;
    long entries = 0;
    for (Map.Entry<String, JsonNode> file :
        new ObjectMapper()
            .readTree(corpus.resolve("expected.json").toFile())
            .required("files")
            .properties()) {
      for (int i = 0; i < copies && file.getKey().startsWith("camt053/"); i++) {
        Files.copy(corpus.resolve(file.getKey()), folder.resolve(++files + ".xml"));
        entries += file.getValue().requiredAt("/facts/count").asLong();
      }
    }
    long expected = entries;
    return new Load(
            bench,
            folder,
            files,
            database ->
                assertThat(database.count("SELECT COUNT(*) FROM entry")).isEqualTo(expected))
        .with("mapping", Files.readString(Checkout.root().resolve("config/statements.yaml")));
  }

  /** One small file in which a field repeats that a million loaded rows have once. */
  private void timePromotion() throws Exception {
    Shape shape = Shape.JSON.resized(5_000, 200);
    Path inbox = shape.write(bench.newFolder());
    TestDatabase database = Engine.POSTGRESQL.newDatabase(inbox);
    try (Pipeline pipeline = new Pipeline(bench.worker, database).fromFolder(inbox)) {
      pipeline.sink.put("table.name.format", "item");
      pipeline.source.put("poll.interval.ms", "250");
      pipeline.start().awaitFiles(shape.files());
      bench
          .timer
          .once()
          .time(
              "promotion in a table of a million rows",
              0,
              () -> {
                Files.writeString(inbox.resolve("repeats.json"), "{\"note\": [\"a\", \"b\"]}");
                pipeline.awaitFiles(shape.files() + 1L);
              },
              () ->
                  assertThat(database.count("SELECT COUNT(*) FROM item_note"))
                      .isEqualTo(shape.rowCount() + 2));
    }
  }
}
