package dev.taillight.beam.direct;

import static java.util.Objects.requireNonNull;

import dev.taillight.beam.reach.Reach;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
                Reach.call(method(field.type(), "get", 0), requireNonNull(field.get(runner))));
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
    Object executor = Reach.read(result, "executor");
    Object context = Reach.read(result, "evaluationContext");
    Reach field = Reach.field(executor.getClass(), "executorFactory");
    Object stock = requireNonNull(field.get(executor));
    Method create = method(field.type(), "create", 4);
    Method getElements = method(create.getParameterTypes()[0], "getElements", 0);
    Method isDone = method(context.getClass(), "isDone", 1);
    Collection<?> transforms =
        (Collection<?>)
            requireNonNull(Reach.call(method(context.getClass(), "getSteps", 0), context));

    doneTransforms =
        () ->
            transforms.stream()
                .collect(
                    Collectors.toMap(
                        transform -> ((AppliedPTransform<?, ?, ?>) transform).getFullName(),
                        transform -> Boolean.TRUE.equals(Reach.call(isDone, context, transform)),
                        Boolean::logicalAnd));
    field.set(
        executor,
        proxy(
            field.type(),
            (method, arguments) -> {
              // The queue that schedules a bundle knows it by identity when it is told of its end.
              TransformExecutor[] wrapped = new TransformExecutor[1];
              Object queue =
                  proxy(
                      create.getParameterTypes()[3],
                      (call, passed) ->
                          Reach.call(
                              call,
                              arguments[3],
                              call.getName().equals("complete") ? wrapped : passed));
              String transform = ((AppliedPTransform<?, ?, ?>) arguments[1]).getFullName();
              Object outcome =
                  proxy(
                      create.getParameterTypes()[2],
                      (call, passed) -> {
                        if (passed[passed.length - 1] instanceof Throwable failure) {
                          wrapper.failed(transform, failure);
                        }
                        return Reach.call(call, arguments[2], passed);
                      });
              Runnable bundle =
                  (Runnable)
                      requireNonNull(
                          Reach.call(method, stock, arguments[0], arguments[1], outcome, queue));
              int elements =
                  Reach.call(getElements, arguments[0]) instanceof Collection<?> all
                      ? all.size()
                      : 0;
              wrapped[0] = () -> wrapper.run(transform, elements, bundle);
              return wrapped[0];
            }));
  }

  void release() {
    released.complete(null);
  }

  /** Whether each of the runner's transforms, by name, has done all its work. */
  Map<String, Boolean> doneTransforms() {
    return doneTransforms.get();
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

  private static Method method(Class<?> owner, String name, int parameters) {
    return Stream.concat(Stream.of(owner.getDeclaredMethods()), Stream.of(owner.getMethods()))
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(owner.getName() + " has no method " + name));
  }
}
