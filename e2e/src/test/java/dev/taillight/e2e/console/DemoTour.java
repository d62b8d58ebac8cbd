package dev.taillight.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.ARTICLE;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.COMBOBOX;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static com.microsoft.playwright.options.AriaRole.STATUS;
import static com.microsoft.playwright.options.AriaRole.TAB;
import static com.microsoft.playwright.options.AriaRole.TABLE;
import static com.microsoft.playwright.options.AriaRole.TEXTBOX;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import dev.taillight.e2e.support.Browser;
import dev.taillight.e2e.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** What a Dataflow user does in its console, done on the demo's jobs. */
public final class DemoTour {
  private final Server server;
  private final Browser browser;
  private final Locator lines;
  private final Locator matches;

  public DemoTour(Server server, Browser browser) {
    this.server = server;
    this.browser = browser;
    this.lines = browser.role(AriaRole.LISTBOX, "Log entries");
    this.matches = browser.role(STATUS, "Matching entries");
  }

  public void readAStepsLogs(int loves) {
    open("word-count");
    assertThat(browser.role(STATUS, "Job state")).hasText("Succeeded");
    assertThat(lines).containsText("JOB_STATE_DONE");
    assertThat(browser.role(REGION, "Findings")).hasCount(0);
    Browser.within(browser.role(REGION, "Job graph"), BUTTON, "ExtractWords").click();
    assertThat(browser.role(TAB, "Step logs")).isVisible();
    assertThat(matches).hasText(loves + " entries");
    browser.check("step-logs");
    click(LINK, "View in Logs Explorer");
    assertThat(browser.role(TEXTBOX, "Query")).containsText("ExtractWords");
    assertThat(matches).hasText(loves + " entries");
    browser.page().goBack();
    click(BUTTON, "Deselect step");
    assertThat(lines).containsText("JOB_STATE_DONE");
    click(TAB, "Diagnostics");
    assertThat(browser.role(AriaRole.HEADING, "No errors")).isVisible();
    browser.check("no-errors");
  }

  public void findAllOfAJobsLogs(String jobId) throws IOException {
    browser.page().navigate(server.url() + "/logs?end=2020-01-01T00:00:00Z");
    browser
        .role(TEXTBOX, "Query")
        .fill("resource.type=\"dataflow_step\"\nresource.labels.job_id=\"" + jobId + "\"");
    click(BUTTON, "Run query");
    assertThat(browser.role(AriaRole.HEADING, "No entries in this time range")).isVisible();
    click(BUTTON, "Edit time");
    browser.page().getByLabel("Start time").fill("2020-01-01T00:00");
    browser.page().getByLabel("End time").fill("");
    click(BUTTON, "Apply");
    browser
        .role(REGION, "Log name")
        .getByText("worker", new Locator.GetByTextOptions().setExact(true))
        .click();
    assertThat(lines).containsText("Found love");
    lines.getByText("Found love").last().click();
    browser.check("explorer");
    click(BUTTON, "Surrounding lines");
    assertThat(browser.role(AriaRole.LIST, "Surrounding lines")).containsText("Finished task");
    browser.page().keyboard().press("Escape");
    click(BUTTON, "Download");
    Path file =
        browser
            .page()
            .waitForDownload(() ->
                Browser.within(
                        browser.role(AriaRole.DIALOG, "Download entries"), BUTTON, "Download")
                    .click())
            .path();
    assertThat(matches).hasText(Server.parse(Files.readString(file)).size() + " entries");

    browser.role(TEXTBOX, "Query").fill("");
    browser.page().keyboard().type("severity>=WA");
    click(AriaRole.OPTION, "WARNING");
    browser.page().keyboard().type(" sevrity=INFO");
    assertThat(browser.role(STATUS, "Problem in the query")).containsText("Did you mean severity?");
    assertThat(browser.page().locator(".cm-lintRange-error")).hasText("sevrity");
    browser.page().navigate(server.url() + "/logs");
    BoundingBox histogram =
        browser.role(AriaRole.IMG, "Entries over time, by severity").boundingBox();
    browser.page().mouse().move(histogram.x + 5, histogram.y + 9);
    browser.page().mouse().down();
    browser.page().mouse().move(histogram.x + histogram.width / 2, histogram.y + 9);
    browser.page().mouse().up();
    assertThat(browser.page()).hasURL(Pattern.compile("start=.*end="));
  }

  public void viewStragglersByStageAndByWorker(String stage, String worker) {
    open("skewed-orders");
    assertThat(browser.role(REGION, "Findings").getByRole(ARTICLE))
        .containsText(Pattern.compile("Hot key.*(7[789]|8[012])(\\.\\d)?%"));
    browser.check("job");
    click(LINK, "View work item logs");
    assertThat(lines).containsText("Priced 16000 orders");

    click(TAB, "Execution details");
    browser.role(COMBOBOX, "Graph view").selectOption("Stage progress");
    assertThat(browser.role(AriaRole.IMG, "1 straggler")).isVisible();
    browser.role(AriaRole.IMG, "Stage " + stage + ", on the critical path").hover();
    browser.check("stage-progress");
    click(LINK, "View workers");

    assertThat(browser.role(COMBOBOX, "Graph view")).hasValue("workers");
    browser.role(COMBOBOX, "Filter workers by stage").selectOption(stage);
    Locator bars = browser.role(AriaRole.SLIDER, "Work items of " + worker);
    assertThat(bars.locator(".straggling")).isVisible();
    bars.hover();
    assertThat(browser.page().locator(".hover-card")).containsText("Hot key, since");
    assertThat(browser.role(TABLE, "Stragglers"))
        .containsText(Pattern.compile("\\d\\d:\\d\\d" + worker + "Hot key"));
    assertThat(browser.role(AriaRole.GROUP, "Key distribution"))
        .containsText(Pattern.compile("(7[789]|8[012])(\\.\\d)?%"));
    browser.check("worker-progress");
    bars.press("w");
    assertThat(browser.role(BUTTON, "Reset zoom")).isVisible();
  }

  public void seeWhyAJobFailed() {
    open("refunds");
    assertThat(browser.role(ARTICLE, "The job failed"))
        .containsText(Pattern.compile("Count4.*\"7,20\".*ParseAmount.process"));
    browser.check("failed-job");
  }

  public void followAGuideAndMuteAnError() {
    open("invoices");
    browser.page().getByText("more finding").click();
    assertThat(browser.role(REGION, "Findings"))
        .containsText(Pattern.compile("Slow worker executor-\\d was remedied"));
    click(TAB, "Diagnostics");
    Locator errors = browser.role(TABLE, "Errors");
    assertThat(errors).containsText("Worker logs were throttled");
    browser.check("diagnostics");
    Browser.within(errors, LINK, "Troubleshooting guide").click();
    assertThat(browser.page().getByRole(ARTICLE)).containsText("--workerLogQuota");
    browser.check("guide");
    browser.page().goBack();

    errors.getByText("has no address").click();
    assertThat(browser.role(REGION, "Summary")).containsText("40 in this job");
    browser.check("error-report");
    browser
        .page()
        .waitForResponse(
            response -> response.request().method().equals("PUT"),
            () -> browser.role(COMBOBOX, "Resolution status").selectOption("Muted"));
    browser.page().goBack();
    assertThat(browser.role(BUTTON, "Show 1 muted")).isVisible();
    assertThat(errors).not().containsText("has no address");
  }

  public void excludeNoiseAndShortenRetention() {
    click(LINK, "Log router");
    click(BUTTON, "Create exclusion");
    browser.role(TEXTBOX, "Name").fill("pages");
    browser.role(TEXTBOX, "Entries to exclude").fill("severity=INFO");
    assertThat(browser.role(REGION, "Preview"))
        .containsText(Pattern.compile("would have dropped [1-9].*drops system"));
    browser.check("exclusion");
    click(BUTTON, "Save");
    assertThat(browser.role(TABLE, "Exclusions")).containsText("severity=INFO");
    click(BUTTON, "Edit the bucket _Default");
    browser.role(AriaRole.SPINBUTTON, "Retention in days").fill("7");
    click(BUTTON, "Save");
    assertThat(browser.role(TABLE, "Buckets")).containsText("7 days");
    browser.check("router");
  }

  private void open(String job) {
    browser.page().navigate(server.url());
    click(LINK, job);
  }

  private void click(AriaRole role, String name) {
    browser.role(role, name).click();
  }
}
