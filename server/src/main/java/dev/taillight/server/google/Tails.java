package dev.taillight.server.google;

import com.google.logging.v2.TailLogEntriesRequest;
import com.google.logging.v2.TailLogEntriesResponse;
import com.google.protobuf.util.Durations;
import com.google.rpc.Code;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.entry.Batches;
import dev.taillight.server.entry.EntrySearch;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.block.EntryKey;
import dev.taillight.store.search.Arrivals;
import dev.taillight.store.search.Question;
import dev.taillight.store.search.SearchLimitException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The open streams of entries.tail. Each reads from the store, so a slow reader misses nothing. */
final class Tails {
  private static final int MOST_PER_SCOPE = 10;
  private static final int MOST = 100;
  private static final long DEFAULT_WINDOW_MILLIS = 2000;
  private static final long LONGEST_WINDOW_MILLIS = 60_000;
  private static final long SHORTEST_PAUSE_MILLIS = 50;
  private static final int ENOUGH = 1000;

  /** Below the 4 MiB that a gRPC client takes by default. */
  private static final int MOST_BYTES = 3 << 20;

  private final EntrySearch search;
  private final ScheduledExecutorService threads;
  private final Map<Tail, String> open = new ConcurrentHashMap<>();

  Tails(EntrySearch search, ScheduledExecutorService threads) {
    this.search = search;
    this.threads = threads;
  }

  StreamObserver<TailLogEntriesRequest> begin(StreamObserver<TailLogEntriesResponse> responses) {
    ServiceRequestContext.current().clearRequestTimeout();
    return new Tail((ServerCallStreamObserver<TailLogEntriesResponse>) responses);
  }

  private synchronized void admit(Tail tail, String scope) {
    if (open.size() >= MOST || Collections.frequency(open.values(), scope) >= MOST_PER_SCOPE) {
      throw new ApiException(
          Code.RESOURCE_EXHAUSTED,
          "At most 10 tails may be open on a project, and 100 in all. Close one.");
    }
    open.put(tail, scope);
  }

  private final class Tail implements StreamObserver<TailLogEntriesRequest> {
    private final ServerCallStreamObserver<TailLogEntriesResponse> responses;
    private @Nullable TailLogEntriesRequest request;
    private long windowMillis;
    private long mark = search.store().mark();
    private volatile boolean ended;

    Tail(ServerCallStreamObserver<TailLogEntriesResponse> responses) {
      this.responses = responses;
      responses.setOnCancelHandler(this::end);
    }

    /** A later request changes what is followed. */
    @Override
    public synchronized void onNext(TailLogEntriesRequest next) {
      try {
        Question question = search.question(next.getResourceNamesList(), next.getFilter());
        windowMillis = windowOf(next);
        boolean first = request == null;
        request = next;
        if (first) {
          admit(this, question.scope());
          lookIn(windowMillis);
        }
      } catch (RuntimeException e) {
        fail(e);
      }
    }

    @Override
    public void onError(Throwable cause) {
      end();
    }

    /** A client that has said all it has to say still listens. */
    @Override
    public synchronized void onCompleted() {
      if (request == null) {
        fail(ApiException.invalid("A tail needs a request with resourceNames."));
      }
    }

    private synchronized void look() {
      if (ended || request == null) {
        open.remove(this);
        return;
      }
      try {
        lookIn(
            responses.isReady() && sendArrivals(request)
                ? 0
                : Math.max(SHORTEST_PAUSE_MILLIS, windowMillis));
      } catch (SearchLimitException _) {
        lookIn(DEFAULT_WINDOW_MILLIS);
      } catch (IOException | RuntimeException e) {
        fail(e);
      }
    }

    /** Says whether more are waiting. */
    private boolean sendArrivals(TailLogEntriesRequest asked) throws IOException {
      Arrivals arrivals =
          search
              .store()
              .arrivals(
                  search.question(asked.getResourceNamesList(), asked.getFilter()), mark, ENOUGH);
      mark = arrivals.mark();
      List<com.google.logging.v2.LogEntry> protos = new ArrayList<>();
      for (LogEntry entry :
          arrivals.entries().stream().sorted(Comparator.comparing(EntryKey::of)).toList()) {
        protos.add(EntryProtos.toProto(entry));
      }
      Batches.of(
              protos,
              Integer.MAX_VALUE,
              com.google.logging.v2.LogEntry::getSerializedSize,
              MOST_BYTES)
          .forEach(some ->
              responses.onNext(TailLogEntriesResponse.newBuilder().addAllEntries(some).build()));
      return arrivals.more();
    }

    private void lookIn(long millis) {
      Future<?> _ = threads.schedule(this::look, millis, TimeUnit.MILLISECONDS);
    }

    private void fail(Exception cause) {
      if (!ended) {
        end();
        responses.onError(ApiException.from(cause));
      }
    }

    private void end() {
      ended = true;
      open.remove(this);
    }
  }

  private static long windowOf(TailLogEntriesRequest request) {
    if (!request.hasBufferWindow()) {
      return DEFAULT_WINDOW_MILLIS;
    }
    long millis =
        Durations.isValid(request.getBufferWindow())
            ? Durations.toMillis(request.getBufferWindow())
            : -1;
    if (millis < 0 || millis > LONGEST_WINDOW_MILLIS) {
      throw ApiException.invalid("bufferWindow must be from 0 to 60 seconds.");
    }
    return millis;
  }
}
