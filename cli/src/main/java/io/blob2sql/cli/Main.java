package io.blob2sql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.blob2sql.cli.console.Failure;
import io.blob2sql.cli.console.Secrets;
import io.blob2sql.cli.demo.DemoCommand;
import io.blob2sql.cli.infer.InferCommand;
import io.blob2sql.cli.load.LoadCommand;
import io.blob2sql.cli.load.RetryCommand;
import io.blob2sql.cli.preview.PresetCommand;
import io.blob2sql.cli.preview.PreviewCommand;
import io.blob2sql.cli.status.StatusCommand;
import io.blob2sql.core.Version;
import io.blob2sql.core.config.AllowedPaths;
import io.blob2sql.source.store.StoreException;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code blob2sql} command. Only a subcommand that runs loads Kafka's classes. */
@Command(
    name = "blob2sql",
    description = "Loads XML and JSON files into SQL tables, exactly once.",
    subcommands = {
      DemoCommand.class,
      PreviewCommand.class,
      InferCommand.class,
      PresetCommand.class,
      LoadCommand.class,
      StatusCommand.class,
      RetryCommand.class
    },
    mixinStandardHelpOptions = true,
    versionProvider = Main.class,
    usageHelpWidth = 100,
    scope = ScopeType.INHERIT)
public final class Main implements IVersionProvider {

  public static void main(String[] args) {
    // JDBC drivers would print warnings, some of which quote the URL, to the terminal.
    LogManager.getLogManager().reset();
    System.exit(
        run(
            args,
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8)));
  }

  static int run(String[] args, PrintWriter out, PrintWriter err) {
    // The list guards a worker's disk from others' configs. Here only the disk's user gives any.
    System.setProperty(
        AllowedPaths.PROPERTY,
        Stream.of(File.listRoots()).map(File::getPath).collect(joining(File.pathSeparator)));
    Secrets secrets = new Secrets(System.getenv(), List.of(args));
    int exitCode =
        new CommandLine(new Main())
            // A folder's name may start with @.
            .setExpandAtFiles(false)
            .setOut(out)
            .setErr(err)
            .setParameterExceptionHandler((e, _) -> reportUsage(e, secrets))
            .setExecutionExceptionHandler((e, command, _) -> report(e, command, secrets))
            .execute(args);
    out.flush();
    return exitCode;
  }

  private static int reportUsage(ParameterException e, Secrets secrets) {
    CommandLine command = e.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("blob2sql: " + secrets.hide(String.valueOf(e.getMessage())));
    UnmatchedArgumentException.printSuggestions(e, err);
    if (command.getParent() == null) {
      command.usage(err);
    } else {
      err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    }
    return Failure.USAGE;
  }

  private static int report(Exception e, CommandLine command, Secrets secrets) {
    if (e instanceof Failure || e instanceof ConfigException || e instanceof StoreException) {
      command.getErr().println("blob2sql: " + secrets.hide(String.valueOf(e.getMessage())));
      return e instanceof Failure failure
          ? failure.exitCode()
          : e instanceof ConfigException ? Failure.USAGE : Failure.STOPPED;
    }
    StringWriter trace = new StringWriter();
    e.printStackTrace(new PrintWriter(trace));
    command.getErr().println("blob2sql: " + secrets.hide(trace.toString()));
    return Failure.STOPPED;
  }

  @Override
  public String[] getVersion() {
    return new String[] {"blob2sql " + Version.CURRENT};
  }
}
