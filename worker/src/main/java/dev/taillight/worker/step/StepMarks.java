package dev.taillight.worker.step;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the name that Beam gives the transform a thread is in. */
public interface StepMarks {
  /** The calling thread's mark, null outside a transform. Any thread may read it afterwards. */
  Supplier<@Nullable String> ofCurrentThread();
}
