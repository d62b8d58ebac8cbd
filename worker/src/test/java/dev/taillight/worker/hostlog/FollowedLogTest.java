package dev.taillight.worker.hostlog;

import static dev.taillight.worker.hostlog.Recording.append;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogType;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowedLogTest {
  @TempDir Path folder;

  private final Recording out = new Recording();
  private Instant now = Instant.now().plusSeconds(3600);
  private Path path;
  private FollowedLog log;

  @BeforeEach
  void create() {
    path = folder.resolve("syslog");
    log = new FollowedLog(LogType.SYSTEM, path, ZoneOffset.UTC, out);
  }

  @AfterEach
  void close() {
    log.close();
  }

  @Test
  void beginsAtTheEndAndWaitsForALinesEnd() throws IOException {
    begin();
    append(path, "one\ntw");
    settle();
    assertThat(out.messages).containsExactly("one");

    append(path, "o\nthree");
    settle();
    log.flush(false, now);
    assertThat(out.messages).containsExactly("one", "two");

    log.flush(true, now);
    assertThat(out.messages).containsExactly("one", "two", "three");
  }

  @Test
  void saysOnceThatAFileIsMissingAndReadsItWholeWhenItAppears() throws IOException {
    log.beginAtEnd(now);
    settle();
    takeOver();
    settle();
    append(path, "first\n");
    settle();

    assertThat(out.messages).containsExactly("first");
    assertThat(out.warnings)
        .singleElement()
        .asString()
        .contains(path.toString(), "no such file", "Check the path in --hostLogs");
  }

  @Test
  void refusesWhatIsNotARegularFile() throws IOException {
    Files.createDirectory(path);
    log.beginAtEnd(now);
    settle();

    assertThat(out.warnings).singleElement().asString().contains("not a regular file");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsARenamedFileToItsEnd(boolean takenOver) throws IOException {
    begin();
    append(path, "one\n");
    poll();
    append(path, "two\n");
    Path old = Files.move(path, folder.resolve("syslog.1"));
    append(path, "three\n");
    if (takenOver) {
      takeOver();
    }
    poll();
    append(old, "late, and no end");
    settle();

    assertThat(out.messages).containsExactly("one", "two", "three", "late, and no end");
    assertThat(log.bookmark().open()).hasSize(1);
    assertThat(out.warnings).isEmpty();
  }

  @Test
  void findsAFileThatCameAndWentBetweenTwoLooks() throws IOException {
    append(folder.resolve("syslog.9"), "last week\n");
    begin();
    append(path, "one\n");
    Files.move(path, folder.resolve("syslog.2"));
    for (String name : List.of("syslog.1", "syslog.3.gz", "syslogs")) {
      append(folder.resolve(name), name + "\n");
      Files.setLastModifiedTime(folder.resolve(name), FileTime.from(now.plusMillis(1)));
    }
    append(path, "three\n");
    settle();

    assertThat(out.messages).containsExactly("one", "syslog.1", "three");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void goesOnInTheCopyOfATruncatedFileThatHasGrownBack(boolean takenOver) throws IOException {
    begin();
    append(path, "one\ntw");
    poll();
    append(path, "o\n");
    Files.copy(path, folder.resolve("syslog.1"));
    Files.writeString(path, "three, which is longer than all before it\n");
    if (takenOver) {
      takeOver();
    }
    settle();

    assertThat(out.messages)
        .containsExactly("one", "two", "three, which is longer than all before it");
  }

  @Test
  void passesOverTheHoleInATruncatedFileWithoutACopy() throws IOException {
    begin();
    append(path, "one\n");
    poll();
    Files.writeString(path, "\0".repeat(300_000) + "two\n");
    settle();

    assertThat(out.messages).containsExactly("one", "two");
  }

  @Test
  void followsALinkThatIsRepointedAndPointedBack() throws IOException {
    Path first = folder.resolve("first");
    Files.createSymbolicLink(path, first);
    begin();
    append(path, "one\n");
    repoint(folder.resolve("second"), "two\n");
    settle();
    repoint(first, "three\n");
    settle();

    assertThat(out.messages).containsExactly("one", "two", "three");
  }

  @Test
  void aSuccessorGetsAHalfReadTraceWhole() throws IOException {
    begin();
    append(path, "one\njava.io.IOException: a\n\tat a.B.c(B.java:1)\n\tat a.");
    poll();
    takeOver();
    append(path, "B.d(B.java:2)\n");
    settle();

    assertThat(out.messages)
        .containsExactly(
            "one", "java.io.IOException: a\n\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)");
  }

  @Test
  void boundsAHugeLineAndSurvivesOddBytes() throws IOException {
    begin();
    append(path, "\uFEFFJan  1 10:00:00 n1 a: grüße\r\n" + "x".repeat(3 << 20) + "\n");
    Files.write(path, new byte[] {'a', (byte) 0xC3, '\n', 'b', '\n'}, StandardOpenOption.APPEND);
    settle();

    assertThat(out.messages)
        .containsExactly("grüße", "x".repeat(LineSplitter.LONGEST), "a\uFFFD", "b");
  }

  @Test
  void everyLineArrivesOnceThroughRandomRotationsAndTakeovers() throws IOException {
    Random random = new Random(7);
    List<String> written = new ArrayList<>();
    begin();
    for (int round = 0; round < 200; round++) {
      for (int step = 0; step < 3; step++) {
        written.add("line " + written.size());
        append(path, written.get(written.size() - 1) + "\n");
        Path rotated = folder.resolve("syslog." + round);
        if (step == 0) {
          poll();
        } else if (step == 1 && random.nextInt(4) == 0) {
          Files.move(path, rotated);
        } else if (step == 1 && random.nextInt(3) == 0) {
          Files.copy(path, rotated);
          Files.writeString(path, "");
        }
        if (random.nextInt(5) == 0) {
          takeOver();
        }
      }
      now = now.plusMillis(random.nextInt(3000));
    }
    settle();

    assertThat(out.messages).containsExactlyInAnyOrderElementsOf(written);
  }

  private void begin() throws IOException {
    Files.writeString(path, "before the job\n");
    log.beginAtEnd(now);
  }

  private void repoint(Path target, String text) throws IOException {
    append(target, text);
    Files.delete(path);
    Files.createSymbolicLink(path, target);
  }

  private void takeOver() throws IOException {
    Bookmark bookmark = Wire.decode(Wire.encode(log.bookmark()), Bookmark.class);
    log.close();
    create();
    log.resume(bookmark, now);
  }

  private void poll() {
    boolean more = true;
    while (more) {
      more = log.poll(now);
    }
  }

  private void settle() {
    poll();
    now = now.plus(FollowedLog.ROTATION);
    poll();
  }
}
