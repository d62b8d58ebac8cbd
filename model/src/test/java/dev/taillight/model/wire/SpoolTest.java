package dev.taillight.model.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taillight.model.job.JobRef;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
  private static final String URL = "http://127.0.0.1:1";

  @TempDir Path temporary;

  private final List<String> delivered = new ArrayList<>();

  @Test
  void onlyWhatWasLeftForThisServerIsDeliveredAndInOrder() throws IOException {
    spool(URL, "left", 10, 9).leave();
    spool(URL, "live", 1);
    spool("http://127.0.0.1:2", "other", 1).leave();

    deliver("http://localhost:1/");
    deliver(URL);

    assertThat(delivered).containsExactly("left 9", "left 10");
  }

  @Test
  void aFailedDeliveryKeepsTheRest() throws IOException {
    spool(URL, "left", 1).leave();

    assertThatThrownBy(() ->
            Spool.deliverLeftovers(
                root(),
                URL,
                (report, token) -> {
                  throw new IOException("away");
                }))
        .hasMessage("away");
    deliver(URL);

    assertThat(delivered).containsExactly("left 1");
  }

  @Test
  void aJobsTokenGoesWithItsReportsAndOneThatIsRefusedHoldsNoOtherUp() throws IOException {
    String own = JobToken.issue("secret", new JobRef("job", "", "local", "local")).text();
    spool(URL, "a", 1).leave();
    Spool worker = new Spool(root(), URL, "b", own);
    worker.add(1, new byte[0]);
    worker.leave();
    assertThatThrownBy(() ->
            Spool.deliverLeftovers(
                root(),
                URL,
                (report, token) -> {
                  if (token.isEmpty()) {
                    throw new IOException("refused");
                  }
                  delivered.add(token);
                }))
        .hasMessage("refused");

    assertThat(delivered).containsExactly(own);
  }

  @Test
  void leftoversExpireAfterADay() throws IOException {
    spool(URL, "left", 1).leave();

    Spool.expireLeftovers(root(), Instant.now().plus(Duration.ofHours(23)));
    assertThat(root()).isNotEmptyDirectory();
    Spool.expireLeftovers(root(), Instant.now().plus(Duration.ofHours(25)));
    assertThat(root()).isEmptyDirectory();
  }

  @Test
  void aRootThatOthersCanOpenIsNotUsed() throws IOException {
    Files.setPosixFilePermissions(
        Files.createDirectory(root()), PosixFilePermissions.fromString("rwxrwxrwx"));

    assertThatThrownBy(() -> spool(URL, "any", 1)).hasMessageContaining("open to other users");
    assertThatThrownBy(() -> deliver(URL)).hasMessageContaining("open to other users");
  }

  private Path root() {
    return temporary.resolve("spool");
  }

  private Spool spool(String url, String sender, long... sequences) throws IOException {
    Spool spool = new Spool(root(), url, sender, "a driver's token");
    for (long sequence : sequences) {
      spool.add(sequence, (sender + " " + sequence).getBytes(UTF_8));
    }
    return spool;
  }

  private void deliver(String url) throws IOException {
    Spool.deliverLeftovers(
        root(), url, (report, token) -> delivered.add(new String(report, UTF_8) + token));
  }
}
