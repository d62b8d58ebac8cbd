package dev.taillight.beam.options;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.taillight.worker.delivery.LineCleaner;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds secrets among options, by an option's name and by what its value looks like. Hiding an
 * option costs little, so a hint is enough. Blanking a value out of log lines would damage them if
 * it were an ordinary word, so that takes a name that can mean nothing else.
 */
final class Secrets {

  /** Matched against a name's words, in lower case and joined by spaces. */
  private static final Pattern HINT =
      Pattern.compile(
          "password|passwd|passphrase|secret|token|credential|api ?key|access ?key|private"
              + " ?key|connection"
              + " ?string|webhook|\\b(pass|pwd?|auth|authorization|bearer|creds|sas|sig|signature|jaas|jwt|cookie|dsn|pem|salt)\\b|\\bkeys?$");

  private static final Pattern SURE =
      Pattern.compile(
          "(password|passwd|passphrase|secret|token|(api|access|private|secret|account|signing|encryption)"
              + " ?key|\\b(pass|pwd|authorization|sig))$");

  private static final Pattern URL_PASSWORD =
      Pattern.compile("(?<=://|:thin:|:oci:)([^/:@\\s]*+:|(?<=:)[^/:@\\s]++/)?([^/\\s]+)(?=@)");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![\\w.-])([\\w.-]++)(\\\\?[\"']?\\s*+(?:=|:(?!//))\\s*+)");
  private static final Pattern ASSIGNED =
      Pattern.compile("\"((?:\\\\.|[^\"\\\\])*+)\"|'([^']*+)'|((?:Bearer |Basic )?[^\\s;&]++)");

  private Secrets() {}

  /** The value with its secrets removed. Those that are surely secret also go to {@code sure}. */
  static JsonNode redact(String name, JsonNode value, Consumer<String> sure) {
    if (value.isBoolean() || value.isNull()) {
      return value;
    }
    JsonNode inner = redactParts(name, value, sure);
    if (value.isValueNode()) {
      report(name, value.asText(), sure);
    }
    return HINT.matcher(wordsOf(name)).find() ? new TextNode(LineCleaner.REDACTED) : inner;
  }

  private static JsonNode redactParts(String name, JsonNode value, Consumer<String> sure) {
    if (value.isObject()) {
      ObjectNode fields = JsonNodeFactory.instance.objectNode();
      value
          .properties()
          .forEach(
              field -> fields.set(field.getKey(), redact(field.getKey(), field.getValue(), sure)));
      return fields;
    }
    if (value.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      value.forEach(item -> items.add(redact(name, item, sure)));
      return items;
    }
    return value.isTextual()
        ? new TextNode(redactAssignments(redactUrls(value.asText(), sure), sure))
        : value;
  }

  private static String redactUrls(String text, Consumer<String> sure) {
    return URL_PASSWORD
        .matcher(text)
        .replaceAll(match -> {
          String user = match.group(1);
          if (user != null) {
            report("password", match.group(2), sure);
          }
          return Matcher.quoteReplacement(
              Objects.requireNonNullElse(user, "") + LineCleaner.REDACTED);
        });
  }

  /** Covers query strings, JDBC URLs, JAAS lines and JSON held as text. */
  private static String redactAssignments(String text, Consumer<String> sure) {
    StringBuilder redacted = new StringBuilder();
    Matcher assignment = ASSIGNMENT.matcher(text);
    int copied = 0;
    for (int from = 0; assignment.find(from); from = Math.max(assignment.end(), copied)) {
      Matcher value = ASSIGNED.matcher(text).region(assignment.end(), text.length());
      if (HINT.matcher(wordsOf(assignment.group(1))).find() && value.lookingAt()) {
        int group = value.start(1) >= 0 ? 1 : value.start(2) >= 0 ? 2 : 3;
        report(assignment.group(1), value.group(group), sure);
        redacted.append(text, copied, value.start(group)).append(LineCleaner.REDACTED);
        copied = value.end(group);
      }
    }
    return redacted.append(text, copied, text.length()).toString();
  }

  private static void report(String name, String value, Consumer<String> sure) {
    if (value.length() >= LineCleaner.SHORTEST_SECRET && SURE.matcher(wordsOf(name)).find()) {
      sure.accept(value);
    }
  }

  private static String wordsOf(String name) {
    return name.replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z0-9]+", " ")
        .toLowerCase(Locale.ROOT)
        .strip();
  }
}
