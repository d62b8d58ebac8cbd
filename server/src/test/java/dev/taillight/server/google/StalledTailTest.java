package dev.taillight.server.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.logging.v2.LoggingServiceV2Grpc;
import com.google.logging.v2.TailLogEntriesRequest;
import com.google.logging.v2.TailLogEntriesResponse;
import dev.taillight.server.ServerFixture;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StalledTailTest extends ServerFixture {
  /** Together far more than the connection's window and the server's buffer hold. */
  private static final int BATCHES = 60;

  private static final String PADDING = "x".repeat(200_000);

  @Test
  void aReaderThatStallsHoldsNoWriteUpAndThenMissesNothing() {
    List<String> read = new CopyOnWriteArrayList<>();
    ClientCall<TailLogEntriesRequest, TailLogEntriesResponse> tail =
        server
            .channel()
            .newCall(LoggingServiceV2Grpc.getTailLogEntriesMethod(), CallOptions.DEFAULT);
    tail.start(
        new ClientCall.Listener<>() {
          @Override
          public void onMessage(TailLogEntriesResponse some) {
            some.getEntriesList().forEach(entry -> read.add(entry.getInsertId()));
          }
        },
        new Metadata());
    tail.sendMessage(
        TailLogEntriesRequest.newBuilder()
            .addResourceNames("projects/local")
            .setBufferWindow(com.google.protobuf.Duration.getDefaultInstance())
            .build());
    tail.request(1);
    await()
        .until(() -> {
          server.write("app", "{'textPayload': 'is it open yet'}");
          return !read.isEmpty();
        });

    List<String> ids = IntStream.range(0, BATCHES).mapToObj("id-%02d"::formatted).toList();
    ids.forEach(id ->
        server.write("app", "{'insertId': '%s', 'textPayload': '%s'}".formatted(id, PADDING)));
    assertThat(read).doesNotContainAnyElementsOf(ids);
    tail.request(Integer.MAX_VALUE);

    await().untilAsserted(() -> assertThat(read).filteredOn(ids::contains).isEqualTo(ids));
    tail.cancel("done", null);
  }
}
