package dev.taillight.server.error;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Message;
import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import dev.taillight.query.QueryException;
import dev.taillight.store.search.SearchLimitException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A refused call, with a status from Google's set and a message for the caller. */
public final class ApiException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(ApiException.class);

  private final Code code;
  private final transient List<Message> details;

  public ApiException(Code code, String message, Message... details) {
    super(message, null, false, false);
    this.code = code;
    this.details = List.of(details);
  }

  public static ApiException invalid(String message) {
    return new ApiException(Code.INVALID_ARGUMENT, message);
  }

  public static ApiException notFound(String message) {
    return new ApiException(Code.NOT_FOUND, message);
  }

  /** What to tell the caller of any failure. One that is not the caller's fault is logged. */
  public static ApiException from(Throwable failure) {
    return switch (failure) {
      case ApiException refusal -> refusal;
      case QueryException fault ->
          new ApiException(
              Code.INVALID_ARGUMENT, String.valueOf(fault.getMessage()), detailsOf(fault));
      case SearchLimitException limit ->
          new ApiException(
              limit.isCrowded() ? Code.RESOURCE_EXHAUSTED : Code.DEADLINE_EXCEEDED,
              String.valueOf(limit.getMessage()));
      case RejectedExecutionException _ ->
          new ApiException(Code.UNAVAILABLE, "The server is stopping.");
      default -> unexpected(failure);
    };
  }

  private static ApiException unexpected(Throwable failure) {
    if (failure instanceof IOException) {
      LOG.error("A call failed: {}", failure.getMessage());
    } else {
      LOG.error("A call failed.", failure);
    }
    return new ApiException(
        Code.UNAVAILABLE, "The server could not complete the call: " + failure.getMessage());
  }

  public Code code() {
    return code;
  }

  public List<Message> details() {
    return details;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  /** The place to underline, and what to say there. */
  private static ErrorInfo detailsOf(QueryException fault) {
    return ErrorInfo.newBuilder()
        .setDomain("taillight.dev")
        .setReason(fault.code().name())
        .putMetadata("start", Integer.toString(fault.span().start()))
        .putMetadata("end", Integer.toString(fault.span().end()))
        .putMetadata("problem", fault.problem())
        .putMetadata("remedy", fault.remedy())
        .build();
  }
}
