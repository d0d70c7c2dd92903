package io.blob2sql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.blob2sql.testing.workloads.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class LoadFolderIT extends CommandFixture {

  @Test
  void laterRunsLoadOnlyWhatIsNewAndTryRejectedFilesAgain() throws Exception {
    shell.write("in/a.json", payment("1.50"));
    shell.write("in/deep/b.json", payment("2.125"));

    assertThat(shell.run(load("in")).exits(1).out())
        .contains("Database: " + defaultDatabase().url())
        .containsPattern("Rejected deep/b.json: .*2\\.125")
        .contains("1 loaded, 0 already loaded, 1 rejected", "Rows added to payment: 1");

    shell.write("mapping.yaml", MAPPING.replace("amount: {", "exact: {").replace("9,2", "9,3"));
    shell.write("in/c.json", payment("4"));
    assertThat(shell.run(load("in")).exits(0).out())
        .contains("2 loaded, 1 already loaded, 0 rejected", "Rows added to payment: 2");
    assertThat(shell.run(load("./in/")).exits(0).out())
        .contains("0 loaded, 3 already loaded, 0 rejected");

    assertThat(defaultDatabase().scalar("SELECT SUM(amount) + SUM(exact) FROM payment"))
        .isEqualTo("7.625");
    assertThat(shell.temporary).isEmptyDirectory();
  }

  @Test
  void loadsEveryEntryOfAnArchiveOnceIntoAutomaticTables() throws Exception {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(shell.write("Card Payments/a.zip", "")))) {
      for (String amount : List.of("1", "2")) {
        zip.putNextEntry(new ZipEntry(amount + ".json"));
        zip.write(payment(amount).getBytes(UTF_8));
      }
    }

    assertThat(shell.run("load", "Card Payments").exits(0).out())
        .contains("2 loaded, 0 already loaded", "Rows in card_payments: 2");
    assertThat(shell.run("load", "Card Payments").exits(0).out())
        .contains("0 loaded, 1 already loaded");
    assertThat(defaultDatabase().scalar("SELECT SUM(amount) FROM card_payments")).isEqualTo("3");
    assertThat(shell.run("status").exits(0).out()).containsPattern("card_payments +2 ");
  }

  @Test
  void loadsOneFileAsItsFolderWould() throws Exception {
    shell.write("in/{a}.json", payment("1"));
    shell.write("in/b.json", payment("2"));
    shell.write("in/B.json", payment("4"));
    shell.write("in/deep/{a}.json", payment("8"));

    assertThat(shell.run(load("in/b.json")).exits(2).err()).contains("only in case");
    assertThat(shell.run(load("in/{a}.json", "--pattern=*.xml")).exits(2).err())
        .contains("no pattern");
    assertThat(shell.run(load("in/{a}.json")).exits(0).out()).contains("1 loaded, 0 already");
    assertThat(shell.run(load("in")).exits(0).out()).contains("3 loaded, 1 already");
    assertThat(defaultDatabase().scalar("SELECT SUM(amount) FROM payment")).isEqualTo("15.00");
  }

  @Test
  void doesNotLoadItsOwnDatabaseOrMapping() throws Exception {
    shell.write("a.json", payment("1"));
    assertThat(shell.run(load(".")).exits(0).out())
        .contains("1 loaded, 0 already loaded, 0 rejected");

    assertThat(shell.run(load(".")).exits(0).out())
        .contains("0 loaded, 1 already loaded, 0 rejected");
    assertThat(defaultDatabase().scalar("SELECT COUNT(*) FROM blob2sql_files")).isEqualTo("1");

    assertThat(shell.run(load(".", "--to=jdbc:h2:./own")).exits(2).err())
        .contains("The database would be among the files to load");
  }

  @Test
  void loadsEmbeddedXmlWithSeveralTasks() throws Exception {
    Workload orders = Workload.generate("orders", 7301, 0.1, folder);
    shell.write("mapping.yaml", orders.mapping());

    shell
        .run(load(orders.files().toString(), "--embedded-xml=/Orders", "--set", "tasks.max=2"))
        .exits(0);

    orders.assertMatches(defaultDatabase());
  }

  @Test
  void watchLoadsNewFilesUntilItIsStopped() throws Exception {
    shell.write("in/a.json", payment("1"));
    Shell.Running watch = shell.start(load("in", "--watch"));
    watch.awaitOutput("Loaded a.json");
    // After a silence the sink reads a.json again, to see that the topic is still the same.
    Thread.sleep(1_500);

    Files.move(shell.write("b.json", payment("2")), shell.home.resolve("in/b.json"));
    watch.awaitOutput("Loaded b.json");
    Files.move(shell.write("c.json", payment("4")), shell.home.resolve("in/c.json"));
    watch.awaitOutput("Loaded c.json");
    watch.process().destroy();

    assertThat(watch.finish().out()).contains("3 loaded, 0 already loaded, 0 rejected");
    assertThat(defaultDatabase().scalar("SELECT SUM(amount) FROM payment")).isEqualTo("7.00");
    assertThat(shell.temporary).isEmptyDirectory();
  }

  @Test
  void endsThoughFilesVanishOrChangeInMidRun() throws Exception {
    Path gone = shell.write("in/gone.json", payment("1"));
    shell.write("in/replaced.json", payment("2"));
    Path growing = shell.write("in/growing.json", "[]");

    Shell.Running run = shell.start(load("in"));
    run.awaitOutput("Loading 3 files");
    Files.delete(gone);
    shell.write("in/replaced.json", payment("20"));
    for (int i = 0; i < 6000 && !run.process().waitFor(10, TimeUnit.MILLISECONDS); i++) {
      Files.writeString(growing, " ", StandardOpenOption.APPEND);
    }

    assertThat(run.process().isAlive()).as("still running while a file changes").isFalse();
    assertThat(run.finish().exits(0).out()).contains("Skipped gone.json: It was removed");
    assertThat(defaultDatabase().scalar("SELECT SUM(amount) FROM payment")).isEqualTo("20.00");
  }

  @Test
  void aFailedTaskEndsTheRunWithItsCause() throws Exception {
    shell.write("in/bad.json", payment("\"ten\""));

    Shell.Result result = shell.run(load("in", "--set", "behavior.on.error=fail")).exits(3);

    assertThat(result.err()).contains("bad.json", "ten", "The log is in").doesNotContain("\tat ");
  }

  @Test
  void mistakesAreNamed() throws Exception {
    shell.write("in/a.json", payment("1"));

    assertThat(shell.run().exits(2).err()).contains("demo", "load");

    assertThat(shell.run(load("missing")).exits(2).err()).contains("no file or folder \"missing\"");

    assertThat(shell.run(load("in", "--pattern={a")).exits(2).err()).contains("{ without its }");
    assertThat(shell.run(load("in", "--set=post.process.action=delete")).exits(2).err())
        .contains("keeps its data");
    assertThat(shell.run(load("in", "--to=jdbc:nothing:x?password=s3cret")).exits(2).err())
        .contains("connection.url")
        .doesNotContain("s3cret");
    shell.write("mapping.yaml", MAPPING.replace("decimal(9,2)", "money"));
    assertThat(shell.run(load("in")).exits(2).err()).contains("money").doesNotContain("\tat ");
    assertThat(shell.temporary).isEmptyDirectory();
  }
}
