package dev.taillight.worker.hostlog;

import static dev.taillight.worker.hostlog.Recording.append;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.worker.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostLogsTest {
  @TempDir Path folder;

  private final Recording out = new Recording();
  private Path file;
  private Path root;

  /** A worker in a JVM of its own. It prints its lines, and ends with its standard input. */
  static final class OtherWorker {
    public static void main(String[] args) throws IOException {
      Recording printer =
          new Recording() {
            @Override
            public void add(LogLine line) {
              System.out.println(line.message());
            }
          };
      HostLogs logs = started(Path.of(args[0]), Path.of(args[1]), printer);
      System.out.println("started");
      System.in.readAllBytes();
      logs.close();
    }

    private OtherWorker() {}
  }

  @BeforeEach
  void create() throws IOException {
    file = Files.writeString(folder.resolve("syslog"), "before the job\n");
    root = folder.resolve("state");
  }

  @Test
  void doesNothingUnlessAFileIsNamed() {
    var before = Thread.getAllStackTraces().keySet();
    HostLogs logs = new HostLogs("job", Map.of(), root, out);
    logs.start();

    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(
            thread -> thread.getName().equals("taillight-host-logs") && !before.contains(thread));
    logs.close();
    assertThat(root).doesNotExist();
  }

  @Test
  void workersOfOneJvmDeliverEachLineOnceAndCleanUp() throws IOException {
    List<HostLogs> workers = Stream.generate(() -> started(file, root, out)).limit(3).toList();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)))
        .isEqualTo("rwx------");
    append(file, "one\n");
    workers.get(0).close();
    append(file, "two\nno end");
    Thread.currentThread().interrupt();
    workers.get(1).close();
    assertThat(Thread.interrupted()).isTrue();
    workers.get(2).close();

    assertThat(out.messages).containsExactly("one", "two", "no end");
    assertThat(out.warnings).isEmpty();
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void aWorkerThatStartsLaterGoesOnFromOneThatWasShutDown() throws IOException {
    HostLogs first = started(file, root, out);
    append(file, "one\ntw");
    first.close(false);
    append(file, "o\n");
    started(file, root, out).close();

    assertThat(out.messages).containsExactly("one", "two");
  }

  @Test
  void takesOverFromAKilledWorker() throws Exception {
    Process other = ChildJvm.start(OtherWorker.class, file.toString(), root.toString());
    try {
      BufferedReader printed = other.inputReader();
      assertThat(printed.readLine()).isEqualTo("started");
      HostLogs standby = started(file, root, out);
      append(file, "one\n");
      assertThat(printed.readLine()).isEqualTo("one");
      JobFolder state = new JobFolder(root, "job");
      await()
          .until(() -> state.load().get(LogType.SYSTEM).open().get(0).resume() == Files.size(file));

      other.destroyForcibly().waitFor();
      append(file, "two\n");
      await().until(() -> out.messages.contains("two"));
      standby.close();
    } finally {
      other.destroyForcibly();
    }

    assertThat(out.messages).containsExactly("two");
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void aSecondWorkerInTheLeadersJvmDoesNotCostItTheLock() throws Exception {
    HostLogs leader = started(file, root, out);
    started(file, root, out).close();
    Process other = ChildJvm.start(OtherWorker.class, file.toString(), root.toString());
    try {
      BufferedReader printed = other.inputReader();
      assertThat(printed.readLine()).isEqualTo("started");
      append(file, "one\n");
      other.getOutputStream().close();

      assertThat(printed.lines()).isEmpty();
    } finally {
      other.destroyForcibly();
      leader.close();
    }
    assertThat(out.messages).containsExactly("one");
  }

  @Test
  void refusesAFolderThatOthersCanUse() throws IOException {
    Files.setPosixFilePermissions(
        Files.createDirectory(root), PosixFilePermissions.fromString("rwxrwxrwx"));

    started(file, root, out).close();

    assertThat(out.warnings).singleElement().asString().contains("open to other users", "Remove");
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void removesWhatAKilledJobLeftADayAgo() throws IOException {
    started(file, root, out).close();
    Path recent = Files.createDirectory(root.resolve("recent"));
    Path old = Files.createDirectory(root.resolve("old"));
    Files.createFile(old.resolve("lock"));
    Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofHours(25))));

    started(file, root, out).close();

    assertThat(root.toFile().listFiles()).containsExactly(recent.toFile());
  }

  @Test
  void takesTheZoneFromTheVariableThenTheHostThenTheJvm() throws IOException {
    Path link =
        Files.createSymbolicLink(
            folder.resolve("localtime"), Path.of("../usr/share/zoneinfo/Asia/Tokyo"));

    assertThat(HostZone.find(":America/Lima", link)).isEqualTo(ZoneId.of("America/Lima"));
    assertThat(HostZone.find(null, link)).isEqualTo(ZoneId.of("Asia/Tokyo"));
    assertThat(HostZone.find("", file)).isEqualTo(ZoneId.systemDefault());
  }

  private static HostLogs started(Path file, Path root, Destination out) {
    HostLogs logs = new HostLogs("job", Map.of(LogType.SYSTEM, file.toString()), root, out);
    logs.start();
    return logs;
  }
}
