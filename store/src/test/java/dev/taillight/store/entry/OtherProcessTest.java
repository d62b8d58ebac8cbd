package dev.taillight.store.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.query.Query;
import dev.taillight.store.DataFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class OtherProcessTest {
  private static final int BATCH = 20;

  @TempDir Path temp;

  /** Appends batch after batch from the one given, and prints each number once it is stored. */
  static final class Writer {
    public static void main(String[] args) throws IOException {
      try (DataFolder folder = DataFolder.open(Path.of(args[0]));
          EntryStore store = new DiskEntryStore(folder.entries(), 50_000)) {
        for (int n = Integer.parseInt(args[1]); !System.out.checkError(); n++) {
          store.append(new BatchId("writer", n), batch(n));
          System.out.println(n);
        }
      }
    }
  }

  /** Starts as a server does, and answers a first query. */
  static final class Starter {
    public static void main(String[] args) throws IOException {
      DriverManager.getDrivers();
      try (DataFolder folder = DataFolder.open(Path.of(args[0]));
          EntryStore store = EntryStore.open(folder)) {
        store.append(batch(1));
        System.out.println("found " + store.count(Set.of(), Query.parse("insertId=\"ID-21\"")));
      }
    }
  }

  private static List<LogEntry> batch(int n) {
    return Stores.entries(n * BATCH, (n + 1) * BATCH);
  }

  @Test
  void whatWasAcknowledgedSurvivesKillNine() throws Exception {
    Path data = temp.resolve("data");
    Random random = new Random(1);
    int next = 0;
    for (int round = 0; round < 4; round++) {
      // Like a worker, it starts with the batch that it has no answer for.
      Process writer = start(Writer.class, data.toString(), Integer.toString(next));
      try (BufferedReader acknowledged = writer.inputReader(UTF_8)) {
        int goal = next + 40 + random.nextInt(40);
        while (next < goal) {
          next = Integer.parseInt(acknowledged.readLine()) + 1;
        }
        assertThatThrownBy(() -> DataFolder.open(data)).hasMessageContaining("in use");
        writer.toHandle().destroyForcibly();
        assertThat(writer.waitFor()).isEqualTo(128 + 9);
        next += (int) acknowledged.lines().count();
      } finally {
        writer.destroyForcibly();
      }
    }

    List<LogEntry> found;
    try (DataFolder folder = DataFolder.open(data);
        EntryStore store = EntryStore.open(folder)) {
      found = Stores.all(store);
      assertThat(store.damagedFiles()).isEmpty();
    }
    assertThat(found.size()).isIn(next * BATCH, (next + 1) * BATCH);
    assertThat(found).isEqualTo(Stores.entries(0, found.size()));
    assertThat(Stores.storedRows(data.resolve("entries"))).isEqualTo(found.size());
    assertThat(data.resolve("entries/segments")).isDirectoryContaining("glob:**.parquet");
  }

  @Test
  void startingLoadsNeitherDuckDbNorIcu() throws Exception {
    Path data = temp.resolve("data");
    try (DataFolder folder = DataFolder.open(data);
        EntryStore store = new DiskEntryStore(folder.entries(), Stores.EACH_BATCH)) {
      store.append(batch(0));
      Stores.awaitSealed(folder.entries(), 1);
    }

    try (BufferedReader output = start(Starter.class, data.toString()).inputReader(UTF_8)) {
      assertThat(output.lines()).containsExactly("found 1");
    }
    assertThat(Files.readString(temp.resolve("classes")))
        .contains("DiskEntryStore")
        .doesNotContain("DuckDBNative", "com.ibm.icu");
  }

  private Process start(Class<?> main, String... args) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xlog:class+load:file=" + temp.resolve("classes"),
                "-Djava.io.tmpdir=" + temp,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(args));
    return new ProcessBuilder(command).redirectError(temp.resolve("errors").toFile()).start();
  }
}
