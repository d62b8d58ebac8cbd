package dev.taillight.beam.job;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.job.UserMetric;
import dev.taillight.model.job.UserMetric.Kind;
import dev.taillight.model.job.UserMetric.Reading;
import dev.taillight.worker.delivery.LineCleaner;
import dev.taillight.worker.step.StepFinder;
import dev.taillight.worker.thread.OwnThreads;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.metrics.DistributionResult;
import org.apache.beam.sdk.metrics.MetricName;
import org.apache.beam.sdk.metrics.MetricQueryResults;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.MetricResults;
import org.jspecify.annotations.Nullable;

/** Reports the pipeline's own Beam metrics, each when it has changed. It never throws. */
final class UserMetrics {
  private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final Duration LAST_READ_WAIT = Duration.ofSeconds(3);
  private static final int NAME_BYTES = 1024;

  /** Names a runner's own metrics. The Direct runner has its copy in another package. */
  private static final String RUNNERS_NAME = "MonitoringInfoMetricName";

  private final Supplier<MetricResults> source;
  private final StepFinder steps;
  private final LineCleaner cleaner;
  private final Consumer<UserMetric> updates;
  private final Consumer<String> troubles;
  private final Map<String, UserMetric> reported = new HashMap<>();
  private final AtomicBoolean troubled = new AtomicBoolean();
  private long lastPoll = System.nanoTime();

  UserMetrics(
      Supplier<MetricResults> source,
      StepFinder steps,
      LineCleaner cleaner,
      Consumer<UserMetric> updates,
      Consumer<String> troubles) {
    this.source = source;
    this.steps = steps;
    this.cleaner = cleaner;
    this.updates = updates;
    this.troubles = troubles;
  }

  /** Reports if that is due. For one thread, and for a source that answers from memory. */
  void poll() {
    if (System.nanoTime() - lastPoll >= PERIOD_NANOS) {
      report();
      lastPoll = System.nanoTime();
    }
  }

  /** Reports the final values. The source may ask a cluster that is gone, so the wait is short. */
  void reportLast() {
    FutureTask<Boolean> reading = new FutureTask<>(this::report, true);
    OwnThreads.start("taillight-metrics", reading);
    try {
      reading.get(LAST_READ_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      complain(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void report() {
    try {
      for (UserMetric metric : read(source.get().allMetrics())) {
        UserMetric before = reported.put(metric.key(), metric);
        if (before == null
            || !before.attempted().equals(metric.attempted())
            || !Objects.equals(before.committed(), metric.committed())) {
          updates.accept(metric);
        }
      }
    } catch (RuntimeException | LinkageError e) {
      complain(e);
    }
  }

  private void complain(Throwable trouble) {
    if (troubled.compareAndSet(false, true)) {
      troubles.accept(
          "The runner did not give the pipeline's Beam metrics, so they may be missing or out of"
              + " date: "
              + trouble);
    }
  }

  private Collection<UserMetric> read(MetricQueryResults all) {
    long now = System.currentTimeMillis();
    Map<String, UserMetric> metrics = new LinkedHashMap<>();
    Stream.of(
            usersOf(all.getCounters())
                .map(counter -> convert(counter, Kind.COUNTER, Reading::of, now)),
            usersOf(all.getDistributions())
                .map(spread -> convert(spread, Kind.DISTRIBUTION, UserMetrics::readingOf, now)),
            usersOf(all.getGauges())
                // Beam dates a gauge that was never set to the epoch.
                .filter(gauge -> gauge.getAttempted().getTimestamp().getMillis() > 0)
                .sorted(Comparator.comparing(gauge -> gauge.getAttempted().getTimestamp()))
                .map(gauge ->
                    convert(
                        gauge,
                        Kind.GAUGE,
                        set ->
                            set.getTimestamp().getMillis() > 0 ? Reading.of(set.getValue()) : null,
                        now)))
        .flatMap(Function.identity())
        .forEach(metric -> metrics.merge(metric.key(), metric, UserMetrics::combine));
    return metrics.values();
  }

  private static <T> Stream<MetricResult<T>> usersOf(Iterable<MetricResult<T>> results) {
    return StreamSupport.stream(results.spliterator(), false)
        .filter(result -> !result.getName().getClass().getSimpleName().equals(RUNNERS_NAME));
  }

  private <T> UserMetric convert(
      MetricResult<T> result, Kind kind, Function<T, @Nullable Reading> reading, long now) {
    String beamStep = result.getKey().stepName();
    MetricName name = result.getName();
    T committed = result.getCommittedOrNull();
    return new UserMetric(
        beamStep == null ? "" : steps.ofBeamName(beamStep),
        cleaner.clean(name.getNamespace(), NAME_BYTES),
        cleaner.clean(name.getName(), NAME_BYTES),
        kind,
        requireNonNull(reading.apply(result.getAttempted())),
        committed == null ? null : reading.apply(committed),
        now);
  }

  private static Reading readingOf(DistributionResult spread) {
    return spread.getCount() == 0
        ? Reading.of(0)
        : new Reading(spread.getSum(), spread.getCount(), spread.getMin(), spread.getMax());
  }

  /** A runner may split one step into several, each with metrics of its own. */
  private static UserMetric combine(UserMetric earlier, UserMetric later) {
    if (later.kind() == Kind.GAUGE) {
      return later;
    }
    Reading first = earlier.committed();
    Reading second = later.committed();
    return new UserMetric(
        later.step(),
        later.namespace(),
        later.name(),
        later.kind(),
        earlier.attempted().plus(later.attempted()),
        first == null || second == null ? null : first.plus(second),
        later.time());
  }
}
