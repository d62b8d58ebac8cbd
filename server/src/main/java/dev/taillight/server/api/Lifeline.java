package dev.taillight.server.api;

import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpObject;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.server.ServerBuilder;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import dev.taillight.server.access.Caller;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.job.ReportIntake;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One worker's {@link Protocol#LIFELINE}: holds its undelivered errors, and stores them if it dies.
 */
public final class Lifeline implements Subscriber<HttpObject> {
  private static final Logger LOG = LoggerFactory.getLogger(Lifeline.class);

  /** Above the longest line as JSON, where a control character takes six bytes. */
  private static final int LONGEST_FRAME = 2 << 20;

  /** Only the newest are held past this. Older ones have had the time to come in a report. */
  private static final int HELD_BYTES = 4 << 20;

  private final ReportIntake intake;
  private final Caller caller;
  private final Executor storing;
  private final CompletableFuture<HttpResponse> answer = new CompletableFuture<>();
  private final Deque<Held> held = new ArrayDeque<>();

  private ByteArrayOutputStream frame = new ByteArrayOutputStream();
  private long heldBytes;

  private record Held(Report report, int bytes) {}

  private Lifeline(ReportIntake intake, Caller caller, Executor storing) {
    this.caller = caller;
    this.intake = intake;
    this.storing = storing;
  }

  public static void addTo(ServerBuilder server, ReportIntake intake) {
    server
        .route()
        .methods(HttpMethod.POST)
        .path(Protocol.LIFELINE)
        .maxRequestLength(0)
        .requestTimeoutMillis(0)
        .build((context, request) -> {
          Lifeline lifeline =
              new Lifeline(intake, Caller.of(context), context.blockingTaskExecutor());
          request.subscribe(lifeline, context.eventLoop());
          return HttpResponse.of(lifeline.answer);
        });
  }

  @Override
  public void onSubscribe(Subscription subscription) {
    subscription.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(HttpObject part) {
    if (!(part instanceof HttpData data) || answer.isDone()) {
      return;
    }
    try {
      byte[] bytes = data.array();
      int start = 0;
      for (int at = 0; at < bytes.length; at++) {
        if (bytes[at] == '\n') {
          frame.write(bytes, start, at - start);
          hold(frame.toByteArray());
          frame = new ByteArrayOutputStream();
          start = at + 1;
        }
      }
      frame.write(bytes, start, bytes.length - start);
      if (frame.size() > LONGEST_FRAME) {
        throw new IOException("a line is longer than 2 MiB");
      }
    } catch (IOException _) {
      answer.completeExceptionally(
          ApiException.invalid("The body must be one report a line, of at most 2 MiB."));
    } catch (ApiException refusal) {
      answer.completeExceptionally(refusal);
    }
  }

  @Override
  public void onComplete() {
    answer.complete(HttpResponse.of(HttpStatus.NO_CONTENT));
  }

  @Override
  public void onError(Throwable broken) {
    answer.completeExceptionally(broken);
    List<Report> lastWords = held.stream().map(Held::report).toList();
    if (lastWords.isEmpty()) {
      return;
    }
    try {
      storing.execute(() -> store(lastWords));
    } catch (RejectedExecutionException _) {
      // It is the server that is going away, and the worker still has these lines.
    }
  }

  private void hold(byte[] json) throws IOException {
    Report report = Wire.decode(json, Report.class);
    caller.requireSenderOf(report);
    boolean receipt = report.lines().isEmpty();
    if (!receipt) {
      held.add(new Held(report, json.length));
      heldBytes += json.length;
    }
    while (heldBytes > HELD_BYTES
        || (receipt
            && !held.isEmpty()
            && held.element().report().nextError() < report.nextError())) {
      heldBytes -= held.remove().bytes();
    }
  }

  private void store(List<Report> lastWords) {
    try {
      intake.takeLastWords(lastWords);
    } catch (IOException | RuntimeException e) {
      LOG.error(
          "Could not store the last errors of worker {}: {}",
          lastWords.getFirst().worker(),
          e.getMessage());
    }
  }
}
