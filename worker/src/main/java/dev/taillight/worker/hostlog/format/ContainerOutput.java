package dev.taillight.worker.hostlog.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a container printed, as the CRI runtimes and Docker's json-file driver store it. */
final class ContainerOutput {
  private static final Pattern CRI =
      Pattern.compile("(" + Times.DATED + ") (stdout|stderr) ([PF])(?::\\S*+)?(?: |\\z)");

  private ContainerOutput() {}

  static @Nullable Line readCri(Line line, Times times) {
    Matcher header = CRI.matcher(line.text());
    Instant time = header.lookingAt() ? times.dated(header.group(1)) : null;
    if (time == null) {
      return null;
    }
    String text = line.text().substring(header.end());
    return printed(line, time, header.group(2), text, header.group(3).equals("P"));
  }

  static @Nullable Line readJsonFile(Line line, Times times) {
    ObjectNode json =
        line.text().startsWith("{") && line.text().contains("\"stream\"")
            ? JsonLines.objectOf(line.text())
            : null;
    if (json == null || !json.path("log").isTextual() || !json.path("stream").isTextual()) {
      return null;
    }
    Instant time = times.dated(json.path("time").asText());
    if (time == null) {
      return null;
    }
    String text = json.path("log").asText();
    int lineBreak = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
    Line printed =
        printed(
            line,
            time,
            json.path("stream").asText(),
            text.substring(0, text.length() - lineBreak),
            lineBreak == 0);
    json.remove(List.of("log", "stream", "time"));
    return printed.with("attrs", JsonLines.pairsOf(json).strip());
  }

  private static Line printed(
      Line line, Instant time, String stream, String text, boolean partial) {
    return line.after(time, stream.equals("stderr") ? Severity.ERROR : Severity.INFO, text)
        .with("stream", stream)
        .withText(text, partial);
  }
}
