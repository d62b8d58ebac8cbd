package dev.taillight.server.api;

import com.google.common.base.Suppliers;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.server.ServerBuilder;
import dev.taillight.server.http.Routes;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.job.JobStore;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** The server's own metrics, for Prometheus. */
public final class MetricsRoute {
  private final EntryStore entries;
  private final Routing routing;
  private final JobStore jobs;
  private final Map<Integer, LongAdder> answers = new ConcurrentHashMap<>();

  /** A server that nobody scrapes does not load the library. */
  private final Supplier<PrometheusRegistry> registry = Suppliers.memoize(this::register);

  private interface Reading {
    void giveTo(GaugeWithCallback.Callback gauge) throws IOException;
  }

  public MetricsRoute(EntryStore entries, Routing routing, JobStore jobs) {
    this.entries = entries;
    this.routing = routing;
    this.jobs = jobs;
  }

  public void addTo(ServerBuilder server) {
    server.accessLogWriter(
        log ->
            answers
                .computeIfAbsent(log.responseHeaders().status().code(), _ -> new LongAdder())
                .increment(),
        false);
    new Routes(server).add(HttpMethod.GET, "/metrics", Routes.MAX_BODY_BYTES, _ -> scrape());
  }

  private HttpResponse scrape() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, registry.get().scrape());
    return HttpResponse.of(
        HttpStatus.OK,
        MediaType.parse(PrometheusTextFormatWriter.CONTENT_TYPE),
        text.toByteArray());
  }

  private PrometheusRegistry register() {
    PrometheusRegistry all = new PrometheusRegistry();
    JvmMemoryMetrics.builder().register(all);
    JvmGarbageCollectorMetrics.builder().register(all);
    ProcessMetrics.builder().register(all);
    CounterWithCallback.builder()
        .name("taillight_entries_total")
        .help("Entries that came, by whether a bucket or sink took them.")
        .labelNames("outcome")
        .callback(counter -> {
          counter.call((double) routing.router().stored(), "stored");
          counter.call((double) routing.router().excluded(), "excluded");
        })
        .register(all);
    CounterWithCallback.builder()
        .name("taillight_http_responses_total")
        .help("Calls that have ended, by HTTP status.")
        .labelNames("status")
        .callback(counter ->
            answers.forEach(
                (status, count) -> counter.call(count.doubleValue(), status.toString())))
        .register(all);
    gauge(
            "disk_used_bytes",
            "What the entries take.",
            into -> into.call((double) entries.diskUse().usedBytes()))
        .register(all);
    gauge(
            "disk_free_bytes",
            "What is free beside them.",
            into -> into.call((double) entries.diskUse().freeBytes()))
        .register(all);
    gauge(
            "damaged_files",
            "Files that were set aside.",
            into -> into.call(entries.damagedFiles().size()))
        .register(all);
    gauge("active_jobs", "Jobs that have not ended.", into -> into.call(jobs.active().size()))
        .register(all);
    gauge("sink_backlog_entries", "What a sink has yet to export.", this::backlogs)
        .labelNames("sink")
        .register(all);
    gauge(
            "sink_failing",
            "1 if a sink's last delivery failed.",
            into ->
                routing
                    .exports()
                    .names()
                    .forEach(
                        sink -> into.call(routing.exports().errorOf(sink).isEmpty() ? 0 : 1, sink)))
        .labelNames("sink")
        .register(all);
    return all;
  }

  private void backlogs(GaugeWithCallback.Callback gauge) throws IOException {
    for (String sink : routing.exports().names()) {
      gauge.call((double) routing.exports().backlogOf(sink), sink);
    }
  }

  private static GaugeWithCallback.Builder gauge(String name, String help, Reading reading) {
    return GaugeWithCallback.builder()
        .name("taillight_" + name)
        .help(help)
        .callback(gauge -> {
          try {
            reading.giveTo(gauge);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
