package dev.taillight.worker.hostlog.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.Severity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          time="2025-12-30T08:15:00.123456789Z" level=info msg="Daemon is up" | 2025-12-30T08:15:00.123456Z | INFO | Daemon is up
          time="2025-12-30T08:15:00+09:00" level=warning msg="no \\"cgroup\\" $1" id=7 | 2025-12-29T23:15:00Z | WARNING | no "cgroup" $1 id=7
          time="2025-12-30T08:15:00Z" level=fatal msg=stopping | 2025-12-30T08:15:00Z | CRITICAL | stopping
          time="2025-12-30T08:15:00Z" level=trace error="no shim" | 2025-12-30T08:15:00Z | DEBUG | error="no shim"
          {"error":"gone","level":"error","msg":"pull","time":"2025-12-30T08:15:00Z"} | 2025-12-30T08:15:00Z | ERROR | pull error="gone"
          {"log":"ready\\r\\n","stream":"stdout","time":"2025-12-30T08:15:00.5Z"} | 2025-12-30T08:15:00.5Z | INFO | ready
          {"log":"no disk\\n","stream":"stderr","time":"2025-12-30T08:15:00Z"} | 2025-12-30T08:15:00Z | ERROR | no disk
          2025-12-30T08:15:00.000001999Z stdout F ready | 2025-12-30T08:15:00.000001Z | INFO | ready
          2025-12-30T08:15:00Z stderr F I1230 09:15:01.000000 1 a.go:1] fine | 2025-12-30T08:15:01Z | INFO | fine
          E1231 23:59:59.000250     812 pods.go:44] "Sync failed" pod="a/b" | 2025-12-31T22:59:59.000250Z | ERROR | "Sync failed" pod="a/b"
          F0101 00:00:01.000000 1234567 main.go:9] no config | 2025-12-31T23:00:01Z | CRITICAL | no config
          Jan  1 10:00:02 n1 kubelet[812]: W0101 10:00:01.250000  812 gc.go:7] low | 2026-01-01T09:00:01.25Z | WARNING | low
          {"ts":1767082500123.456,"caller":"a.go:1","msg":"Added","v":0,"pod":{"name":"a"}} | 2025-12-30T08:15:00.123456Z | INFO | Added v=0 pod={"name":"a"}
          {"ts":1767082500.25,"msg":"Evicted","err":"full"} | 2025-12-30T08:15:00.25Z | ERROR | Evicted err="full"
          [2025-07-01 12:00:00.250 Control 91] Accepting connection... | 2025-07-01T10:00:00.25Z | INFO | Accepting connection...
          [2025-07-01 12:00:00.250 Control    91] Server 95 exited with status 1 | 2025-07-01T10:00:00.25Z | ERROR | Server 95 exited with status 1
          [2025-07-01 12:00:00.250 Control 91] Server 95 exited with status 0 | 2025-07-01T10:00:00.25Z | INFO | Server 95 exited with status 0
          [2025-07-01 12:00:00.250 Other 95] Failed to start : no device | 2025-07-01T10:00:00.25Z | ERROR | Failed to start : no device
          Dec 31 23:00:00 n1 systemd[1]: Started a.service. | 2025-12-31T22:00:00Z | DEFAULT | Started a.service.
          Feb 29 12:00:00 n1 cron: leap | 2024-02-29T11:00:00Z | DEFAULT | leap
          Jan 01 10:00:00 n1 last message repeated 3 times | 2026-01-01T09:00:00Z | DEFAULT | n1 last message repeated 3 times
          <28>Jan  1 10:00:00 n1 ntpd[5]: no peers | 2026-01-01T09:00:00Z | WARNING | no peers
          2025-12-30T08:15:00.000007-05:00 n1 sshd[7]: hello | 2025-12-30T13:15:00.000007Z | DEFAULT | hello
          2025-12-30T08:15:00+0100 n1 sshd[7]: hello | 2025-12-30T07:15:00Z | DEFAULT | hello
          <165>1 2025-12-30T08:15:00.003Z n1 app 7 ID1 - hello | 2025-12-30T08:15:00.003Z | NOTICE | hello
          <10>1 - - - - - [a@1 b="c"] hello | 2026-01-01T10:00:00Z | CRITICAL | [a@1 b="c"] hello
          Jan  1 10:00:00 n1 kernel: [ 81.500000] Out of memory: Killed process 7 (java) | 2026-01-01T09:00:00Z | ERROR | [ 81.500000] Out of memory: Killed process 7 (java)
          Jan  1 10:00:00 n1 kernel: Memory cgroup out of memory: Killed process 7 (java) | 2026-01-01T09:00:00Z | ERROR | Memory cgroup out of memory: Killed process 7 (java)
          <6>Jan  1 10:00:00 n1 kernel: java[7]: segfault at 0 ip 7f sp 7e error 4 | 2026-01-01T09:00:00Z | ERROR | java[7]: segfault at 0 ip 7f sp 7e error 4
          Jan  1 10:00:00 n1 kernel: NVRM: Xid (PCI:0000:01:00): 79, pid=7 | 2026-01-01T09:00:00Z | ERROR | NVRM: Xid (PCI:0000:01:00): 79, pid=7
          Jan  1 10:00:00 n1 kernel: Kernel panic - not syncing: test | 2026-01-01T09:00:00Z | CRITICAL | Kernel panic - not syncing: test
          Jan  1 10:00:00 n1 sudo: grep NVRM: Xid in the logs | 2026-01-01T09:00:00Z | DEFAULT | grep NVRM: Xid in the logs
          """)
  void readsTimeSeverityAndMessage(String line, Instant time, Severity severity, String message) {
    assertThat(Assembly.entriesOf(line))
        .extracting(entry -> List.of(Assembly.timeOf(entry), entry.severity(), entry.message()))
        .containsExactly(List.of(time, severity, message));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain words",
        "2025-12-30 08:15:00 INFO main: some program's own format",
        "Feb 30 10:00:00 n1 cron: no such day",
        "Foo 12 10:00:00 n1 cron: no such month",
        "I1301 10:00:00.000000 1 a.go:1] no such month",
        "time=\"9999-01-01T00:00:00Z\" level=info msg=far",
        "time=\"2025-12-30T08:15:00Z\" level=loud msg=a",
        "{\"ts\":1e400,\"msg\":\"far\"}",
        "{\"ts\":1767082500,\"msg\":\"a\",\"msg\":\"b\"}",
        "{\"ts\":1767082500,\"msg\":\"a\"} and more",
        "{\"log\":\"cut off"
      })
  void keepsAnyOtherLineWholeWithTheTimeItWasRead(String line) {
    assertThat(Assembly.entriesOf(line))
        .extracting(entry -> List.of(Assembly.timeOf(entry), entry.severity(), entry.message()))
        .containsExactly(List.of(Assembly.NOW, Severity.DEFAULT, line));
  }

  @Test
  void keepsWhatTheHeadersSay() {
    LogLine entry =
        Assembly.entriesOf("Jan  1 10:00:02 n1 kubelet[812]: I0101 10:00:01.000000 812 gc.go:7] a")
            .get(0);

    assertThat(entry.logger()).isEqualTo("kubelet");
    assertThat(entry.mdc()).isEqualTo(Map.of("host", "n1", "pid", "812", "source", "gc.go:7"));
  }

  @Test
  void takesNextYearAndTheRepeatedHourWhenTheyAreNearer() {
    assertThat(
            new Times(Assembly.ZONE, Instant.parse("2025-12-31T22:59:00Z"))
                .yearless(1, 1, "00:00:30"))
        .isEqualTo("2025-12-31T23:00:30Z");
    for (String now : List.of("2025-10-26T00:30:00Z", "2025-10-26T01:30:00Z")) {
      assertThat(new Times(Assembly.ZONE, Instant.parse(now)).yearless(10, 26, "02:30:00"))
          .isEqualTo(now);
    }
  }

  @Test
  void readsALongMessageFullOfEscapes() {
    String line = "time=\"2025-12-30T08:15:00Z\" level=info msg=\"" + "a\\n".repeat(50_000) + "z\"";

    assertThat(Assembly.entriesOf(line).get(0).message()).isEqualTo("a\n".repeat(50_000) + "z");
  }
}
