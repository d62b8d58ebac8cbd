package dev.taillight.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A real Chromium with one page, which fails its test if that page logs an error. */
public final class Browser implements AutoCloseable {
  private static final String AXE =
      read(Checkout.ROOT.resolve("console/node_modules/axe-core/axe.min.js"));
  private static final String SERIOUS_FINDINGS =
      """
      axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({id, nodes}) => nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`)))
      """;

  private final Playwright playwright;
  private final Page page;
  private final List<String> errors = new CopyOnWriteArrayList<>();

  /** Skips the test on a machine without a browser, but never in CI. */
  public Browser() {
    Optional<Path> chromium = find();
    assumeTrue(
        chromium.isPresent() || System.getenv("CI") != null,
        "Put chromium on the PATH, or name it in CHROMIUM.");
    playwright = Playwright.create();
    page =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium.orElseThrow())
                    .setArgs(List.of("--disable-gpu", "--disable-quic")))
            .newPage(
                new com.microsoft.playwright.Browser.NewPageOptions()
                    .setViewportSize(1280, 800)
                    .setIgnoreHTTPSErrors(true));
    page.setDefaultTimeout((double) Program.PATIENCE.toMillis());
    PlaywrightAssertions.setDefaultAssertionTimeout((double) Program.PATIENCE.toMillis());
    page.onPageError(errors::add);
    page.onConsoleMessage(message -> {
      if (message.type().equals("error") && !message.text().startsWith("Failed to load resource")) {
        errors.add(message.text());
      }
    });
  }

  public Page page() {
    return page;
  }

  /**
   * Has axe judge the page in light and dark, and leaves a picture of each in {@code
   * target/screenshots}.
   */
  public void check(String name) {
    for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
      page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
      page.screenshot(
          new Page.ScreenshotOptions()
              .setPath(Path.of("target/screenshots", name + "-" + scheme + ".png")));
      // Unlike a script element, this is not subject to the page's policy.
      page.evaluate(AXE);
      assertThat(page.evaluate(SERIOUS_FINDINGS)).as(name + " in " + scheme).isEqualTo(List.of());
    }
    assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .as(name + " fits")
        .isEqualTo(true);
  }

  public Locator role(AriaRole role, String name) {
    return within(page.locator("body"), role, name);
  }

  public static Locator within(Locator scope, AriaRole role, String name) {
    return scope.getByRole(role, new Locator.GetByRoleOptions().setName(name).setExact(true));
  }

  @Override
  public void close() {
    playwright.close();
    assertThat(errors).isEmpty();
  }

  private static Optional<Path> find() {
    Stream<Path> onPath =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(folder ->
                Stream.of("chromium", "chromium-browser", "google-chrome")
                    .map(name -> Path.of(folder, name)));
    return Stream.concat(Stream.ofNullable(System.getenv("CHROMIUM")).map(Path::of), onPath)
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
