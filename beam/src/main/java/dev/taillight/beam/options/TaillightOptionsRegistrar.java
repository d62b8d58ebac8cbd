package dev.taillight.beam.options;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;
import org.jspecify.annotations.Nullable;

/**
 * Registers Taillight's options, and those of Dataflow's that nothing else declares. Beam refuses
 * two declarations of an option that differ in type or default, whichever runner is used.
 */
public final class TaillightOptionsRegistrar implements PipelineOptionsRegistrar {
  private static final String DATAFLOW =
      "org.apache.beam.runners.dataflow.options.DataflowPipelineOptions";
  private static final String GCP = "org.apache.beam.sdk.extensions.gcp.options.GcpOptions";
  private static final Pattern OPTIONS_CLASS = Pattern.compile("[a-z][\\w$]*+(?:/[\\w$]++)++");

  /** Lets {@code --project} be given. */
  public interface ProjectOption extends PipelineOptions {
    @Description("The project that Taillight files the job under.")
    @Nullable String getProject();

    void setProject(@Nullable String project);
  }

  /** Lets {@code --region} be given. */
  public interface RegionOption extends PipelineOptions {
    @Description("The region that Taillight files the job under.")
    @Nullable String getRegion();

    void setRegion(@Nullable String region);
  }

  @Override
  public Iterable<Class<? extends PipelineOptions>> getPipelineOptions() {
    List<Class<? extends PipelineOptions>> options =
        new ArrayList<>(List.of(TaillightOptions.class));
    if (load(DATAFLOW).isPresent()) {
      return options;
    }
    Set<String> taken =
        Stream.concat(Stream.of(GCP), optionsNamedByCallers())
            .flatMap(name -> load(name).stream())
            .filter(type -> type.isInterface() && PipelineOptions.class.isAssignableFrom(type))
            .flatMap(type -> Stream.of(type.getMethods()))
            .map(Method::getName)
            .collect(Collectors.toSet());
    options.add(DataflowStyleOptions.class);
    if (!taken.contains("getProject")) {
      options.add(ProjectOption.class);
    }
    if (!taken.contains("getRegion")) {
      options.add(RegionOption.class);
    }
    return options;
  }

  /**
   * A program may have a {@code region} or {@code project} option of its own. Its interface is not
   * registered yet, but the code that is about to parse it is on the stack, and names it.
   */
  private static Stream<String> optionsNamedByCallers() {
    List<Class<?>> callers =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(
                frames ->
                    frames
                        .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .distinct()
                        .toList());
    return callers.stream()
        .filter(
            caller ->
                caller.getClassLoader() != null
                    && !caller.getName().startsWith("org.apache.beam.")
                    && caller != TaillightOptionsRegistrar.class)
        .flatMap(caller -> OPTIONS_CLASS.matcher(classFileOf(caller)).results())
        .map(match -> match.group().replace('/', '.'))
        .filter(
            name -> name.matches(".*(Options|Opts|Args|Config|Params|Parameters|Settings)\\w*"));
  }

  private static String classFileOf(Class<?> type) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in == null ? "" : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  // A name's length stands right before it in a class file, and may read as a letter.
  private static Optional<Class<?>> load(String name) {
    return loadExactly(name).or(() -> loadExactly(name.substring(1)));
  }

  private static Optional<Class<?>> loadExactly(String name) {
    try {
      return Optional.of(
          Class.forName(
              name, false, org.apache.beam.sdk.util.common.ReflectHelpers.findClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return Optional.empty();
    }
  }
}
