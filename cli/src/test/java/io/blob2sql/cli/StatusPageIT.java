package io.blob2sql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.blob2sql.cli.status.StatusServer;
import io.blob2sql.testing.servers.Ports;
import io.blob2sql.testing.servers.PostgresServer;
import io.blob2sql.testing.servers.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatusPageIT extends CommandFixture {
  private static final String MARKUP = "<img src=x>";

  @Test
  void findsFilesAndShowsWhatBecameOfThem() throws Exception {
    try (Browser browser = new Browser(folder)) {
      LedgerFixture sink = new LedgerFixture(defaultDatabase(), "bank", MAPPING);
      sink.send(MARKUP + ".json", payment("1"));
      sink.send(
          IntStream.range(100, 160)
              .boxed()
              .flatMap(i -> Stream.of(i + ".json", payment(i.toString())))
              .toArray(String[]::new));
      sink.send(MARKUP + ".json", "\n\n" + payment('"' + MARKUP + '"'));
      try (StatusServer server = new StatusServer(sink.settings(), null, 0)) {
        browser.open(server.address());
        awaitText(browser, "totals", "61 loaded 0 flagged 1 rejected");
        awaitText(browser, "charts", "Files, with problems in red");
        browser.click("//button[@id='older' and not(@hidden)]");
        awaitText(browser, "files", "100.json");
        browser.type("//input", "15");
        await()
            .until(() ->
                browser.evaluate("document.querySelectorAll('#files a').length").equals("11"));
        browser.type("//input", "\uE003\uE003");
        browser.click("//option[.='rejected']");
        await()
            .until(
                () -> browser.evaluate("document.querySelectorAll('#files a').length").equals("1"));
        browser.open(browser.evaluate("document.querySelector('#files a').href"));
        awaitText(browser, "detail", "3 | " + payment('"' + MARKUP + '"'));
        awaitText(browser, "detail", "loaded · current");
        awaitText(browser, "detail", "payment 1");
        assertThat(browser.evaluate("document.images.length")).isEqualTo("0");

        defaultDatabase().execute("DROP TABLE blob2sql_files");
        browser.click("//button[.='Refresh']");
        awaitText(browser, "failure", "no table blob2sql_files");
      }
    }
  }

  @Test
  void theDemoServesItsOwnLedger() throws Exception {
    try (Browser browser = new Browser(folder)) {
      Shell.Running demo = shell.start("demo", "--serve");
      demo.awaitOutput("until Ctrl-C");
      browser.open(Files.readString(demo.out()).replaceFirst("(?s).*page is at (\\S+).*", "$1"));

      awaitText(browser, "totals", "5 loaded 0 flagged 1 rejected");
      await()
          .until(() ->
              browser
                  .evaluate(
                      "[...document.querySelectorAll('.columns div')].map(d => d.title).join()")
                  .contains("1 rejected or flagged"));
      browser.click("//a[.='statements/main/2026-03-03.xml']");
      awaitText(browser, "detail", "closing_balance 0042 ok 21289.65 21289.65");
      assertThat(browser.evaluate("document.querySelector('[aria-current=true]').innerText"))
          .contains("2026-03-03.xml");
      assertThat(
              browser.evaluate(
                  "[...new Set(performance.getEntriesByType('resource').map(r => new URL(r.name).hostname))].join()"))
          .isEqualTo("127.0.0.1");

      demo.process().destroy();
      demo.finish().exits(143);
      assertThat(shell.temporary).isEmptyDirectory();
    }
  }

  @Test
  void statusServesOnThePortGiven() throws Exception {
    TestDatabase database = PostgresServer.shared().newDatabase();
    new LedgerFixture(database, "bank", MAPPING).send("a.json", payment("1"));
    useFromEnvironment(database);
    int port = Ports.free();

    shell.start("status", "--serve", "--port=" + port).awaitOutput("http://127.0.0.1:" + port);

    try (InputStream files =
        URI.create("http://127.0.0.1:" + port + "/files").toURL().openStream()) {
      assertThat(files).asString(UTF_8).contains("a.json");
    }
  }

  private static void awaitText(Browser browser, String id, String text) {
    await()
        .untilAsserted(() ->
            assertThat(
                    browser
                        .evaluate("document.getElementById('%s').innerText".formatted(id))
                        .replaceAll("\\s+", " "))
                .contains(text));
  }

  @Test
  void answersOnlyReadsUnderItsOwnName() throws IOException {
    LedgerFixture sink = new LedgerFixture(defaultDatabase(), "bank", MAPPING);
    sink.send("a.json", payment("1"));
    try (StatusServer server = new StatusServer(sink.settings(), null, 0)) {
      assertThat(request(server, "GET /files", "localhost:80"))
          .contains(" 200 ", "a.json", "default-src 'self'");
      assertThat(request(server, "GET /files", "localhost.example"))
          .contains(" 403 ")
          .doesNotContain("a.json");
      assertThat(request(server, "POST /files", "localhost")).contains(" 405 ");
      assertThat(request(server, "GET /StatusServer.class", "localhost")).contains(" 404 ");
      assertThat(request(server, "GET /versions?id=one", "localhost")).contains(" 400 ");
    }
  }

  /** The JDK's clients do not let a caller set the Host header. */
  private static String request(StatusServer server, String request, String host)
      throws IOException {
    URI address = URI.create(server.address());
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket
          .getOutputStream()
          .write("%s HTTP/1.0\r\nHost: %s\r\n\r\n".formatted(request, host).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
