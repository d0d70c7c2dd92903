package io.blob2sql.sink.auto;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.blob2sql.core.Text;
import io.blob2sql.core.auto.AutoColumn;
import io.blob2sql.core.auto.AutoOptions;
import io.blob2sql.core.auto.AutoReader;
import io.blob2sql.core.auto.AutoTable;
import io.blob2sql.core.auto.Structure;
import io.blob2sql.core.auto.Unforeseen;
import io.blob2sql.core.envelope.SourceFile;
import io.blob2sql.core.read.Document;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.core.rows.UnstorableValue;
import io.blob2sql.sink.layout.Input;
import io.blob2sql.sink.layout.RecordSettings;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.Dialect;
import io.blob2sql.sink.sql.TableName;
import io.blob2sql.sink.table.ColumnSpec;
import io.blob2sql.sink.table.Output;
import io.blob2sql.sink.table.Rejection;
import io.blob2sql.sink.table.SchemaChange;
import io.blob2sql.sink.table.TablePolicy;
import io.blob2sql.sink.table.TableSpec;
import io.blob2sql.sink.table.Target;
import io.blob2sql.sink.table.WriteMode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The automatic tables under one root table, as one connection knows them. */
final class AutoTables {
  private static final Logger LOG = LoggerFactory.getLogger(AutoTables.class);

  /** After a document that one pass could not read, this many are learnt before they are read. */
  private static final int CAREFUL_DOCUMENTS = 50;

  private final String rootTable;
  private final AutoSettings settings;
  private final RecordSettings records;
  private final Database database;
  private final Output output;
  private final Catalog catalog;
  private final AutoReader reader;
  private final Map<TableSpec, Target> bound = new HashMap<>();
  private Structure structure;
  private long version = -1;
  private Target[] targets = {};
  private int careful;

  /**
   * What is known of the document that asked for the last change, so that it is not learnt twice.
   */
  private @Nullable SourceFile lesson;

  private AutoReader.@Nullable Learnt learnt;
  private @Nullable String refusal;

  AutoTables(String rootTable, AutoSettings settings, RecordSettings records, Output output) {
    this.rootTable = rootTable;
    this.settings = settings;
    this.records = records;
    this.output = output;
    database = output.database();
    catalog = new Catalog(database, output.counters(), rootTable);
    Dialect dialect = database.dialect();
    reader =
        new AutoReader(
            new AutoOptions(
                settings.reading(), settings.emptyIsNull(), dialect.width(), dialect.storesNul()));
    structure = Structure.empty(rootTable);
  }

  boolean exist() throws SQLException {
    return catalog.read() != null;
  }

  /** Makes sure that the tables stay as they are known, until the transaction ends. */
  void hold() throws SQLException {
    if (version < 0 ? exist() : !catalog.hold(version)) {
      throw new SchemaChange(() -> catalog.inTurn(this::refresh));
    }
  }

  void write(Input input) throws Rejection, DocumentException, IOException {
    Document document = input.document();
    AutoReader.Rows rows =
        (table, values, number, parent, index) ->
            targets[table.number()].add(column -> values[column], number, parent, index);
    boolean known = input.file().equals(lesson);
    if (known && refusal != null) {
      lesson = null;
      throw new Rejection(refusal);
    }
    if (version >= 0 && careful == 0 && !known) {
      try {
        reader.rows(structure, document, rows);
        return;
      } catch (Unforeseen e) {
        // It stays learnt through the rollback, which also takes back its rows so far.
        AutoReader.Learnt needed = reader.learn(structure, document);
        careful = structure.equals(needed.structure()) ? CAREFUL_DOCUMENTS : 0;
        throw change(input, needed);
      }
    }
    careful = Math.max(0, careful - 1);
    boolean remembered =
        known && !output.isCounting() && learnt != null && structure.equals(learnt.structure());
    AutoReader.Learnt needed =
        remembered ? requireNonNull(learnt) : reader.learn(structure, document);
    if (version < 0 || !structure.equals(needed.structure())) {
      throw change(input, needed);
    }
    reader.rows(needed, document, rows);
  }

  /** Rejects a row without its key now, before its file has changed the tables. */
  private void checkKey(AutoTable table, @Nullable Object[] values) {
    for (int i = 0; table.parent() == null && i < table.columns().size(); i++) {
      if (values[i] == null && records.keyFields().contains(table.columns().get(i).name())) {
        throw new UnstorableValue(i, "is missing, and a key cannot be NULL");
      }
    }
  }

  private SchemaChange change(Input input, AutoReader.Learnt needed)
      throws DocumentException, IOException {
    if (!records.keyFields().isEmpty()) {
      reader.rows(
          needed,
          input.document(),
          (table, values, number, parent, index) -> checkKey(table, values));
    }
    lesson = input.file();
    learnt = output.isCounting() ? null : needed;
    refusal = null;
    return new SchemaChange(() -> {
      if (version < 0 || !structure.equals(needed.structure())) {
        catalog.inTurn(() -> adopt(needed.structure()));
      }
    });
  }

  /** If another task has changed the tables first, the document is simply tried again. */
  private void adopt(Structure next) throws SQLException {
    Catalog.Stored stored = catalog.read();
    if (stored == null ? version >= 0 : stored.version() != version || stored.steps() != null) {
      refresh();
      return;
    }
    refusal = missingKey(next);
    if (refusal != null) {
      return;
    }
    Migration migration =
        new Migration(
            database.dialect(), stored == null ? null : structure, next, records.keyFields());
    refusal = objection(migration, stored == null);
    if (refusal == null) {
      for (TableName table : migration.newTables) {
        output.tables().creating(table);
      }
      catalog.change(stored, next, migration.steps);
      if (!migration.steps.isEmpty()) {
        LOG.info(
            "Changed the tables under {}: {}.",
            Text.printable(rootTable),
            Text.printable(requireNonNullElse(migration.reshaping, "added tables or columns")));
      }
      bind(requireNonNull(catalog.read()).version(), next);
    }
  }

  private @Nullable String missingKey(Structure next) {
    List<String> columns = next.tables().get(0).columns().stream().map(AutoColumn::name).toList();
    return switch (records.keyMode()) {
      case NONE -> null;
      case RECORD_VALUE ->
          !records.keyFields().isEmpty() && columns.containsAll(records.keyFields())
              ? null
              : "pk.fields must name columns of the root table, which would have: "
                  + Text.printable(String.join(", ", columns), 300)
                  + ".";
      default ->
          "Automatic tables take their key from the value. Set pk.mode=record_value, or create a flat table.";
    };
  }

  private @Nullable String objection(Migration migration, boolean first) throws SQLException {
    TablePolicy policy = output.policy();
    if (first) {
      policy.checkCreates(rootTable);
    }
    if (!first && !migration.steps.isEmpty() && !policy.autoEvolve()) {
      return "It needs new tables or columns, and auto.evolve is off.";
    }
    if (migration.reshaping != null && settings.addsOnly()) {
      return "schema.changes is add-only, and "
          + migration.reshaping
          + ". Allow the change, or use an XSD or a mapping.";
    }
    if (migration.widensKey) {
      return "Its key has another type than the rows so far, and a key column cannot be widened. Use a mapping.";
    }
    if (migration.respellsDecimals != null && settings.reading().detectTypes()) {
      return "It has text for the decimal column %s, whose values such as 1.10 could not be given back as they were written. Use a mapping, or start afresh without detect.data.types."
          .formatted(migration.respellsDecimals);
    }
    Set<String> own =
        structure.tables().stream()
            .map(table -> table.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    for (TableName table : migration.newTables) {
      if ((first || !own.contains(table.toString().toLowerCase(Locale.ROOT)))
          && database.describe(table) != null) {
        return "It needs a new table %s, and that name is taken. Drop or rename that table, or change table.name.format."
            .formatted(table);
      }
    }
    return null;
  }

  private void refresh() throws SQLException {
    Catalog.Stored stored = catalog.read();
    if (stored != null) {
      if (database.describe(TableName.parse(rootTable)) != null) {
        catalog.repair(stored);
        bind(stored.version(), Structure.parse(stored.structure()));
        return;
      }
      // Dropping the root table is how a user starts afresh.
      catalog.delete();
    }
    bound.values().forEach(output::release);
    bound.clear();
    version = -1;
    structure = Structure.empty(rootTable);
  }

  private void bind(long stored, Structure current) throws SQLException {
    List<TableSpec> specs = new ArrayList<>();
    for (AutoTable table : current.tables()) {
      specs.add(
          spec(
              table,
              Migration.columns(table).stream()
                  .map(column -> ColumnSpec.of(column.name(), column.type()))
                  .toList()));
    }
    Set<TableSpec> wanted = Set.copyOf(specs);
    for (TableSpec old : List.copyOf(bound.keySet())) {
      if (!wanted.contains(old)) {
        output.release(requireNonNull(bound.remove(old)));
      }
    }
    targets = new Target[specs.size()];
    for (int i = 0; i < targets.length; i++) {
      Target known = bound.get(specs.get(i));
      targets[i] = known != null ? known : output.prepare(specs.get(i));
      bound.put(specs.get(i), targets[i]);
    }
    structure = current;
    version = stored;
  }

  /** A parent is given without its columns, so that a change to them leaves its children bound. */
  private TableSpec spec(AutoTable table, List<ColumnSpec> columns) {
    AutoTable parent = table.parent();
    return parent == null
        ? new TableSpec(table.name(), columns, records.keyFields(), records.mode(), null)
        : new TableSpec(
            table.name(), columns, List.of(), WriteMode.INSERT, spec(parent, List.of()));
  }
}
