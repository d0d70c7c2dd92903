package io.blob2sql.core.rows;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outcomes of the checks that apply to one file, in the mapping's order. */
public record CheckReport(List<CheckOutcome> outcomes) {
  public static final CheckReport NONE = new CheckReport(List.of());

  private static final int FORMAT = 1;
  private static final JsonFactory JSON = new JsonFactory();

  public CheckReport {
    outcomes = List.copyOf(outcomes);
  }

  public List<CheckOutcome> failures() {
    return outcomes.isEmpty()
        ? outcomes
        : outcomes.stream().filter(outcome -> outcome.mismatched() > 0).toList();
  }

  /**
   * What the ledger stores, or null if no check applies. Failures come first, so that the start
   * tells the most. Figures are strings, since JSON functions in SQL may read numbers as doubles.
   */
  public @Nullable String toJson() {
    if (outcomes.isEmpty()) {
      return null;
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      json.writeNumberField("format", FORMAT);
      json.writeArrayFieldStart("checks");
      for (CheckOutcome outcome :
          outcomes.stream().sorted(Comparator.comparing(one -> one.mismatched() == 0)).toList()) {
        write(outcome, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(CheckOutcome outcome, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", outcome.check().name());
    json.writeStringField(
        "outcome", outcome.mismatched() > 0 ? "mismatch" : outcome.matched() > 0 ? "ok" : "absent");
    if (!outcome.figures().isEmpty()) {
      json.writeNumberField("matched", outcome.matched());
      json.writeNumberField("mismatched", outcome.mismatched());
      json.writeArrayFieldStart("figures");
      for (CheckOutcome.Figures figures : outcome.figures()) {
        json.writeStartObject();
        if (figures.number() > 0) {
          json.writeNumberField("number", figures.number());
        }
        if (figures.label() != null) {
          json.writeStringField("label", figures.label());
        }
        json.writeStringField("declared", CheckOutcome.plain(figures.declared()));
        json.writeStringField("actual", CheckOutcome.plain(figures.actual()));
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }
}
