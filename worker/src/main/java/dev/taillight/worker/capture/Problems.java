package dev.taillight.worker.capture;

import dev.taillight.worker.log.OpenLine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** What keeps some lines from being captured, each told once and with its remedy. */
final class Problems {
  private final Consumer<String> warnings;
  private final Map<String, String> bySubject = new ConcurrentHashMap<>();

  Problems(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  List<String> all() {
    return List.copyOf(bySubject.values());
  }

  void add(String problem) {
    add(problem, problem);
  }

  /** Takes whatever a tap threw, which must never reach the code that logged. */
  void misfit(Library library, Throwable cause) {
    // A full stack or heap says nothing of the library, and leaves no room to say it.
    if (!(cause instanceof VirtualMachineError) && !bySubject.containsKey(library.name())) {
      add(library.name(), library.misfit(OpenLine.render(Throwable::toString, cause)));
    }
  }

  void attempt(Library library, Runnable work) {
    try {
      work.run();
    } catch (Throwable e) {
      misfit(library, e);
    }
  }

  private void add(String subject, String problem) {
    if (bySubject.putIfAbsent(subject, problem) == null) {
      warnings.accept(problem);
    }
  }
}
