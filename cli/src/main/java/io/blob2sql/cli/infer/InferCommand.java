package io.blob2sql.cli.infer;

import static java.util.Objects.requireNonNull;

import io.blob2sql.cli.console.Failure;
import io.blob2sql.cli.console.Words;
import io.blob2sql.cli.options.FileOptions;
import io.blob2sql.cli.options.SettingOptions;
import io.blob2sql.cli.options.Subcommand;
import io.blob2sql.cli.options.TableOptions;
import io.blob2sql.cli.preview.Learning;
import io.blob2sql.cli.preview.Verdicts;
import io.blob2sql.core.Text;
import io.blob2sql.core.config.ReadingSettings;
import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.read.DocumentReader;
import io.blob2sql.core.read.ReadingOptions;
import io.blob2sql.core.rows.RowEngine;
import io.blob2sql.sink.config.SinkConfig;
import io.blob2sql.sink.config.SinkSettings;
import io.blob2sql.sink.dialect.Vendors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code blob2sql infer}: a mapping for some files, with types for a person to accept. */
@Command(
    name = "infer",
    description = "Prints a mapping that loads these files, with proposed types.",
    sortOptions = false,
    abbreviateSynopsis = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:The mapping takes every file.",
      "1:It does not take some file, which is named on standard error.",
      "2:The command line or a setting is wrong."
    })
public final class InferCommand extends Subcommand {

  @Parameters(
      arity = "1..*",
      paramLabel = "FILES",
      description = "Files, archives, folders or blob URLs.")
  private List<String> locations = new ArrayList<>();

  @Option(
      names = "--xsd",
      paramLabel = "FILE",
      description =
          "An XSD, or a folder of them, that settles what repeats and the types. May be repeated.")
  private List<String> schemas = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "The root table. Default: the folder's name.")
  private @Nullable String table;

  @Mixin private FileOptions files = new FileOptions();
  @Mixin private SettingOptions given = new SettingOptions();

  @Override
  public Integer call() throws IOException {
    Map<String, String> settings = new HashMap<>(Map.of(SinkSettings.URL, "jdbc:h2:mem:"));
    if (schemas.stream().anyMatch(schema -> schema.contains(","))) {
      throw Failure.usage(
          "The path of an --xsd cannot have a comma. Give it from within its folder.");
    }
    if (!schemas.isEmpty()) {
      settings.put(ReadingSettings.XML_SCHEMA, String.join(",", schemas));
    }
    if (table != null) {
      settings.put(SinkSettings.TABLE_FORMAT, table);
    }
    given.addTo(settings);
    SinkConfig config = new SinkConfig(settings);
    ReadingOptions options = ReadingSettings.read(config);
    Learning learning =
        new Learning(
            config,
            options,
            requireNonNull(Vendors.dialects().get("h2")),
            TableOptions.rootTable(settings, locations.get(0)));
    Verdicts learnt = new Verdicts(learning, options, err());
    files.read(locations, settings, learnt);
    learnt.requireAny();
    if (learnt.accepted() == 0) {
      return 1;
    }

    Forms forms = new Forms(learning.structure().tables().get(0).field());
    DocumentReader reader = new DocumentReader(options);
    files.read(locations, settings, learnt.again((file, document) -> forms.read(document, reader)));

    // The types come from what the sink's own engine reads, which also proves the paths.
    Draft draft = new Draft(learning.structure(), forms, !options.xml().schemas().isEmpty());
    RowEngine engine = new RowEngine(Mapping.parse(draft.yaml()), options, 6);
    Verdicts mapped = learnt.again((file, document) -> engine.read(file, document, draft::observe));
    files.read(locations, settings, mapped);

    out()
        .print(
            """
            # Proposed from %s. Delete or rename what you like, and check the types: a later file whose
            # value does not fit its type is rejected. A column with no type is text.
            # The comments quote values from the files.
            """
                .formatted(Words.count(mapped.accepted(), "file")));
    for (String setting :
        List.of(
            ReadingSettings.EMBEDDED_XML,
            ReadingSettings.EMBEDDED_JSON,
            ReadingSettings.NULL_VALUE,
            ReadingSettings.XML_NAMESPACES,
            ReadingSettings.XML_NAMESPACE_PREFIXES)) {
      if (settings.containsKey(setting)) {
        out()
            .print(
                Text.printable("# It needs the setting " + setting + "=" + settings.get(setting))
                    + "\n");
      }
    }
    out().print(draft.yaml());
    return mapped.rejected() > 0 ? 1 : 0;
  }
}
