package dev.taillight.anyengine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.taillight.beam.options.TaillightOptions;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.job.Stage;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Stands in for the server of one job, and keeps what is reported. */
public final class ReportedJob implements AutoCloseable {
  private final HttpServer http =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Report> reports = new CopyOnWriteArrayList<>();

  public ReportedJob() throws IOException {
    http.createContext(Protocol.REPORTS, this::take);
    http.setExecutor(threads);
    http.start();
  }

  /** An empty pipeline that reports here. */
  public Pipeline pipeline(String... arguments) {
    TaillightOptions options =
        PipelineOptionsFactory.fromArgs(arguments).as(TaillightOptions.class);
    options.setTaillightUrl("http://127.0.0.1:" + http.getAddress().getPort());
    return Pipeline.create(options);
  }

  public <T extends JobUpdate> List<T> all(Class<T> kind) {
    JobSnapshot job = new JobSnapshot(new JobRef("id", "name", JobRef.LOCAL, JobRef.LOCAL));
    reports.forEach(report -> report.updates().forEach(job::apply));
    return job.all(kind).toList();
  }

  public Stage stageWith(String step) {
    List<Stage> stages =
        all(Stage.class).stream().filter(stage -> stage.steps().contains(step)).toList();
    assertThat(stages).as(all(Stage.class)::toString).hasSize(1);
    return stages.get(0);
  }

  public List<LogLine> lines(LogType type) {
    return reports.stream()
        .flatMap(report -> report.lines().stream())
        .filter(line -> line.type() == type)
        .toList();
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }

  private void take(HttpExchange exchange) throws IOException {
    try (exchange) {
      reports.add(Wire.decode(exchange.getRequestBody().readAllBytes(), Report.class));
      exchange.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
    }
  }
}
