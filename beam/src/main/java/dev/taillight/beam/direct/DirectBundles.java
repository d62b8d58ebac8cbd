package dev.taillight.beam.direct;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.reach.Reach;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.beam.runners.direct.Clock;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.runners.direct.TransformExecutor;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.runners.AppliedPTransform;
import org.jspecify.annotations.Nullable;

/**
 * A reach into the Direct runner, which has no listeners: it puts a wrapper around each bundle. The
 * executor can only be reached once it has started, so its clock, which it reads before the first
 * bundle, holds it back until then.
 */
final class DirectBundles {
  private final CompletableFuture<Void> released = new CompletableFuture<>();

  private Supplier<Map<String, Boolean>> doneTransforms = Map::of;

  /** Called on the thread that the runner chose for a bundle. */
  interface Wrapper {
    void run(String transform, int elements, Runnable bundle);

    /** The running bundle has failed, and the runner is about to be told. */
    void failed(String transform, Throwable failure);
  }

  void holdBack(DirectRunner runner) {
    Thread submitter = Thread.currentThread();
    Reach field = Reach.field(DirectRunner.class, "clockSupplier");
    Clock stock =
        (Clock)
            requireNonNull(
                Reach.call(
                    Reach.method(field.type(), "get", 0), requireNonNull(field.get(runner))));
    Clock holding =
        () -> {
          if (Thread.currentThread() != submitter) {
            released.join();
          }
          return stock.now();
        };
    field.set(runner, proxy(field.type(), (get, none) -> holding));
  }

  void intercept(PipelineResult result, Wrapper wrapper) {
    followTransforms(Reach.read(result, "evaluationContext"));
    Object executor = Reach.read(result, "executor");
    Reach field = Reach.field(executor.getClass(), "executorFactory");
    field.set(executor, wrapping(field.type(), requireNonNull(field.get(executor)), wrapper));
  }

  void release() {
    released.complete(null);
  }

  /** Whether each of the runner's transforms, by name, has done all its work. */
  Map<String, Boolean> doneTransforms() {
    return doneTransforms.get();
  }

  private void followTransforms(Object context) {
    Method isDone = Reach.method(context.getClass(), "isDone", 1);
    Method getSteps = Reach.method(context.getClass(), "getSteps", 0);
    Collection<?> transforms = (Collection<?>) requireNonNull(Reach.call(getSteps, context));
    doneTransforms =
        () ->
            transforms.stream()
                .collect(
                    Collectors.toMap(
                        DirectBundles::nameOf,
                        transform -> Boolean.TRUE.equals(Reach.call(isDone, context, transform)),
                        Boolean::logicalAnd));
  }

  /** Stands in for the runner's {@code create(input, transform, callback, queue)}. */
  private static Object wrapping(Class<?> factory, Object stock, Wrapper wrapper) {
    Class<?>[] types = Reach.method(factory, "create", 4).getParameterTypes();
    Method getElements = Reach.method(types[0], "getElements", 0);
    return proxy(
        factory,
        (create, arguments) -> {
          Object input = arguments[0];
          String transform = nameOf(arguments[1]);
          Object callback =
              tellingFailures(
                  types[2], arguments[2], failure -> wrapper.failed(transform, failure));
          // The queue that schedules a bundle knows it by identity when it is told of its end.
          TransformExecutor[] wrapped = new TransformExecutor[1];
          Object queue =
              proxy(
                  types[3],
                  (call, passed) ->
                      Reach.call(
                          call,
                          arguments[3],
                          call.getName().equals("complete") ? wrapped : passed));
          Runnable bundle =
              (Runnable)
                  requireNonNull(Reach.call(create, stock, input, arguments[1], callback, queue));
          int elements =
              Reach.call(getElements, input) instanceof Collection<?> all ? all.size() : 0;
          wrapped[0] = () -> wrapper.run(transform, elements, bundle);
          return wrapped[0];
        });
  }

  private static Object tellingFailures(
      Class<?> type, Object callback, Consumer<Throwable> failed) {
    return proxy(
        type,
        (call, passed) -> {
          if (passed[passed.length - 1] instanceof Throwable failure) {
            failed.accept(failure);
          }
          return Reach.call(call, callback, passed);
        });
  }

  private static String nameOf(Object transform) {
    return ((AppliedPTransform<?, ?, ?>) transform).getFullName();
  }

  private interface Handler {
    @Nullable Object handle(Method method, Object[] arguments);
  }

  private static Object proxy(Class<?> type, Handler handler) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (self, method, arguments) -> handler.handle(method, arguments));
  }
}
