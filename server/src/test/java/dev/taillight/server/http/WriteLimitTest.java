package dev.taillight.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.logging.v2.LoggingServiceV2Grpc;
import com.google.logging.v2.WriteLogEntriesRequest;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.server.RunningServer;
import dev.taillight.server.ServerFixture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class WriteLimitTest extends ServerFixture {
  @Test
  void writesAreTurnedAwayWhileTooManyAreUnderWayAndReadsGoOn() throws Exception {
    server.write("app", "{'textPayload': 'before'}");

    try (Socket first = beginLargestReport();
        Socket second = beginLargestReport()) {
      RunningServer.Answer refusal =
          await().until(this::writeNothing, answer -> answer.status() != 200);

      assertThat(refusal.error(503, "UNAVAILABLE")).contains("again");
      assertThat(refusal.headers().firstValue("Retry-After")).contains("1");
      assertThatThrownBy(() ->
              LoggingServiceV2Grpc.newBlockingStub(server.channel())
                  .writeLogEntries(WriteLogEntriesRequest.getDefaultInstance()))
          .hasMessageStartingWith("UNAVAILABLE");
      assertThat(server.entries("")).hasSize(1);
      assertThat(first.isClosed() || second.isClosed()).isFalse();
    }

    await().until(this::writeNothing, answer -> answer.status() == 200);
  }

  private RunningServer.Answer writeNothing() {
    return server.send("POST", "/v2/entries:write", "{}");
  }

  private Socket beginLargestReport() throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
    socket
        .getOutputStream()
        .write(
            "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n{"
                .formatted(Protocol.REPORTS, Report.MAX_BYTES)
                .getBytes(UTF_8));
    return socket;
  }
}
