package dev.taillight.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.taillight.server.Sender;
import dev.taillight.server.ServerFixture;
import org.junit.jupiter.api.Test;

class MetricsRouteTest extends ServerFixture {
  @Test
  void entriesJobsAndRefusalsAreCounted() {
    server
        .send(
            "POST",
            "/v2/projects/local/exclusions",
            "{'name': 'noise', 'filter': 'textPayload=noise'}")
        .ok();
    server.write("app", "{'textPayload': 'noise'}", "{'textPayload': 'a'}", "{'textPayload': 'b'}");
    server.report(new Sender(Sender.JOB, "").running());
    server.get("/api/jobs/none");

    await()
        .untilAsserted(() ->
            assertThat(server.get("/metrics").body().lines())
                .contains(
                    "taillight_entries_total{outcome=\"excluded\"} 1.0",
                    "taillight_entries_total{outcome=\"stored\"} 2.0",
                    "taillight_active_jobs 1.0",
                    "taillight_damaged_files 0.0",
                    "taillight_http_responses_total{status=\"404\"} 1.0")
                .anyMatch(line -> line.startsWith("jvm_memory_used_bytes")));
  }
}
