package dev.taillight.beam.options;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.common.ReflectHelpers;

/**
 * The code on the stack when Beam first looks for options. Its own options are not registered yet.
 */
final class CallingCode {
  private static final Pattern CLASS_NAME = Pattern.compile("[\\w$]++(?:/[\\w$]++)*+");
  private static final Pattern OPTIONS_NAME =
      Pattern.compile("(Options|Opts|Args|Config|Params|Parameters|Settings)\\w*$");

  /** From the class that first used {@link PipelineOptionsFactory}, outwards. */
  private final List<Class<?>> callers =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
          .walk(frames ->
              frames
                  .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                  .dropWhile(type -> type != PipelineOptionsFactory.class)
                  .filter(
                      type -> type != PipelineOptionsFactory.class && type.getClassLoader() != null)
                  .distinct()
                  .toList());

  static Optional<Class<?>> load(String name) {
    try {
      return Optional.of(Class.forName(name, false, ReflectHelpers.findClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return Optional.empty();
    }
  }

  /** Whether a user's program is at work, rather than Beam reading a job's options on a worker. */
  boolean isAProgram() {
    return !callers.isEmpty()
        && !callers.get(0).getName().matches("org\\.apache\\.beam\\.(sdk|runners|fn)\\..*");
  }

  /** The options interfaces that the callers' class files name. */
  Stream<Class<?>> optionsInterfaces() {
    return callers.stream()
        .flatMap(caller -> CLASS_NAME.matcher(classFileOf(caller)).results())
        .map(match -> match.group().replace('/', '.'))
        .filter(name -> OPTIONS_NAME.matcher(name).find())
        // A name's length stands right before it in a class file, and may read as a letter.
        .flatMap(name -> Stream.of(name, name.substring(1)))
        .distinct()
        .flatMap(name -> load(name).stream())
        .filter(PipelineOptions.class::isAssignableFrom);
  }

  private static String classFileOf(Class<?> type) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in == null ? "" : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
