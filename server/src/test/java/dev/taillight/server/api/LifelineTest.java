package dev.taillight.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

class LifelineTest extends ServerFixture {

  @Test
  void errorsThatNoReportCoversAreStoredWhenTheConnectionBreaks() throws IOException {
    try (Socket socket = open()) {
      send(socket, report(1, 1, error("delivered")));
      send(socket, report(1, 2));
      send(socket, report(1, 2, error("last words")));
    }

    await().untilAsserted(() -> assertThat(messages()).containsExactly("last words"));
  }

  @Test
  void anErrorThatComesBothWaysIsOneEntryInItsPlace() throws IOException {
    try (Socket socket = open()) {
      send(socket, report(1, 1, error("second")));
    }
    await().until(() -> !messages().isEmpty());

    server.report(report(1, 1, Sender.line("first"), error("second"), Sender.line("third")));
    server.report(report(2, 2, Sender.line("fourth"), error("fifth")));

    assertThat(messages()).containsExactly("first", "second", "third", "fourth", "fifth");
  }

  @Test
  void whatIsNoReportIsRefused() {
    assertThat(server.send("POST", Protocol.LIFELINE, "nonsense\n").invalid())
        .contains("one report a line");
  }

  private List<String> messages() {
    return server.entries("").findValuesAsText("message");
  }

  private Socket open() throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
    socket
        .getOutputStream()
        .write(
            ("POST "
                    + Protocol.LIFELINE
                    + " HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n")
                .getBytes(UTF_8));
    return socket;
  }

  private static void send(Socket socket, Report report) throws IOException {
    String line = new String(Wire.encode(report), UTF_8) + "\n";
    socket
        .getOutputStream()
        .write((Integer.toHexString(line.length()) + "\r\n" + line + "\r\n").getBytes(UTF_8));
  }

  private static Report report(long sequence, long nextError, LogLine... lines) {
    return new Report(
        Sender.JOB, "s", sequence, "w", Sender.START, false, List.of(), List.of(lines), nextError);
  }

  private static LogLine error(String message) {
    return LogLine.notice(Sender.START, LogType.WORKER, LogPurpose.SYSTEM, Severity.ERROR, message);
  }
}
