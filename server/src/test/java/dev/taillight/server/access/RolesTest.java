package dev.taillight.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.logging.v2.ConfigServiceV2Grpc;
import com.google.logging.v2.CreateSinkRequest;
import com.google.logging.v2.ListSinksRequest;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.wire.JobToken;
import dev.taillight.model.wire.Protocol;
import dev.taillight.model.wire.Wire;
import dev.taillight.server.RunningServer;
import dev.taillight.server.Sender;
import dev.taillight.server.StartException;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RolesTest {
  private static final String ADMIN = "the-servers-own";

  @TempDir Path data;
  private RunningServer server;
  private String reader;
  private String submitter;

  @BeforeEach
  void start() throws StartException {
    server = new RunningServer(data, ADMIN);
    reader = create("ann", "READ");
    submitter = create("ci", "SUBMIT");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void eachRoleMayDoItsOwnAndThatOfThoseBelow() {
    Map<String, Integer> leastByCall =
        Map.ofEntries(
            Map.entry("GET /api/jobs", 1),
            Map.entry("GET /metrics", 1),
            Map.entry("GET /v2/projects/local/sinks", 1),
            Map.entry("POST /v2/entries:list", 1),
            Map.entry("POST /api/entries:tail", 1),
            Map.entry("POST /v2/entries:write", 2),
            Map.entry("POST /api/jobs/j/drain", 2),
            Map.entry("PUT /api/jobs/j/logLevels", 2),
            Map.entry("PUT /v1b3/projects/p/locations/l/jobs/j", 2),
            Map.entry("PUT /api/projects/p/errors/e", 2),
            Map.entry("POST /v2/projects/local/sinks", 3),
            Map.entry("PATCH /v2/projects/local/locations/global/buckets/_Default", 3),
            Map.entry("DELETE /v2/projects/local/logs/app", 3),
            Map.entry("DELETE /v1beta1/projects/local/events", 3),
            Map.entry("GET /api/tokens", 3),
            Map.entry("POST /api/tokens", 3),
            Map.entry("POST /api/backup", 3));
    List<String> tokens =
        List.of(JobToken.issue(submitter, Sender.JOB).text(), reader, submitter, ADMIN);

    leastByCall.forEach((call, least) -> {
      for (int rank = 0; rank < tokens.size(); rank++) {
        int status = as(tokens.get(rank), call, "{}").status();
        assertThat(status).as(call).isNotEqualTo(401);
        assertThat(status == 403).as(call + " is refused to rank " + rank).isEqualTo(rank < least);
      }
    });
  }

  @Test
  void grpcHasTheSameRoles() {
    Metadata headers = new Metadata();
    headers.put(
        Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + reader);
    var config =
        ConfigServiceV2Grpc.newBlockingStub(server.channel())
            .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));

    assertThat(
            config
                .listSinks(ListSinksRequest.newBuilder().setParent("projects/p").build())
                .getSinksCount())
        .isEqualTo(2);
    assertThatThrownBy(() -> config.createSink(CreateSinkRequest.getDefaultInstance()))
        .hasMessageStartingWith("PERMISSION_DENIED: This needs a token with the role admin");
  }

  @Test
  void aWorkersTokenReportsOnItsOwnJobAlone() {
    String worker = JobToken.issue(submitter, Sender.JOB).text();
    JobRef other = new JobRef("job-2", "count", "local", "eu");
    JobRef moved = new JobRef(Sender.JOB.id(), "count", "elsewhere", "eu");

    assertThat(report(worker, Protocol.REPORTS, Sender.JOB, "w")).isEqualTo(204);
    for (String path : List.of(Protocol.REPORTS, Protocol.LIFELINE)) {
      assertThat(report(worker, path, other, "w")).isEqualTo(403);
      assertThat(report(worker, path, moved, "w")).isEqualTo(403);
      assertThat(report(worker, path, Sender.JOB, "")).as("as the driver").isEqualTo(403);
      assertThat(report(reader, path, Sender.JOB, "w")).isEqualTo(403);
    }
    as(worker, "GET /api/jobs/job-1/directives?seen=9", "").ok();
    as(worker, "GET /api/jobs/job-2/directives?seen=9", "").error(403, "PERMISSION_DENIED");
    String forged =
        new JobToken(other.id(), "local", JobToken.issue(submitter, Sender.JOB).signature()).text();
    assertThat(report(forged, Protocol.REPORTS, other, "w")).isEqualTo(401);
    assertThat(report(JobToken.issue(reader, other).text(), Protocol.REPORTS, other, "w"))
        .isEqualTo(401);
    assertThat(report(JobToken.issue(worker, other).text(), Protocol.REPORTS, other, "w"))
        .isEqualTo(401);
  }

  @Test
  void aTokenOutlivesARestartIsNotOnDiskAndEndsWithAllThatItGave() throws Exception {
    server.restart();
    String cookie = signIn(submitter);
    assertThat(server.get("/api/session", "Cookie", cookie).ok())
        .isEqualTo(RunningServer.json("{'name': 'ci', 'role': 'SUBMIT'}"));
    assertThat(as(ADMIN, "GET /api/tokens", "").ok().findValuesAsText("name"))
        .containsExactly("ann", "ci");
    as(ADMIN, "POST /api/tokens", "{'name': 'ci', 'role': 'READ'}").error(409, "ALREADY_EXISTS");
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file :
          files.filter(Files::isRegularFile).filter(file -> !file.endsWith("lock")).toList()) {
        assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain(submitter, ADMIN);
      }
    }

    as(ADMIN, "DELETE /api/tokens/ci", "").ok();

    assertThat(as(submitter, "GET /api/jobs", "").status()).isEqualTo(401);
    assertThat(server.get("/api/jobs", "Cookie", cookie).status()).isEqualTo(401);
    assertThat(
            report(JobToken.issue(submitter, Sender.JOB).text(), Protocol.REPORTS, Sender.JOB, "w"))
        .isEqualTo(401);
  }

  @Test
  void aSignInNeedsAKnownTokenAndEndsWithTheSignOut() {
    server.send("POST", "/api/session", "{'token': 'wrong'}").error(401, "UNAUTHENTICATED");
    String cookie = signIn(reader);
    server.get("/api/jobs", "Cookie", cookie).ok();

    server.call("DELETE", "/api/session", new byte[0], "Cookie", cookie).join().ok();

    assertThat(server.get("/api/jobs", "Cookie", cookie).status()).isEqualTo(401);
  }

  private String signIn(String token) {
    String cookie =
        server
            .send("POST", "/api/session", "{'token': '" + token + "'}")
            .headers()
            .firstValue("Set-Cookie")
            .orElseThrow();
    assertThat(cookie)
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Strict")
        .doesNotContain(token);
    return cookie.split(";")[0];
  }

  private String create(String name, String role) {
    return as(ADMIN, "POST /api/tokens", "{'name': '%s', 'role': '%s'}".formatted(name, role))
        .ok()
        .path("token")
        .asText();
  }

  private int report(String token, String path, JobRef job, String worker) {
    String body = new String(Wire.encode(new Sender(job, worker).lines(Sender.line("a"))), UTF_8);
    return as(token, "POST " + path, body + "\n").status();
  }

  private RunningServer.Answer as(String token, String call, String body) {
    String[] methodAndPath = call.split(" ");
    return server
        .call(
            methodAndPath[0],
            methodAndPath[1],
            body.replace('\'', '"').getBytes(UTF_8),
            "Authorization",
            "Bearer " + token)
        .join();
  }
}
