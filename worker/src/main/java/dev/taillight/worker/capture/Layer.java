package dev.taillight.worker.capture;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Wraps something of the JVM's own, such as {@code System.out}, for a while. On a session cluster
 * each job has its own copy of these classes, so {@link Layers} knows a layer only by its class's
 * name and the JDK's types: {@code get} gives the place that holds what it wraps.
 */
interface Layer<T> extends Supplier<AtomicReference<@Nullable T>> {}
