package dev.taillight.server.http;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import com.google.protobuf.Any;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import com.google.rpc.Code;
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.ContentTooLargeException;
import com.linecorp.armeria.common.HttpHeaderNames;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.common.RequestHeaders;
import com.linecorp.armeria.common.ResponseHeaders;
import com.linecorp.armeria.common.stream.ClosedStreamException;
import com.linecorp.armeria.common.util.Exceptions;
import com.linecorp.armeria.server.HttpStatusException;
import com.linecorp.armeria.server.RequestTimeoutException;
import com.linecorp.armeria.server.ServerErrorHandler;
import com.linecorp.armeria.server.ServiceConfig;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives every HTTP error Google's shape: {@code {"error": {"code", "message", "status"}}}. */
public final class ErrorResponses implements ServerErrorHandler {
  public static AggregatedHttpResponse of(ApiException error) {
    return render(httpStatus(error.code()), error);
  }

  /** Refuses a call before its service has seen it, in gRPC's way if it is one of those. */
  public static HttpResponse refuse(ApiException refusal, @Nullable MediaType type) {
    if (type != null && type.subtype().startsWith("grpc")) {
      return HttpResponse.of(
          ResponseHeaders.builder(HttpStatus.OK)
              .contentType(type)
              .addInt("grpc-status", refusal.code().getNumber())
              .add("grpc-message", refusal.getMessage())
              .endOfStream(true)
              .build());
    }
    AggregatedHttpResponse response = of(refusal);
    ResponseHeaders headers = response.headers();
    if (refusal.code() == Code.UNAUTHENTICATED) {
      headers =
          headers.toBuilder()
              .add(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer realm=\"Taillight\"")
              .build();
    }
    return HttpResponse.of(headers, response.content());
  }

  @Override
  public @Nullable HttpResponse onServiceException(
      ServiceRequestContext context, Throwable thrown) {
    return switch (Exceptions.peel(thrown)) {
      // Armeria picks the status, and comes back to renderStatus.
      case HttpStatusException _,
          ContentTooLargeException _,
          RequestTimeoutException _,
          ClosedStreamException _ ->
          null;
      case Throwable cause -> of(ApiException.from(cause)).toHttpResponse();
    };
  }

  @Override
  public AggregatedHttpResponse renderStatus(
      @Nullable ServiceRequestContext context,
      ServiceConfig config,
      @Nullable RequestHeaders headers,
      HttpStatus status,
      @Nullable String description,
      @Nullable Throwable cause) {
    String call = headers == null ? "this request" : headers.method() + " " + headers.path();
    Throwable root = cause == null ? null : Throwables.getRootCause(cause);
    Throwable detail = root instanceof HttpStatusException ? null : root;
    ApiException error =
        switch (status.code()) {
          case 404 -> ApiException.notFound("Nothing answers %s.".formatted(call));
          case 405 ->
              new ApiException(
                  Code.UNIMPLEMENTED, "Nothing answers %s. Check the method.".formatted(call));
          case 413 ->
              ApiException.invalid(
                  "The body is over this call's limit of %,d bytes. Send less at a time."
                      .formatted(config.maxRequestLength()));
          default ->
              new ApiException(
                  status.isClientError() ? Code.INVALID_ARGUMENT : Code.UNAVAILABLE,
                  detail != null
                      ? describe(detail, context)
                      : Objects.requireNonNullElse(description, status.reasonPhrase()));
        };
    return render(status, error);
  }

  /** The parsers of a query's values name the value that they refuse, and not its parameter. */
  private static String describe(Throwable cause, @Nullable ServiceRequestContext context) {
    String text = Call.describe(cause);
    if (context != null) {
      for (Map.Entry<String, String> given : context.queryParams()) {
        if (text.equals("For input string: \"" + given.getValue() + "\"")) {
          return "%s must be a whole number, not '%s'.".formatted(given.getKey(), given.getValue());
        }
      }
    }
    return text;
  }

  private static AggregatedHttpResponse render(HttpStatus status, ApiException error) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    ObjectNode fields =
        body.putObject("error")
            .put("code", status.code())
            .put("message", error.getMessage())
            .put("status", error.code().name());
    try {
      if (!error.details().isEmpty()) {
        ArrayNode details = fields.putArray("details");
        for (Message detail : error.details()) {
          JsonFormat.TypeRegistry type =
              JsonFormat.TypeRegistry.newBuilder().add(detail.getDescriptorForType()).build();
          details.add(
              Json.MAPPER.readTree(
                  JsonFormat.printer().usingTypeRegistry(type).print(Any.pack(detail))));
        }
      }
      return AggregatedHttpResponse.of(
          status, MediaType.JSON_UTF_8, Json.MAPPER.writeValueAsBytes(body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static HttpStatus httpStatus(Code code) {
    return switch (code) {
      case INVALID_ARGUMENT, FAILED_PRECONDITION, OUT_OF_RANGE -> HttpStatus.BAD_REQUEST;
      case UNAUTHENTICATED -> HttpStatus.UNAUTHORIZED;
      case PERMISSION_DENIED -> HttpStatus.FORBIDDEN;
      case ALREADY_EXISTS -> HttpStatus.CONFLICT;
      case NOT_FOUND -> HttpStatus.NOT_FOUND;
      case RESOURCE_EXHAUSTED -> HttpStatus.TOO_MANY_REQUESTS;
      case UNIMPLEMENTED -> HttpStatus.NOT_IMPLEMENTED;
      case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
      case DEADLINE_EXCEEDED -> HttpStatus.GATEWAY_TIMEOUT;
      default -> HttpStatus.INTERNAL_SERVER_ERROR;
    };
  }
}
