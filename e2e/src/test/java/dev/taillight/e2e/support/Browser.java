package dev.taillight.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A real Chromium with one page, which fails its test if that page logs an error. */
public final class Browser implements AutoCloseable {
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
                new com.microsoft.playwright.Browser.NewPageOptions().setViewportSize(1440, 900));
    page.setDefaultTimeout((double) Program.PATIENCE.toMillis());
    PlaywrightAssertions.setDefaultAssertionTimeout((double) Program.PATIENCE.toMillis());
    page.onPageError(errors::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")
              && !message.text().startsWith("Failed to load resource")) {
            errors.add(message.text());
          }
        });
  }

  public Page page() {
    return page;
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
            .flatMap(
                folder ->
                    Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)));
    return Stream.concat(Stream.ofNullable(System.getenv("CHROMIUM")).map(Path::of), onPath)
        .filter(Files::isExecutable)
        .findFirst();
  }
}
