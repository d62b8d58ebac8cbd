package dev.taillight.cli.serve;

import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.error.CommandException;
import dev.taillight.cli.output.Printable;
import dev.taillight.model.wire.Protocol;
import dev.taillight.server.ServerSettings;
import dev.taillight.server.StartException;
import dev.taillight.server.TaillightServer;
import dev.taillight.server.TlsFiles;
import dev.taillight.server.export.ExportSettings;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Serve the console and the API until stopped.")
public final class ServeCommand implements Callable<Integer> {
  private static final URI DEFAULT = URI.create(Protocol.DEFAULT_URL);

  @Spec CommandSpec spec;
  @Mixin DataOption data;

  @Option(
      names = "--host",
      paramLabel = "H",
      description =
          "The address to listen on. Any but loopback needs "
              + Protocol.TOKEN_VARIABLE
              + ". Default: ${DEFAULT-VALUE}.")
  String host = DEFAULT.getHost();

  @Option(
      names = "--port",
      paramLabel = "P",
      description = "The port, or 0 for any free one. Default: ${DEFAULT-VALUE}.")
  int port = DEFAULT.getPort();

  @Option(
      names = "--export-root",
      paramLabel = "DIR",
      description =
          "The folder below which sinks may export. Default: "
              + ExportSettings.ROOT_VARIABLE
              + ", else none.")
  @Nullable Path exportRoot;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "Serve TLS, with this certificate and its chain in PEM.")
  @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "That certificate's private key, in PEM.")
  @Nullable Path key;

  @Override
  public Integer call() throws InterruptedException {
    ExportSettings exports =
        exportRoot == null
            ? ExportSettings.of(System.getenv())
            : new ExportSettings(Optional.of(exportRoot), System.getenv());
    if (exportRoot != null && !Files.isDirectory(exportRoot)) {
      throw new CommandException(
          "--export-root %s is not a folder. Make it first.".formatted(exportRoot));
    }
    TaillightServer server;
    try {
      server =
          TaillightServer.start(
              new ServerSettings(
                  data.folder(),
                  host,
                  port,
                  ServerOption.credentials().token(),
                  exports,
                  Clock.systemUTC(),
                  tls()));
    } catch (StartException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
    CountDownLatch stopped = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              server.close();
              stopped.countDown();
            }));
    PrintWriter out = spec.commandLine().getOut();
    out.println("Taillight is serving at " + server.url());
    out.println(Printable.of("Its data is in " + data.folder() + ". Stop it with Ctrl-C."));
    out.flush();
    stopped.await();
    return ExitCode.OK;
  }

  private Optional<TlsFiles> tls() {
    if (certificate != null && key != null) {
      return Optional.of(new TlsFiles(certificate, key));
    }
    if (certificate != null || key != null) {
      throw new CommandException("TLS needs both --tls-cert and --tls-key. Give the other too.");
    }
    return Optional.empty();
  }
}
