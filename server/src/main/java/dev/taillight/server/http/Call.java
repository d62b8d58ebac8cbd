package dev.taillight.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.google.common.primitives.Longs;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.taillight.model.wire.Wire;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Collectors;

/** A request that has arrived in full. What cannot be read from it is the caller's error. */
public final class Call {
  private final ServiceRequestContext context;
  private final byte[] body;

  Call(ServiceRequestContext context, byte[] body) {
    this.context = context;
    this.body = body;
  }

  public ServiceRequestContext context() {
    return context;
  }

  public String path(String parameter) {
    return requireNonNull(context.pathParam(parameter), parameter);
  }

  /** Empty if the query string lacks it. */
  public String query(String parameter) {
    return Objects.requireNonNullElse(context.queryParam(parameter), "");
  }

  /** A whole number from the query string. */
  public long number(String parameter, long least, long ifAbsent) {
    String text = context.queryParam(parameter);
    if (text == null) {
      return ifAbsent;
    }
    Long number = Longs.tryParse(text);
    if (number == null || number < least) {
      throw ApiException.invalid(
          "%s must be a whole number of %d or more, not '%s'.".formatted(parameter, least, text));
    }
    return number;
  }

  public String text() {
    return new String(body, UTF_8);
  }

  /** The body as a user wrote it, where an unknown field is a mistake. */
  public <T> T json(Class<T> type) {
    try {
      T value = Json.MAPPER.readValue(body, type);
      if (value == null) {
        throw ApiException.invalid("The body must be a JSON object.");
      }
      return value;
    } catch (IOException e) {
      throw malformed(e);
    }
  }

  /** The body in the model's wire form. */
  public <T> T wire(Class<T> type) {
    try {
      return Wire.decode(body, type);
    } catch (IOException e) {
      throw malformed(e);
    }
  }

  private static ApiException malformed(IOException e) {
    return ApiException.invalid(
        switch (e) {
          case UnrecognizedPropertyException unknown ->
              "The body has an unknown field '%s'. Its fields are %s."
                  .formatted(
                      unknown.getPropertyName(),
                      unknown.getKnownPropertyIds().stream()
                          .map(String::valueOf)
                          .sorted()
                          .toList());
          case MismatchedInputException mismatch -> {
            String field =
                mismatch.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            yield field.isEmpty()
                ? "The body must be one JSON object."
                : "The body has the wrong kind of value at '%s'.".formatted(field);
          }
          default -> describe(e);
        });
  }

  /** Says why a request could not be read, without the parser's notes about itself. */
  static String describe(Throwable failure) {
    return switch (failure) {
      case ValueInstantiationException _ when failure.getCause() != null ->
          "The body has a missing or bad value: " + failure.getCause().getMessage();
      case JsonProcessingException json ->
          "The body is not valid JSON: "
              + json.getOriginalMessage().replaceFirst(" \\([^(]*\\[Source: .*", "");
      default -> String.valueOf(failure.getMessage());
    };
  }
}
