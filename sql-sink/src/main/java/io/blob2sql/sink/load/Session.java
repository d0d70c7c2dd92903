package io.blob2sql.sink.load;

import io.blob2sql.core.mapping.Mapping;
import io.blob2sql.core.read.DocumentException;
import io.blob2sql.sink.auto.UnmappedLayout;
import io.blob2sql.sink.layout.Input;
import io.blob2sql.sink.layout.Layout;
import io.blob2sql.sink.layout.MappedLayout;
import io.blob2sql.sink.layout.WithRawCopies;
import io.blob2sql.sink.ledger.Counters;
import io.blob2sql.sink.ledger.Ledger;
import io.blob2sql.sink.ledger.OwnTables;
import io.blob2sql.sink.ledger.Parts;
import io.blob2sql.sink.ledger.TableRegistry;
import io.blob2sql.sink.sql.Database;
import io.blob2sql.sink.sql.UncheckedSqlException;
import io.blob2sql.sink.table.Output;
import io.blob2sql.sink.table.Rejection;
import io.blob2sql.sink.table.Tables;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One connection, and all that is bound to it. After a failure it is closed and made anew. */
final class Session implements AutoCloseable {
  private static final String CONTENT_LOCK = "lock:content";

  final LoadSettings settings;
  final Database database;
  final Listener listener;
  final Counters counters;
  final Ledger ledger;
  final Parts parts;
  final Output output;
  final Layout layout;
  final Stride stride = new Stride();

  /** The item that a transaction is working on. */
  @Nullable Item current;

  /** Creates or checks the tables. It owns the database once it has returned. */
  Session(LoadSettings settings, Database database, Listener listener) throws SQLException {
    this.settings = settings;
    this.database = database;
    this.listener = listener;
    OwnTables.ensure(database);
    counters = new Counters(database);
    counters.ensure(CONTENT_LOCK, 0);
    ledger = new Ledger(database, settings.pipeline());
    parts = new Parts(database);
    TableRegistry registry =
        new TableRegistry(database, settings.pipeline(), settings.pipelineIsNamed());
    output =
        new Output(
            database,
            counters,
            new Tables(database, registry, settings.tables()),
            settings.tables());
    layout = layout();
    database.commit();
  }

  private Layout layout() throws SQLException {
    Mapping mapping = settings.mapping();
    Layout rows = null;
    if (mapping == null && settings.makesRows()) {
      rows = new UnmappedLayout(settings.automatic(), settings.records(), output);
    } else if (mapping != null && !mapping.tables().isEmpty()) {
      rows =
          new MappedLayout(
              mapping, settings.records(), settings.reading(), database.dialect(), output);
    }
    return rows != null && settings.copies().isEmpty()
        ? rows
        : new WithRawCopies(
            rows, settings.copies(), settings.reading(), database.dialect(), output);
  }

  /** Starts a transaction that may give out this many ids. */
  void begin(int ids) throws SQLException {
    counters.reserveIds(ids);
    counters.begin();
    layout.begin();
  }

  /** Keeps other tasks from deciding that some content is new, until the transaction ends. */
  void lockContent() throws SQLException {
    counters.lock(CONTENT_LOCK);
  }

  /** Adds a document's rows to the output's open one. */
  void write(Input input) throws Rejection, SQLException, IOException {
    try {
      layout.write(input);
    } catch (DocumentException e) {
      throw new Rejection(e);
    } catch (UncheckedSqlException e) {
      throw e.failure();
    }
  }

  @Override
  public void close() {
    try (database;
        parts;
        output) {
      output.rollback();
    } catch (SQLException | RuntimeException e) {
      database.abort();
    }
  }
}
