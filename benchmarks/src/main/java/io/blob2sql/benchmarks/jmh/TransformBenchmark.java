package io.blob2sql.benchmarks.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.xml.XmlMapper;
import io.blob2sql.core.read.ConnectValues;
import io.blob2sql.transforms.Explode;
import io.blob2sql.transforms.ParseJson;
import io.blob2sql.transforms.ParseXml;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Each transform on a bank statement of one entry and of a thousand, beside Jackson's trees. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgs = "-Xmx512m")
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class TransformBenchmark {
  private static final String ROWS = "/Document/BkToCstmrStmt/Stmt/Ntry";
  private static final String COLUMNS =
      """
      statement: ../Id
      reference: AcctSvcrRef
      amount: {path: Amt, type: "decimal(18,2)"}
      currency: Amt/@Ccy
      booked: {path: BookgDt/Dt, type: date}
      debtor: NtryDtls/TxDtls/RltdPties/Dbtr/Nm
      remittance: {path: NtryDtls/TxDtls/RmtInf/Ustrd, join: " "}
      """;
  private static final String ENTRY =
      """
      <Ntry>
        <Amt Ccy="EUR">%1$d.50</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <BookgDt><Dt>2024-02-29</Dt></BookgDt>
        <AcctSvcrRef>REF%1$08d</AcctSvcrRef>
        <NtryDtls>
          <TxDtls>
            <Refs><EndToEndId>E2E-%1$d</EndToEndId></Refs>
            <RltdPties><Dbtr><Nm>Müller &amp; Söhne %1$d</Nm></Dbtr></RltdPties>
            <RmtInf><Ustrd>Invoice %1$d</Ustrd><Ustrd>Thank you</Ustrd></RmtInf>
          </TxDtls>
        </NtryDtls>
      </Ntry>
      """;

  @Param({"1", "1000"})
  public int entries;

  // The parser that it comes with, whichever others are on the class path.
  private final XmlMapper xmlMapper =
      new XmlMapper(new WstxInputFactory(), new WstxOutputFactory());
  private final ObjectMapper jsonMapper = new ObjectMapper();
  private final Transformation<SinkRecord> parseXml = new ParseXml.Value<>();
  private final Transformation<SinkRecord> parseJson = new ParseJson.Value<>();
  private final Transformation<SinkRecord> explode = new Explode.Value<>();
  private final Transformation<SinkRecord> explodeToJson = new Explode.Value<>();
  private final Transformation<SinkRecord> flatten = new Explode.Value<>();
  private SinkRecord xml = record("");
  private SinkRecord json = record("");

  @Setup
  public void prepare() {
    parseXml.configure(Map.of());
    parseJson.configure(Map.of());
    explode.configure(Map.of("rows", ROWS, "columns", COLUMNS));
    explodeToJson.configure(Map.of("rows", ROWS, "columns", COLUMNS, "output", "json"));
    flatten.configure(Map.of("rows", ROWS));
    List<String> all = IntStream.rangeClosed(1, entries).mapToObj(ENTRY::formatted).toList();
    xml =
        record(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02">
              <BkToCstmrStmt>
                <GrpHdr><MsgId>0042</MsgId><CreDtTm>2024-03-01T06:00:00</CreDtTm></GrpHdr>
                <Stmt>
                  <Id>0042-1</Id>
            %s    </Stmt>
              </BkToCstmrStmt>
            </Document>
            """
                .formatted(String.join("", all).indent(6)));
    json = record(ConnectValues.json(null, parseXml().value()));
  }

  @Benchmark
  public SinkRecord parseXml() {
    return parseXml.apply(xml);
  }

  @Benchmark
  public @Nullable Object xmlMapperToStruct() throws IOException {
    return TreeToStruct.convert(xmlMapper.readTree((byte[]) xml.value()));
  }

  @Benchmark
  public JsonNode xmlMapperTreeOnly() throws IOException {
    return xmlMapper.readTree((byte[]) xml.value());
  }

  @Benchmark
  public SinkRecord parseJson() {
    return parseJson.apply(json);
  }

  @Benchmark
  public @Nullable Object objectMapperToStruct() throws IOException {
    return TreeToStruct.convert(jsonMapper.readTree((byte[]) json.value()));
  }

  @Benchmark
  public SinkRecord explode() {
    return explode.apply(xml);
  }

  @Benchmark
  public SinkRecord explodeToJson() {
    return explodeToJson.apply(xml);
  }

  @Benchmark
  public SinkRecord explodeWithoutColumns() {
    return flatten.apply(xml);
  }

  private static SinkRecord record(String document) {
    return new SinkRecord("t", 0, null, null, Schema.BYTES_SCHEMA, document.getBytes(UTF_8), 0);
  }
}
