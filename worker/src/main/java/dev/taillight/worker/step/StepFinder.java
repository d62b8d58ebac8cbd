package dev.taillight.worker.step;

import dev.taillight.worker.log.Failures;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks steps up in a {@link StepTable}. Where it cannot be sure it gives the empty step. */
public final class StepFinder {
  private static final String INVOKER = "$DoFnInvoker";
  private static final String RUNNERS = "org.apache.beam.runners.";
  private static final Pattern WHILE_RUNNING = Pattern.compile("\\[while running '(.{1,2000})'\\]");

  private final Set<String> ids;
  private final Map<String, String> byClass;
  private final Set<String> combiners;
  private final Set<String> combinerFeeds;
  private final Map<String, String> byBeamName = new ConcurrentHashMap<>();

  public StepFinder(StepTable table) {
    this.ids = Set.copyOf(table.ids());
    this.byClass = Map.copyOf(table.byClass());
    this.combiners = Set.copyOf(table.combiners());
    this.combinerFeeds = Set.copyOf(table.combinerFeeds());
  }

  /**
   * The step that a Beam name lies in. Runners rewrite transforms into smaller ones, and name those
   * below the one they replace.
   */
  public String ofBeamName(String name) {
    String step = byBeamName.get(name);
    if (step == null) {
      step = name;
      while (!step.isEmpty() && !ids.contains(step)) {
        step = step.substring(0, Math.max(0, step.lastIndexOf('/')));
      }
      byBeamName.put(name, step);
    }
    return step;
  }

  /**
   * The calling thread's step: the marked one, else that of the user's class on the stack. On an
   * engine that pushes output, a combiner runs under the mark of the step before it.
   */
  public String ofCaller(@Nullable String mark, boolean pushesOutput) {
    String marked = mark == null ? null : ofBeamName(mark);
    if (marked != null && !(pushesOutput && feedsCombiner(marked))) {
      return marked;
    }
    String onStack =
        StackWalker.getInstance()
            .walk(frames -> ofClasses(frames.map(StackWalker.StackFrame::getClassName)));
    return onStack != null && (marked == null || !onStack.isEmpty() || isInCombiner())
        ? onStack
        : Objects.requireNonNullElse(marked, "");
  }

  /**
   * The step whose class the runner called, of frames from the innermost on; null if none is known.
   */
  public @Nullable String ofFrames(List<StackTraceElement> frames) {
    return ofClasses(frames.stream().map(StackTraceElement::getClassName));
  }

  /** The index of the innermost frame by which a runner calls a DoFn, or -1. */
  public static int entryOf(List<StackTraceElement> frames) {
    return IntStream.range(0, frames.size())
        .filter(index -> frames.get(index).getClassName().contains(INVOKER))
        .findFirst()
        .orElse(-1);
  }

  public static boolean isRunners(String className) {
    return className.startsWith(RUNNERS);
  }

  public boolean isCombiner(String step) {
    return combiners.contains(step);
  }

  public boolean feedsCombiner(String step) {
    return combinerFeeds.contains(step);
  }

  /** Beam's Python SDK adds the step to the message of what its code raises. */
  public Optional<String> ofPythonError(String text) {
    Matcher step = WHILE_RUNNING.matcher(text);
    return step.find() ? Optional.of(ofBeamName(step.group(1))) : Optional.empty();
  }

  /** The step whose code threw, by the innermost cause that shows one. */
  public String ofFailure(Throwable failure) {
    String step = "";
    for (Throwable cause : Failures.chainOf(failure)) {
      String found = ofClasses(Failures.framesOf(cause).map(StackTraceElement::getClassName));
      step = found == null ? ofPythonError(Failures.summaryOf(cause)).orElse(step) : found;
    }
    return step;
  }

  /**
   * Of the frames above the runner's, the outermost known class decides: that is what the runner
   * called, and what it calls in turn may be another step's class, used as a helper.
   */
  private @Nullable String ofClasses(Stream<String> classes) {
    return classes
        .takeWhile(name -> !isRunners(name))
        .map(name ->
            byClass.get(name.contains(INVOKER) ? name.substring(0, name.indexOf(INVOKER)) : name))
        .filter(Objects::nonNull)
        .reduce((inner, outer) -> outer)
        .orElse(null);
  }

  private static boolean isInCombiner() {
    return StackWalker.getInstance()
        .walk(frames ->
            frames
                .map(StackWalker.StackFrame::getClassName)
                .takeWhile(name -> !isRunners(name))
                .noneMatch(name -> name.contains(INVOKER)));
  }
}
