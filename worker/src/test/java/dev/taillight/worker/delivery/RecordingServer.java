package dev.taillight.worker.delivery;

import com.sun.net.httpserver.HttpServer;
import dev.taillight.model.job.HeldBack;
import dev.taillight.model.job.JobSnapshot;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Takes reports over real HTTP on loopback, and answers as it is told to. */
final class RecordingServer implements AutoCloseable {
  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Report> stored = Collections.synchronizedMap(new LinkedHashMap<>());

  private volatile Function<Report, Integer> status = report -> 204;

  RecordingServer() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.setExecutor(threads);
    http.createContext(
        Protocol.REPORTS,
        exchange -> {
          Report report = Wire.decode(exchange.getRequestBody().readAllBytes(), Report.class);
          int answer = status.apply(report);
          if (answer == 204) {
            stored.putIfAbsent(report.sender() + report.sequence(), report);
          }
          exchange.sendResponseHeaders(answer, -1);
          exchange.close();
        });
    http.start();
  }

  String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  void answer(Function<Report, Integer> status) {
    this.status = status;
  }

  List<Report> reports() {
    return List.copyOf(stored.values());
  }

  List<String> messages() {
    return reports().stream()
        .flatMap(report -> report.lines().stream())
        .map(LogLine::message)
        .toList();
  }

  /** The latest count of each kind of line that was dropped, added up. */
  long dropped() {
    JobSnapshot job = new JobSnapshot(OutboxTest.JOB);
    reports().forEach(report -> report.updates().forEach(job::apply));
    return job.all(HeldBack.class).mapToLong(HeldBack::count).sum();
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
