package dev.taillight.server.google;

import com.google.dataflow.v1beta3.Job;
import com.google.protobuf.util.JsonFormat;
import com.linecorp.armeria.common.grpc.GrpcJsonMarshaller;
import com.linecorp.armeria.server.ServerBuilder;
import com.linecorp.armeria.server.grpc.GrpcService;
import com.linecorp.armeria.server.grpc.HttpJsonTranscodingOptions;
import com.linecorp.armeria.server.grpc.HttpJsonTranscodingQueryParamMatchRule;
import dev.taillight.server.diagnostics.ErrorGroups;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.http.Routes;
import dev.taillight.server.job.JobControl;
import dev.taillight.server.job.Jobs;
import dev.taillight.server.routing.Routing;
import dev.taillight.store.job.JobStore;
import java.time.Clock;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.UnaryOperator;

/** Google's APIs over gRPC, and over REST at the paths that their protos declare. */
public final class GoogleApis {
  /** Google's limit on a call of entries.write. */
  public static final int MAX_REQUEST_BYTES = 10 << 20;

  private GoogleApis() {}

  public static void addTo(
      ServerBuilder server,
      EntrySearch search,
      Routing routing,
      JobStore jobStore,
      Jobs jobs,
      JobControl control,
      ErrorGroups groups,
      Clock clock,
      ScheduledExecutorService threads) {
    GoogleErrors errors = new GoogleErrors();
    DataflowJobs named = new DataflowJobs(jobStore, jobs);
    GrpcJsonMarshaller json = json();
    LoggingService logging = new LoggingService(search, routing, threads);
    GrpcService apis =
        GrpcService.builder()
            .addService(logging.bind())
            .addService(new ConfigService(routing).bind())
            .addService(new DataflowService(jobStore, named, control).bind())
            .addService(new MessagesService(named, search).bind())
            .addService(new MetricsService(named).bind())
            .addServiceDefinitions(new ErrorService(groups, routing, clock).bind())
            .useBlockingTaskExecutor(true)
            .maxRequestMessageLength(MAX_REQUEST_BYTES)
            .exceptionHandler(errors)
            .jsonMarshallerFactory(_ -> json)
            .enableHttpJsonTranscoding(
                HttpJsonTranscodingOptions.builder()
                    .queryParamMatchRules(
                        HttpJsonTranscodingQueryParamMatchRule.LOWER_CAMEL_CASE,
                        HttpJsonTranscodingQueryParamMatchRule.ORIGINAL_FIELD)
                    .errorHandler(errors)
                    .build())
            .build();
    apis.routes().stream()
        .filter(route -> !RestEntries.replace(route))
        .forEach(route -> server.route().addRoute(route).build(apis));
    RestEntries.add(logging, new Routes(server));
  }

  /** Protobuf's own JSON. Armeria's default generates a class for each message at start-up. */
  private static GrpcJsonMarshaller json() {
    UnaryOperator<JsonFormat.Parser> strictParser = _ -> EntryProtos.PARSER;
    // JOB_STATE_UNKNOWN is that field's zero, and would otherwise be left out.
    UnaryOperator<JsonFormat.Printer> printer =
        standard ->
            standard
                .usingTypeRegistry(EntryProtos.PAYLOAD_TYPES)
                .includingDefaultValueFields(
                    Set.of(Job.getDescriptor().findFieldByNumber(Job.CURRENT_STATE_FIELD_NUMBER)));
    return GrpcJsonMarshaller.builderForGson()
        .jsonParserCustomizer(strictParser)
        .jsonPrinterCustomizer(printer)
        .build();
  }
}
