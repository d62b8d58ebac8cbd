package dev.taillight.server.http;

import com.google.rpc.Code;
import com.linecorp.armeria.common.HttpHeaderNames;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.server.DecoratingHttpServiceFunction;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.taillight.model.wire.Protocol;
import dev.taillight.server.error.ApiException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Turns writes away while too many bytes of them are in memory. Their senders try again. */
public final class WriteLimit implements DecoratingHttpServiceFunction {
  private static final long MOST_BYTES = 64 << 20;

  /** What a call takes beside its body. */
  private static final long CALL_BYTES = 16 << 10;

  private static final Set<String> WRITES =
      Set.of(
          Protocol.REPORTS,
          "/v2/entries:write",
          "/google.logging.v2.LoggingServiceV2/WriteLogEntries");

  private final AtomicLong held = new AtomicLong();

  @Override
  public HttpResponse serve(HttpService service, ServiceRequestContext context, HttpRequest request)
      throws Exception {
    if (!WRITES.contains(context.path())) {
      return service.serve(context, request);
    }
    if (held.get() >= MOST_BYTES) {
      context.addAdditionalResponseHeader(HttpHeaderNames.RETRY_AFTER, "1");
      return ErrorResponses.refuse(
          new ApiException(
              Code.UNAVAILABLE, "The server is behind with its writes. Send this again shortly."),
          request.contentType());
    }
    long announced = Math.min(request.headers().contentLength(), context.maxRequestLength());
    AtomicLong own = new AtomicLong();
    LongConsumer hold =
        bytes ->
            held.addAndGet(own.getAndUpdate(sum -> sum < 0 ? sum : sum + bytes) < 0 ? 0 : bytes);
    hold.accept(CALL_BYTES + Math.max(0, announced));
    CompletableFuture<?> _ =
        context.log().whenComplete().thenRun(() -> held.addAndGet(-own.getAndSet(-1)));
    if (announced >= 0) {
      return service.serve(context, request);
    }
    HttpRequest counted = request.peekData(data -> hold.accept(data.length()));
    context.updateRequest(counted);
    return service.serve(context, counted);
  }
}
