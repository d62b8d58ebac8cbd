package dev.taillight.worker.capture.program;

import com.sun.management.ThreadMXBean;
import dev.taillight.model.log.LogLevel;
import dev.taillight.model.log.LogLevels;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.NullConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes down the bytes that a call allocates, with and without a job whose quota is used up. */
public final class Allocations {
  public static final int CALLS = 10_000;
  public static final int QUOTA = 10;

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Allocations() {}

  public static void main(String[] arguments) throws IOException {
    Configurator.initialize(new NullConfiguration());
    Configurator.setRootLevel(Level.INFO);
    Logger log = LoggerFactory.getLogger("app.Parse");
    Runnable disabled = () -> log.debug("{} of {}", "one", "two");
    Runnable enabled = () -> log.info("{} of {}", "one", "two");
    List<Long> bytes = new ArrayList<>(List.of(bytesOf(disabled), bytesOf(enabled)));
    // The override keeps a disabled call from taking the shortest way out.
    LogLevels levels = new LogLevels(LogLevel.INFO, Map.of("other", LogLevel.TRACE));
    Job job = new Job("job", levels, QUOTA);
    bytes.addAll(List.of(bytesOf(disabled), bytesOf(enabled)));
    job.close();
    Files.write(Path.of("bytes"), bytes.stream().map(String::valueOf).toList());
  }

  private static long bytesOf(Runnable call) {
    long bytes = 0;
    // The first round loads classes and uses up the quota.
    for (int round = 0; round < 2; round++) {
      long before = THREADS.getCurrentThreadAllocatedBytes();
      for (int each = 0; each < CALLS; each++) {
        call.run();
      }
      bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
    }
    return bytes / CALLS;
  }
}
