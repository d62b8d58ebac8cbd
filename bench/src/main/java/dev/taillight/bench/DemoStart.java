package dev.taillight.bench;

import java.io.IOException;
import java.util.List;

/** How soon after its command the demo has something to show. */
final class DemoStart {
  private DemoStart() {}

  static void run(ServerProcess server) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process demo = server.command("demo");
    try {
      for (String filter :
          List.of("resource.type=dataflow_step", "jsonPayload.message=\"Found love\"")) {
        server.awaitEntries(filter, 1);
        System.out.printf(
            "%4.1f s to the first entry with %s%n", (System.nanoTime() - start) / 1e9, filter);
      }
    } finally {
      demo.destroy();
      demo.waitFor();
    }
  }
}
