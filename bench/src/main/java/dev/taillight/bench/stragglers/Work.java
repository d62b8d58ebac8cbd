package dev.taillight.bench.stragglers;

import static java.util.Objects.requireNonNull;

import dev.taillight.model.job.Straggler.Cause;
import dev.taillight.model.wire.Wire;
import dev.taillight.worker.Agents;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;

/**
 * The step whose work items are judged. It writes down, by its own clock, when each began and ended
 * and what it met. Taillight never sees that.
 */
abstract class Work<T> extends DoFn<T, KV<String, Long>> {
  /** The file that the worker makes which fills its heap. */
  static final String FILL = "fill";

  private static final long serialVersionUID = 1;
  private static final long ROW_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final int GARBAGE_BYTES = 3 << 20;

  private final Scenario scenario;
  private final String folder;
  // Worked out on the driver, since a pinned worker sees one core.
  private final long cpuMicros;
  private final Set<Cause> met = new HashSet<>();
  private long start;
  private byte[] garbage = new byte[0];

  Work(Scenario scenario, Path folder) {
    this.scenario = scenario;
    this.folder = folder.toString();
    this.cpuMicros = scenario.cpuMicrosPerRow();
  }

  @Setup
  public void setUp() throws IOException, InterruptedException {
    if (scenario.kind() == Kind.SLOW_SETUP) {
      Thread.sleep(Duration.ofSeconds(4));
    } else if (scenario.kind() == Kind.STUCK_SETUP && isFirstTo("hang")) {
      begin();
      hang();
    }
  }

  @FinishBundle
  public void writeDown() throws IOException {
    if (start > 0) {
      String item = requireNonNull(Agents.currentMeter()).workItem();
      Files.write(
          Path.of(folder, "span-" + item),
          Wire.encode(
              new Truth.Span(
                  item,
                  ProcessHandle.current().pid(),
                  start,
                  System.currentTimeMillis(),
                  List.copyOf(met))));
    }
  }

  final void workOn(String line) throws IOException, InterruptedException {
    begin();
    Row row = Row.parse(line);
    if (!row.planted().isEmpty()) {
      met.add(Cause.valueOf(row.planted()));
    }
    if (row.units() == 0) {
      hang();
    }
    for (int unit = 0; unit < row.units(); unit++) {
      if (scenario.setting().computing()) {
        compute();
      } else {
        LockSupport.parkNanos(ROW_NANOS);
      }
    }
  }

  private void begin() throws IOException {
    if (start == 0) {
      start = System.currentTimeMillis();
      Faults.checkIn(Path.of(folder));
      if (scenario.kind() == Kind.FULL_HEAP && isFirstTo(FILL)) {
        Ballast.holdFor(scenario.faultTime(), Path.of(folder));
      }
    }
  }

  private void compute() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long end = threads.getCurrentThreadCpuTime() + cpuMicros * 1000;
    garbage = new byte[GARBAGE_BYTES];
    while (threads.getCurrentThreadCpuTime() < end) {
      garbage[0] = (byte) Arrays.hashCode(Arrays.copyOf(garbage, 64));
      for (int index = 1; index < 20_000; index++) {
        garbage[index] += garbage[index - 1];
      }
    }
  }

  private void hang() throws InterruptedException {
    met.add(Cause.STUCK_ELEMENT);
    Thread.sleep(scenario.faultTime());
  }

  private boolean isFirstTo(String deed) throws IOException {
    try {
      Files.createFile(Path.of(folder, deed));
      return true;
    } catch (FileAlreadyExistsException _) {
      return false;
    }
  }

  static final class OnRows extends Work<String> {
    private static final long serialVersionUID = 1;

    OnRows(Scenario scenario, Path folder) {
      super(scenario, folder);
    }

    @ProcessElement
    public void process(@Element String line, OutputReceiver<KV<String, Long>> out)
        throws IOException, InterruptedException {
      workOn(line);
      out.output(KV.of(Row.parse(line).key(), 1L));
    }
  }

  static final class OnGroups extends Work<KV<String, Iterable<String>>> {
    private static final long serialVersionUID = 1;
    private final boolean oncePerKey;

    OnGroups(Scenario scenario, Path folder) {
      super(scenario, folder);
      this.oncePerKey = scenario.kind() == Kind.HARMLESS_KEY;
    }

    @ProcessElement
    public void process(
        @Element KV<String, Iterable<String>> group, OutputReceiver<KV<String, Long>> out)
        throws IOException, InterruptedException {
      long count = 0;
      for (String line : group.getValue()) {
        count++;
        if (!oncePerKey) {
          workOn(line);
        }
      }
      if (oncePerKey) {
        workOn(new Row(group.getKey(), 4, "", "").line());
      }
      out.output(KV.of(group.getKey(), count));
    }
  }

  static final class OnJoin extends Work<KV<String, CoGbkResult>> {
    static final TupleTag<String> ROWS = new TupleTag<>("rows");
    static final TupleTag<String> NAMES = new TupleTag<>("names");
    private static final long serialVersionUID = 1;

    OnJoin(Scenario scenario, Path folder) {
      super(scenario, folder);
    }

    @ProcessElement
    public void process(
        @Element KV<String, CoGbkResult> group, OutputReceiver<KV<String, Long>> out)
        throws IOException, InterruptedException {
      for (String line : group.getValue().getAll(ROWS)) {
        workOn(line);
        out.output(KV.of(group.getValue().getOnly(NAMES), 1L));
      }
    }
  }

  static final class WithState extends Work<KV<String, String>> {
    private static final long serialVersionUID = 1;

    @StateId("count")
    final StateSpec<ValueState<Long>> countSpec = StateSpecs.value();

    WithState(Scenario scenario, Path folder) {
      super(scenario, folder);
    }

    @ProcessElement
    public void process(
        @Element KV<String, String> row,
        @StateId("count") ValueState<Long> count,
        OutputReceiver<KV<String, Long>> out)
        throws IOException, InterruptedException {
      workOn(row.getValue());
      long next = Objects.requireNonNullElse(count.read(), 0L) + 1;
      count.write(next);
      out.output(KV.of(row.getKey(), next));
    }
  }
}
