package dev.taillight.server.http;

import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.server.ServerBuilder;
import java.io.IOException;
import java.util.concurrent.CompletionException;

/** Binds handlers to paths. A handler may block: it runs off the event loop. */
public final class Routes {
  public static final int MAX_BODY_BYTES = 1 << 20;

  private final ServerBuilder server;

  public interface Handler<T> {
    T handle(Call call) throws IOException;
  }

  public Routes(ServerBuilder server) {
    this.server = server;
  }

  /** Adds a handler whose result is sent as JSON. */
  public void json(HttpMethod method, String path, Handler<Object> handler) {
    add(
        method,
        path,
        MAX_BODY_BYTES,
        call ->
            HttpResponse.of(
                HttpStatus.OK,
                MediaType.JSON_UTF_8,
                Json.MAPPER.writeValueAsBytes(handler.handle(call))));
  }

  public void add(HttpMethod method, String path, int maxBodyBytes, Handler<HttpResponse> handler) {
    server
        .route()
        .methods(method)
        .path(path)
        .maxRequestLength(maxBodyBytes)
        .build((context, request) ->
            HttpResponse.of(
                request
                    .aggregate()
                    .thenApplyAsync(
                        whole -> run(handler, new Call(context, whole.content().array())),
                        context.blockingTaskExecutor())));
  }

  private static HttpResponse run(Handler<HttpResponse> handler, Call call) {
    try {
      return handler.handle(call);
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }
}
