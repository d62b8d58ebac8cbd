package dev.taillight.worker.capture;

import java.util.Iterator;
import java.util.List;

/** Who is printing to a console stream, as the calling thread's stack shows. */
enum Printer {
  /** An appender or handler, with a line that its own tap has already captured. */
  BACK_END(
      "org.apache.logging.log4j.core.",
      "ch.qos.logback.core.",
      "org.apache.log4j.",
      "java.util.logging."),
  /** {@code printStackTrace}, called by anything but a back end. */
  STACK_TRACE,
  /** Anything else, including what a back end calls to format an argument or to tell its errors. */
  PROGRAM(
      "org.apache.logging.log4j.message.",
      "org.apache.logging.log4j.status.",
      "org.apache.log4j.or.",
      "org.apache.log4j.helpers.LogLog",
      "org.slf4j.helpers.MessageFormatter",
      "java.text.MessageFormat",
      "java.util.logging.ErrorManager");

  private static final int FRAMES_SEARCHED = 32;

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<String> prefixes;

  Printer(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  static Printer current() {
    return StackWalker.getInstance()
        .walk(frames ->
            of(frames.limit(FRAMES_SEARCHED).map(StackWalker.StackFrame::getClassName).iterator()));
  }

  private static Printer of(Iterator<String> classes) {
    Printer printer = PROGRAM;
    while (classes.hasNext()) {
      String name = classes.next();
      if (PROGRAM.has(name)) {
        break;
      } else if (BACK_END.has(name)) {
        return BACK_END;
      } else if (name.equals(Throwable.class.getName())) {
        printer = STACK_TRACE;
      }
    }
    return printer;
  }

  private boolean has(String className) {
    for (String prefix : prefixes) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
