package dev.taillight.worker.hostlog.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
import dev.taillight.model.wire.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EntryAssemblerTest {
  private static final String GO =
      """
      panic: runtime error: invalid memory address or nil pointer dereference
      [signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x47a1]

      goroutine 12 [running]:
      example.org/shim/v2.(*Task).Stop(0x0, {0x5b, 0xc0})
      \t/src/task.go:41 +0x1d
      created by main.serve in goroutine 1
      \t/src/main.go:9 +0x25

      goroutine 1 [chan receive, 3 minutes]:
      main.main()
      \t/src/main.go:12 +0x8\
      """;
  private static final String JAVA =
      """
      Exception in thread "main" java.lang.IllegalStateException: shut
      \tat app//a.Door.open(Door.java:3)
      Caused by: java.io.IOException: jammed
      \tat java.base/java.io.File.<init>(File.java:9)
      \t... 1 more\
      """;
  private static final String PYTHON =
      """
      Traceback (most recent call last):
        File "a.py", line 2, in <module>
          rows["k"]
      KeyError: 'k'

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "a.py", line 4, in <module>
      ValueError: no row\
      """;
  private static final String KERNEL =
      """
      ------------[ cut here ]------------
      queue 0 timed out
      WARNING: CPU: 1 PID: 7 at net/a.c:5 watch+0x2/0x30
      Modules linked in: veth
      CPU: 1 PID: 7 Comm: java Not tainted 6.1.0 #1
      RIP: 0010:watch+0x2/0x30
      RAX: 0000000000000000 RBX: ffff000000000001
      Call Trace:
       <TASK>
       ? run+0x1/0x20
       </TASK>
      ---[ end trace 0000000000000000 ]---\
      """;

  private static final List<UnaryOperator<String>> ENVELOPES =
      List.of(
          line -> line,
          line -> "Jan  1 10:00:00 n1 app[7]: " + line.replace("\t", "#011"),
          line -> "<14>1 2026-01-01T09:00:00Z n1 app 7 - - " + line,
          line -> "2026-01-01T09:00:00Z stdout F " + line,
          line ->
              "{\"log\":%s,\"stream\":\"stdout\",\"time\":\"2026-01-01T09:00:00Z\"}"
                  .formatted(new String(Wire.encode(line + "\n"), UTF_8)));

  private final List<LogLine> out = new ArrayList<>();
  private final EntryAssembler assembler =
      new EntryAssembler(LogType.SYSTEM, Assembly.ZONE, out::add);

  static Stream<Arguments> traces() {
    return Stream.of(
        Arguments.of(GO, Severity.CRITICAL),
        Arguments.of(GO.substring(GO.indexOf("goroutine")), Severity.WARNING),
        Arguments.of(JAVA, Severity.ERROR),
        Arguments.of(PYTHON, Severity.ERROR));
  }

  @ParameterizedTest
  @MethodSource("traces")
  void joinsATraceInEveryEnvelope(String trace, Severity severity) {
    for (UnaryOperator<String> envelope : ENVELOPES) {
      List<LogLine> entries = Assembly.entriesOf(wrap("before\n" + trace + "\nafter", envelope));

      assertThat(entries).extracting(LogLine::message).containsExactly("before", trace, "after");
      assertThat(entries.get(1).severity()).isEqualTo(severity);
    }
  }

  @Test
  void joinsAKernelReportAroundOtherProgramsLines() {
    String file =
        wrap(
            KERNEL + "\neth0: link up",
            line -> "Jan  1 10:00:00 n1 kernel: " + line + "\nJan  1 10:00:00 n1 cron[3]: tick");

    assertThat(Assembly.entriesOf(file))
        .hasSize(15)
        .filteredOn(entry -> entry.logger().equals("kernel"))
        .extracting(entry -> entry.severity() + " " + entry.message())
        .containsExactly("WARNING " + KERNEL, "DEFAULT eth0: link up");
  }

  @Test
  void joinsKlogsValuesAndTheDumpAfterAFatalLine() {
    String values = "\"Probe failed\" output=<\n\tone\n\ttwo\n > spec=<\n\tthree\n > pod=\"a\"";
    String dump = "no config\n" + GO.substring(GO.indexOf("goroutine"));
    String header = "0101 10:00:00.000000 7 a.go:1] ";

    assertThat(Assembly.entriesOf("I" + header + values + "\nplain\nF" + header + dump))
        .extracting(entry -> entry.severity() + " " + entry.message())
        .containsExactly("INFO " + values, "DEFAULT plain", "CRITICAL " + dump);
  }

  @Test
  void joinsALineThatTheRuntimeSplit() {
    String file =
        """
        2026-01-01T09:00:00Z stdout P time="2026-01-01T09:00:00Z" lev
        2026-01-01T09:00:00Z stderr F between
        2026-01-01T09:00:01Z stdout F el=warning msg=whole
        {"log":"one ","stream":"stdout","time":"2026-01-01T09:00:00Z"}
        {"log":"line\\n","stream":"stdout","time":"2026-01-01T09:00:00Z"}
        """;

    assertThat(Assembly.entriesOf(file))
        .extracting(entry -> entry.severity() + " " + entry.message())
        .containsExactly("ERROR between", "WARNING whole", "INFO one line");
  }

  @Test
  void splitsAnEndlessTraceAndLosesNothing() {
    String trace = GO + "\nmain.loop()\n\t/src/main.go:20 +0x8".repeat(20_000);

    List<LogLine> entries = Assembly.entriesOf(trace);

    assertThat(entries).hasSize(trace.length() / Draft.LONGEST + 1);
    assertThat(entries).extracting(LogLine::severity).containsOnly(Severity.CRITICAL);
    assertThat(entries.stream().map(LogLine::message).collect(Collectors.joining("\n")))
        .isEqualTo(trace);
  }

  @Test
  void holdsAnEntryUntilItsWriterFallsSilent() {
    assembler.add("first", 10, Assembly.NOW);
    assembler.add("second", 16, Assembly.NOW);
    assembler.release(Assembly.NOW, true);
    assembler.release(Assembly.NOW.plusSeconds(1), false);
    assertThat(out).extracting(LogLine::message).containsExactly("first");
    assertThat(assembler.heldFrom()).isEqualTo(16);

    assembler.release(Assembly.NOW.plusSeconds(1), true);
    assertThat(out).extracting(LogLine::message).containsExactly("first", "second");
    assertThat(assembler.heldFrom()).isEqualTo(Long.MAX_VALUE);
  }

  @Property(seed = "20260101", tries = 500)
  void damagedLinesNeverThrowOrLoseTheirWords(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> lines = new ArrayList<>();
    for (String line : randomLines(random)) {
      StringBuilder damaged = new StringBuilder(line);
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(damaged.length() + 1);
        if (damaged.lastIndexOf("<w", at) < 0 || damaged.lastIndexOf("w>", at - 2) >= 0) {
          String noise = " \t\"\\{}[]:<>=-09\0\r\u2028\uD800";
          damaged.insert(at, noise.charAt(random.nextInt(noise.length())));
        }
      }
      lines.add(damaged.toString());
    }

    String kept = Assembly.entriesOf(String.join("\n", lines)).toString();

    for (int i = 0; i < lines.size(); i++) {
      assertThat(kept).as(lines.get(i)).containsOnlyOnce("<w" + i + "w>");
    }
  }

  @Property(seed = "20260102", tries = 300)
  void anyTextWithoutAHeaderIsKeptWhole(@ForAll String text) {
    String line = "~" + text.replace('\n', ' ');

    assertThat(Assembly.entriesOf(line)).extracting(LogLine::message).containsExactly(line);
  }

  @Property(seed = "20260103", tries = 500)
  void whatHasLeftIsExactlyWhatLiesBeforeTheHeldOffset(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> lines = randomLines(random);
    StringBuilder left = new StringBuilder();
    EntryAssembler entries = new EntryAssembler(LogType.SYSTEM, Assembly.ZONE, left::append);
    Instant now = Assembly.NOW;
    for (int i = 0; i < lines.size(); i++) {
      entries.add(lines.get(i), i, now);
      now = now.plusMillis(random.nextInt(400));
      entries.release(now, random.nextBoolean());

      for (int j = 0; j <= i; j++) {
        assertThat(left.indexOf("<w" + j + "w>") >= 0).isEqualTo(j < entries.heldFrom());
      }
    }
  }

  /** Lines of every kind, each with its number in a word of its own. */
  private static List<String> randomLines(Random random) {
    List<String> bodies =
        new ArrayList<>(
            List.of(
                "time=\"2026-01-01T09:00:00Z\" level=info msg=\"a\\\"%s\" k=v",
                "time=\"2026-01-01T09:00:00Z\" level=error msg=a k=%s",
                "{\"ts\":1767082500123.4,\"msg\":\"a\",\"k\":[\"%s\"]}",
                "{\"level\":\"info\",\"msg\":\"%s\",\"time\":\"2026-01-01T09:00:00Z\"}",
                "W0229 10:00:00.000000 7 a.go:1] %s k=<",
                "[2026-01-01 10:00:00.000 Server 7] %s"));
    Stream.of(GO, JAVA, PYTHON, KERNEL)
        .flatMap(String::lines)
        .forEach(line -> bodies.add(line + " %s"));
    List<UnaryOperator<String>> envelopes = new ArrayList<>(ENVELOPES);
    envelopes.add(line -> "2026-01-01T09:00:00Z stderr P " + line);
    envelopes.add(line -> "2026-01-01T09:00:00Z stderr F " + line);
    envelopes.add(line -> "2026-01-01T09:00:00+01:00 n1 kernel: [   1.000000] " + line);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      String body = bodies.get(random.nextInt(random.nextBoolean() ? 6 : bodies.size()));
      lines.add(
          envelopes.get(random.nextInt(envelopes.size())).apply(body.formatted("<w" + i + "w>")));
    }
    return lines;
  }

  private static String wrap(String text, UnaryOperator<String> envelope) {
    return text.lines().map(envelope).collect(Collectors.joining("\n"));
  }
}
