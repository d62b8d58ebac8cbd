package dev.taillight.worker.capture;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.core.filter.BurstFilter;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the events that exist only because of a {@link Log4j2Gate} from the user's filters and
 * appenders, with a filter on each logger configuration. A change needs that configuration's
 * monitor.
 */
final class Log4j2Guards {
  private final LoggerContext context;
  private final Filter gate;
  private final @Nullable Log4j2Tickets tickets;
  private final Problems problems;
  private final Map<String, Opened> opened = new ConcurrentHashMap<>();

  /** A logger whose calls the gate has let through, and the user's level for it at that time. */
  private record Opened(Logger logger, int rank) {}

  /** With {@code tickets}, a guard is also where the background thread's events are copied. */
  Log4j2Guards(
      LoggerContext context, Filter gate, @Nullable Log4j2Tickets tickets, Problems problems) {
    this.context = context;
    this.gate = gate;
    this.tickets = tickets;
    this.problems = problems;
  }

  /** The gate is letting a call through that is below the user's {@code rank} for this logger. */
  void expect(Logger logger, int rank) {
    Opened known = opened.get(logger.getName());
    if (known == null || known.rank() != rank) {
      opened.put(logger.getName(), new Opened(logger, rank));
    }
  }

  void guard(LoggerConfig config) {
    // The first filter to decide wins, so ours goes first. No filter is ever missing meanwhile.
    List<Filter> others = filtersOf(config.getFilter());
    config.addFilter(new Guard(config));
    others.forEach(config::addFilter);
    others.forEach(config::removeFilter);
  }

  static void unguard(LoggerConfig config) {
    filtersOf(config.getFilter()).stream()
        .filter(Guard.class::isInstance)
        .forEach(config::removeFilter);
  }

  static boolean isGuarded(LoggerConfig config) {
    Filter filter = config.getFilter();
    if (filter instanceof CompositeFilter all) {
      for (Filter each : all.getFiltersArray()) {
        if (each instanceof Guard) {
          return true;
        }
      }
    }
    return filter instanceof Guard;
  }

  static List<Filter> filtersOf(@Nullable Filter filter) {
    return filter instanceof CompositeFilter all
        ? List.of(all.getFiltersArray())
        : filter == null ? List.of() : List.of(filter);
  }

  /** Whether this event would not exist but for the gate. */
  private boolean isOnlyForJobs(LogEvent event) {
    Opened known = event.getLoggerName() == null ? null : opened.get(event.getLoggerName());
    if (known == null
        || event.getLevel().intLevel()
            <= Math.max(known.rank(), known.logger().getLevel().intLevel())) {
      return false;
    }
    Filter all = context.getConfiguration().getFilter();
    return gate.equals(all) || !userAccepts(all, known.logger(), event);
  }

  /** Asks the user's context-wide filters again, but for the one that counts its calls. */
  private static boolean userAccepts(@Nullable Filter all, Logger logger, LogEvent event) {
    for (Filter filter : filtersOf(all)) {
      if (Copies.isOf(Log4j2Gate.class, filter) || filter instanceof BurstFilter) {
        continue;
      }
      Filter.Result result = filter.filter(event);
      if (result == Filter.Result.NEUTRAL) {
        result =
            filter.filter(
                logger, event.getLevel(), event.getMarker(), event.getMessage(), event.getThrown());
      }
      if (result != Filter.Result.NEUTRAL) {
        return result == Filter.Result.ACCEPT;
      }
    }
    return false;
  }

  /** Log4j may ask it several times about one event, and on any thread. */
  private final class Guard extends AbstractFilter {
    private final LoggerConfig config;

    Guard(LoggerConfig config) {
      this.config = config;
    }

    @Override
    public Result filter(LogEvent event) {
      boolean deny = false;
      try {
        deny = isOnlyForJobs(event);
        if (tickets != null) {
          tickets.redeem(event);
          if (deny) {
            showToNextGuard(event);
          }
        }
      } catch (Throwable e) {
        problems.misfit(Library.LOG4J_2, e);
      }
      return deny ? Result.DENY : Result.NEUTRAL;
    }

    /** Another job may hold this event's ticket. */
    private void showToNextGuard(LogEvent event) {
      List<Filter> filters = filtersOf(config.getFilter());
      filters.stream()
          .skip(filters.indexOf(this) + 1L)
          .filter(filter -> Copies.isOf(Guard.class, filter))
          .forEach(filter -> filter.filter(event));
    }
  }
}
