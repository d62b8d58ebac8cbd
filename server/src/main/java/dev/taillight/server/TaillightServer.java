package dev.taillight.server;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.SessionProtocol;
import com.linecorp.armeria.common.TlsKeyPair;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import dev.taillight.server.access.Access;
import dev.taillight.server.access.AccessRoutes;
import dev.taillight.server.access.Sessions;
import dev.taillight.server.access.Tokens;
import dev.taillight.server.api.BackupRoute;
import dev.taillight.server.api.EntryRoutes;
import dev.taillight.server.api.ErrorRoutes;
import dev.taillight.server.api.JobRoutes;
import dev.taillight.server.api.Lifeline;
import dev.taillight.server.api.MetricsRoute;
import dev.taillight.server.api.RoutingRoutes;
import dev.taillight.server.api.SenderRoutes;
import dev.taillight.server.diagnostics.BigQueryJobs;
import dev.taillight.server.diagnostics.ErrorGroups;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.google.GoogleApis;
import dev.taillight.server.http.ConsoleFiles;
import dev.taillight.server.http.ErrorResponses;
import dev.taillight.server.http.Routes;
import dev.taillight.server.http.WriteLimit;
import dev.taillight.server.job.JobControl;
import dev.taillight.server.job.JobExpiry;
import dev.taillight.server.job.JobLog;
import dev.taillight.server.job.Jobs;
import dev.taillight.server.job.Leftovers;
import dev.taillight.server.job.ReportIntake;
import dev.taillight.server.job.SilenceWatch;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.DataFolder;
import dev.taillight.store.backup.Backup;
import dev.taillight.store.document.DocumentStore;
import dev.taillight.store.entry.EntryStore;
import dev.taillight.store.job.JobStore;
import dev.taillight.store.search.Turns;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The API and the console on one port, over one data folder. */
public final class TaillightServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TaillightServer.class);

  /** Searches can take only so many, which leaves the rest to writes. */
  private static final int HANDLER_THREADS = Turns.MOST_ADMITTED + 24;

  private static final Duration CALL_LIMIT = Duration.ofSeconds(60);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

  private final String url;
  private final Closer parts;

  private TaillightServer(String url, Closer parts) {
    this.url = url;
    this.parts = parts;
  }

  /** Starts a server, which answers calls once this returns. */
  public static TaillightServer start(ServerSettings settings) throws StartException {
    ListenAddress address = ListenAddress.of(settings);
    Optional<TlsKeyPair> tls =
        settings.tls().isPresent() ? Optional.of(settings.tls().get().read()) : Optional.empty();
    Closer parts = Closer.create();
    try {
      CompletableFuture<String> url = new CompletableFuture<>();
      url.complete(
          address.url(
              listen(
                  build(assemble(settings, () -> url.getNow(""), parts), address, tls),
                  address,
                  parts)));
      return new TaillightServer(url.join(), parts);
    } catch (IOException e) {
      release(parts);
      throw new StartException(String.valueOf(e.getMessage()), e);
    } catch (StartException | RuntimeException e) {
      release(parts);
      throw e;
    }
  }

  /** The server's URL, without a slash at its end. */
  public String url() {
    return url;
  }

  /** Stops listening, lets running calls finish and releases the data folder. */
  @Override
  public synchronized void close() {
    release(parts);
  }

  private static ServerBuilder assemble(ServerSettings settings, Supplier<String> url, Closer parts)
      throws IOException {
    DataFolder folder = parts.register(DataFolder.open(settings.data()));
    JobStore jobStore = parts.register(JobStore.open(folder.jobDatabase()));
    EntryStore entries = parts.register(EntryStore.open(folder));
    DocumentStore documents = parts.register(DocumentStore.open(folder.settingsDatabase()));
    Routing routing =
        parts.register(new Routing(documents, entries, settings.exports(), settings.clock()));
    EntrySearch search = new EntrySearch(entries, routing);
    Jobs jobs = new Jobs(jobStore);
    // Parts close in reverse order, so this follows the last call.
    parts.register(jobs::saveAll);
    ScheduledExecutorService handlers = handlerThreads(parts);
    JobLog log = new JobLog(routing.router());
    repeat(handlers, parts, routing::save, 2, 2);
    JobControl control = new JobControl(jobStore, jobs, log, handlers);
    SilenceWatch silence = new SilenceWatch(jobStore, jobs, log, System::nanoTime);
    repeat(handlers, parts, silence::check, 1, 1);

    repeat(handlers, parts, new JobExpiry(jobStore, jobs, routing, search), 10, 3600);
    Tokens tokens = new Tokens(settings.token(), documents, settings.clock());
    Sessions sessions = new Sessions(tokens);
    ServerBuilder server =
        Server.builder()
            .blockingTaskExecutor(handlers, false)
            .requestTimeout(CALL_LIMIT)
            .idleTimeout(CALL_LIMIT)
            .maxRequestLength(GoogleApis.MAX_REQUEST_BYTES)
            .disableServerHeader()
            .errorHandler(new ErrorResponses())
            .decorator(new WriteLimit())
            .decorator(new Access(tokens, sessions))
            .service(Access.HEALTH_PATH, (_, _) -> HttpResponse.of("ok\n"));
    ErrorGroups errors = new ErrorGroups(search, documents);
    GoogleApis.addTo(
        server, search, routing, jobStore, jobs, control, errors, settings.clock(), handlers);
    Routes routes = new Routes(server);
    ReportIntake intake = new ReportIntake(jobs, log, control, silence);
    new SenderRoutes(intake, control).addTo(routes);
    Lifeline.addTo(server, intake);
    // On one machine, the senders that could not reach this server may all be gone by now.
    repeat(handlers, parts, new Leftovers(intake, url), 1, 2);
    new JobRoutes(jobStore, jobs, control, new BigQueryJobs(search, jobs, settings.exports()))
        .addTo(routes);
    new EntryRoutes(search).addTo(routes);
    new ErrorRoutes(errors, jobStore).addTo(routes);
    new RoutingRoutes(routing).addTo(routes);
    new AccessRoutes(tokens, sessions).addTo(routes);
    BackupRoute.addTo(routes, new Backup(folder, entries, jobStore, documents));
    new MetricsRoute(entries, routing, jobStore).addTo(server);
    ConsoleFiles.addTo(server);
    return server;
  }

  private static void repeat(
      ScheduledExecutorService threads,
      Closer parts,
      Runnable chore,
      int firstSeconds,
      int pauseSeconds) {
    Future<?> repeating =
        threads.scheduleWithFixedDelay(chore, firstSeconds, pauseSeconds, TimeUnit.SECONDS);
    parts.register(() -> repeating.cancel(false));
  }

  private static ScheduledExecutorService handlerThreads(Closer parts) {
    ScheduledThreadPoolExecutor threads =
        new ScheduledThreadPoolExecutor(
            HANDLER_THREADS, Thread.ofPlatform().name("taillight-handler-", 0).daemon().factory());
    threads.setRemoveOnCancelPolicy(true);
    threads.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    parts.register(() -> MoreExecutors.shutdownAndAwaitTermination(threads, STOP_LIMIT));
    return threads;
  }

  private static Server build(
      ServerBuilder builder, ListenAddress address, Optional<TlsKeyPair> tls) {
    tls.ifPresent(builder::tls);
    return builder
        .port(address.socket(), tls.isPresent() ? SessionProtocol.HTTPS : SessionProtocol.HTTP)
        .build();
  }

  private static int listen(Server server, ListenAddress address, Closer parts)
      throws StartException {
    parts.register(() -> stopListening(server));
    try {
      server.start().join();
    } catch (CompletionException e) {
      throw address.cannotBind(Throwables.getRootCause(e));
    }
    // Armeria's activeLocalPort knows only those on loopback or on every address.
    return server.activePorts().keySet().iterator().next().getPort();
  }

  /**
   * Waits for the port to close, but not for the 2 s that Armeria's accepting thread then idles.
   */
  private static void stopListening(Server server) {
    CompletableFuture<?> stopped = server.closeAsync();
    while (!stopped.isDone() && !server.activePorts().isEmpty()) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2));
    }
  }

  private static void release(Closer parts) {
    try {
      parts.close();
    } catch (IOException e) {
      LOG.error("The server did not stop cleanly: {}", e.getMessage());
    }
  }
}
