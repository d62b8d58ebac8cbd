package dev.taillight.bench.logs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.taillight.bench.Flags;
import dev.taillight.bench.ServerProcess;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.job.JobUpdate;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** How soon each view of a large job is drawn in Chromium, and how it scrolls. */
public final class ConsoleViews {
  private static final int MILLIONS = 10;
  private static final int LOADS = 5;
  private static final JobRef JOB = new JobRef("wide", "wide", "local", "local");

  /**
   * Gives the milliseconds from the navigation's start to the first frame that has all it waits
   * for.
   */
  private static final String AWAIT =
      """
      (wanted) => new Promise((done) => {
        const look = () => wanted.every((each) => document.querySelector(each)) ? done(performance.now()) : requestAnimationFrame(look);
        look();
      })
      """;

  /** Gives the 95th percentile of the time between frames, over 120 of them. */
  private static final String SCROLL =
      """
      async (scroller) => {
        const gaps = [];
        const frame = () => new Promise(requestAnimationFrame);
        for (let last = await frame(); gaps.length < 120; ) {
          const element = document.querySelector(scroller);
          element.scrollBy(30, element.matches(".entry-list") ? -30 : 30);
          const now = await frame();
          gaps.push(now - last);
          last = now;
        }
        return gaps.sort((a, b) => a - b)[113];
      }
      """;

  /** It can be used once the first of {@code wanted} is drawn, and is whole with all of them. */
  private record View(String name, String path, String scroller, List<String> wanted) {}

  private static final List<View> VIEWS =
      List.of(
          new View("jobs", "/", ".scroller", List.of(".job-name", ".data-table .badge")),
          new View("graph", "/jobs/wide", ".viewport", List.of(".step", ".finding")),
          new View("worker logs", "/jobs/wide?tab=worker", ".entry-list", List.of(".entry-row")),
          new View(
              "diagnostics", "/jobs/wide?tab=diagnostics", ".scroller", List.of(".error-bars")),
          new View(
              "stage progress", "/jobs/wide?view=execution", ".timeline", List.of(".stage-bar")),
          new View(
              "worker progress",
              "/jobs/wide?view=execution&graph=workers&stage=S0",
              ".timeline",
              List.of(".attempts")),
          new View(
              "explorer", "/logs", ".entry-list", List.of(".entry-row", ".bars", ".log-fields li")),
          new View("errors", "/errors", ".scroller", List.of(".error-bars")),
          new View("router", "/router", ".scroller", List.of(".data-table")));

  private ConsoleViews() {}

  public static void run(ServerProcess server, List<String> arguments)
      throws IOException, InterruptedException {
    Flags flags = new Flags(arguments, "console [--work DIR] [--chromium FILE]");
    Path work = Files.createDirectories(flags.text("--work").map(Path::of).orElse(server.folder()));
    Instant start = Instant.now().minus(Duration.ofDays(1));
    Generator generator = new Generator(Corpus.in(work), 1, start, _ -> JOB);
    server.start();
    new Taillight(server).load(generator, 0, MILLIONS, work);
    long sequence = 0;
    for (List<JobUpdate> some : Lists.partition(WideJob.from(start.toEpochMilli()), 2000)) {
      Http.call(
          "POST",
          server.url() + Protocol.REPORTS,
          Wire.encode(
              new Report(
                  JOB, "wide", ++sequence, "", start.toEpochMilli(), false, some, List.of(), 0)));
    }
    try (Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
      Browser browser =
          playwright
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setExecutablePath(
                          Path.of(flags.text("--chromium").orElse("/usr/bin/chromium")))
                      .setArgs(List.of("--disable-gpu", "--disable-quic")));
      Page page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1440, 900));
      VIEWS.forEach(view -> time(page, server.url(), view));
    }
  }

  private static void time(Page page, String url, View view) {
    double[] usable = new double[LOADS];
    double[] whole = new double[LOADS];
    for (int load = 0; load < LOADS; load++) {
      page.navigate(url + view.path());
      usable[load] = measure(page, AWAIT, view.wanted().subList(0, 1));
      whole[load] = measure(page, AWAIT, view.wanted());
    }
    System.out.printf(
        Locale.ROOT,
        "%s: usable in %.0f ms (first %.0f), whole in %.0f ms (first %.0f); 95%% of frames within"
            + " %.0f ms%n",
        view.name(),
        new Median().evaluate(usable),
        usable[0],
        new Median().evaluate(whole),
        whole[0],
        measure(page, SCROLL, view.scroller()));
  }

  private static double measure(Page page, String script, Object argument) {
    return ((Number) requireNonNull(page.evaluate(script, argument))).doubleValue();
  }
}
