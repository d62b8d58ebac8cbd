package dev.taillight.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartTest {
  @TempDir Path data;

  @Test
  void aPortInUseIsNamedAndTheFolderIsReleased() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertRefused(
          new ServerSettings(data, "127.0.0.1", taken.getLocalPort(), ""),
          "Port " + taken.getLocalPort() + " on 127.0.0.1 is in use");
    }
    try (RunningServer server = new RunningServer(data, "")) {
      assertThat(server.get("/healthz").status()).isEqualTo(200);
    }
  }

  @Test
  void badSettingsAreRefusedBeforeAnythingIsWritten() {
    assertRefused(new ServerSettings(data, "0.0.0.0", 0, ""), "Set TAILLIGHT_TOKEN");
    assertRefused(new ServerSettings(data, "0.0.0.0", 0, "secret"), "could be guessed");
    assertRefused(new ServerSettings(data, "[not an address]", 0, ""), "is not known");
    assertRefused(new ServerSettings(data, "127.0.0.1", 70_000, ""), "70000 is not a port");
    assertRefused(new ServerSettings(data, "127.0.0.1", 0, "two words"), "only ASCII");
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aFolderThatCannotBeUsedIsNamed() throws Exception {
    Path file = Files.writeString(data.resolve("file"), "");
    assertRefused(
        new ServerSettings(file.resolve("below"), "127.0.0.1", 0, ""),
        "Cannot write to the data folder");
    try (RunningServer first = new RunningServer(data, "")) {
      assertRefused(
          new ServerSettings(data, "127.0.0.1", 0, ""), "in use by another Taillight server");
      assertThat(first.get("/api/jobs").status()).isEqualTo(200);
    }
  }

  @Test
  void itListensOnOneOfTheMachinesOwnAddressesThatIsNotLoopback() throws Exception {
    Optional<String> host = ownAddress();
    assumeTrue(host.isPresent(), "This machine has only loopback addresses.");
    String token = UUID.randomUUID().toString();

    try (RunningServer server = new RunningServer(new ServerSettings(data, host.get(), 0, token))) {
      assertThat(server.url()).startsWith("http://" + host.get() + ":");
      assertThat(server.get("/api/jobs", "Authorization", "Bearer " + token).status())
          .isEqualTo(200);
    }
  }

  @Test
  void theUrlOfAWildcardAddressIsLoopback() throws StartException {
    assertThat(ListenAddress.of(new ServerSettings(data, "0.0.0.0", 0, "sixteen-or-more!")).url(81))
        .isEqualTo("http://127.0.0.1:81");
    assertThat(ListenAddress.of(new ServerSettings(data, "::1", 0, "")).url(81))
        .isEqualTo("http://[::1]:81");
  }

  private static Optional<String> ownAddress() throws SocketException {
    for (NetworkInterface network : NetworkInterface.networkInterfaces().toList()) {
      for (InetAddress address : network.inetAddresses().toList()) {
        if (network.isUp()
            && address instanceof Inet4Address
            && !address.isLoopbackAddress()
            && !address.isLinkLocalAddress()) {
          return Optional.of(address.getHostAddress());
        }
      }
    }
    return Optional.empty();
  }

  private static void assertRefused(ServerSettings settings, String words) {
    assertThatThrownBy(() -> TaillightServer.start(settings))
        .isInstanceOf(StartException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("\n");
  }
}
