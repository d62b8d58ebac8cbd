package dev.taillight.analysis.error;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code printStackTrace} writes, with any text before it. */
final class JavaTraces {
  private static final String CAUSE = "\nCaused by: ";

  /** A job message puts the root cause first, and the rest after this. */
  private static final String WRAPPED = "\nWrapped as: ";

  private static final int LONGEST_HEADER = 4000;
  private static final Pattern HEADER =
      Pattern.compile(
          "(?m)(?:^|\\s)([a-z_][\\w$.]*\\.[A-Z][\\w$]*|[A-Z][\\w$]*(?:Exception|Error))(?::"
              + " ?(.*))?$");
  private static final List<String> GENERATED =
      List.of("$DoFnInvoker", "$OnTimerInvoker", "$$Lambda", "$Proxy", ".access$", "$auxiliary$");
  private static final Set<String> CARRIERS =
      Set.of(
          "org.apache.beam.sdk.util.UserCodeException",
          "org.apache.beam.sdk.Pipeline$PipelineExecutionException",
          "org.apache.flink.util.SerializedThrowable",
          "org.apache.spark.SparkException");
  private static final List<String> ENGINES =
      List.of(
          "org.apache.beam.",
          "org.apache.spark.",
          "org.apache.flink.",
          "dev.taillight.beam.",
          "dev.taillight.worker.",
          "dev.taillight.spark.",
          "dev.taillight.flink.",
          "dev.taillight.portable.",
          "dev.taillight.cluster.");
  private static final List<String> LIBRARIES =
      List.of(
          "java.",
          "javax.",
          "jdk.",
          "sun.",
          "com.sun.",
          "scala.",
          "kotlin.",
          "org.apache.",
          "com.google.",
          "com.fasterxml.",
          "com.esotericsoftware.",
          "io.netty.",
          "io.grpc.",
          "org.joda.",
          "org.slf4j.",
          "akka.");
  private static final List<String> USERS_OWN =
      List.of("org.apache.beam.examples.", "com.google.cloud.teleport.");

  /** One exception of a chain, whose frames lie between two places of the text. */
  private record Section(String type, String message, int framesStart, int end) {}

  private JavaTraces() {}

  /** Each error that is stored comes through here, so only the frames that matter are read. */
  static Optional<Trace> in(String text) {
    if (firstFrame(text, 0, text.length()) == text.length()) {
      return Optional.empty();
    }
    List<Section> chain = chainOf(text);
    if (chain.isEmpty()) {
      return Optional.empty();
    }
    Section root = chain.getLast();
    List<String> types = chain.stream().map(Section::type).toList();
    Trace own = new Trace(root.type(), root.message(), framesOf(text, root), types);
    // A cause from another thread has none of the user's frames. The code that caught it has.
    Trace located = own;
    for (int outer = chain.size() - 2; outer >= 0 && !located.hasUserCode(); outer--) {
      located = new Trace(root.type(), root.message(), framesOf(text, chain.get(outer)), types);
    }
    return Optional.of(located.hasUserCode() ? located : own);
  }

  /** The outermost first. */
  private static List<Section> chainOf(String text) {
    List<Section> chain = new ArrayList<>();
    int wrapped = text.indexOf(WRAPPED);
    for (int start = 0, end; start < text.length(); start = end) {
      int cause = text.indexOf(CAUSE, start + 1);
      end = Math.min(cause < 0 ? text.length() : cause, wrapped > start ? wrapped : text.length());
      sectionOf(text, start, end).ifPresent(chain::add);
    }
    Collections.rotate(chain, wrapped < 0 ? 0 : -1);
    return chain;
  }

  private static Optional<Section> sectionOf(String text, int start, int end) {
    int frames = firstFrame(text, start, end);
    Matcher header = HEADER.matcher(text).region(start, Math.min(frames, start + LONGEST_HEADER));
    if (!header.find()) {
      return Optional.empty();
    }
    String type = header.group(1);
    String message = Objects.requireNonNullElse(header.group(2), "");
    while (CARRIERS.contains(type) && header.reset(message).lookingAt()) {
      type = header.group(1);
      message = Objects.requireNonNullElse(header.group(2), "");
    }
    return Optional.of(new Section(type, message.strip(), frames, end));
  }

  /** The start of the first line that is a frame, or the end if there is none. */
  private static int firstFrame(String text, int start, int end) {
    int line = start;
    while (line < end && !isFrame(text.substring(line, endOfLine(text, line, end)))) {
      line = endOfLine(text, line, end) + 1;
    }
    return Math.min(line, end);
  }

  /** Down to where the engine called the user's code, and without suppressed exceptions' frames. */
  private static List<Frame> framesOf(String text, Section section) {
    List<Frame> frames = new ArrayList<>();
    boolean inUserCode = false;
    for (int start = section.framesStart(), end; start < section.end(); start = end + 1) {
      end = endOfLine(text, start, section.end());
      String line = text.substring(start, end);
      if (isFrame(line)) {
        Frame frame = frameOf(line.strip());
        if (inUserCode && frame.owner() == Frame.Owner.ENGINE) {
          break;
        }
        inUserCode |= frame.owner() == Frame.Owner.USER;
        frames.add(frame);
      } else if (line.strip().startsWith("Suppressed: ")) {
        break;
      }
    }
    return frames;
  }

  private static boolean isFrame(String line) {
    return !line.isEmpty()
        && Character.isWhitespace(line.charAt(0))
        && line.stripLeading().startsWith("at ")
        && line.indexOf('(') > 0;
  }

  private static int endOfLine(String text, int start, int limit) {
    int end = text.indexOf('\n', start);
    return end < 0 ? limit : Math.min(end, limit);
  }

  /** Takes a line like {@code at loader/module/a.B.c(B.java:7)}. */
  private static Frame frameOf(String line) {
    int open = line.indexOf('(');
    String call = line.substring("at ".length(), open);
    String function = call.substring(call.lastIndexOf('/') + 1);
    int close = line.indexOf(')', open);
    String place = line.substring(open + 1, close < 0 ? line.length() : close);
    int colon = place.lastIndexOf(':');
    String number = place.substring(colon + 1);
    boolean numbered =
        colon > 0
            && !number.isEmpty()
            && number.length() < 9
            && number.chars().allMatch(digit -> digit >= '0' && digit <= '9');
    return new Frame(
        function,
        numbered ? place.substring(0, colon) : "",
        numbered ? Integer.parseInt(number) : 0,
        ownerOf(function, call));
  }

  private static Frame.Owner ownerOf(String function, String call) {
    if (GENERATED.stream().anyMatch(call::contains)) {
      return Frame.Owner.LIBRARY;
    } else if (isUnder(USERS_OWN, function)) {
      return Frame.Owner.USER;
    }
    return isUnder(ENGINES, function)
        ? Frame.Owner.ENGINE
        : isUnder(LIBRARIES, function) ? Frame.Owner.LIBRARY : Frame.Owner.USER;
  }

  private static boolean isUnder(List<String> packages, String function) {
    for (String prefix : packages) {
      if (function.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
