package dev.taillight.bench.stragglers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.taillight.bench.Jobs;
import dev.taillight.model.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The program that runs some scenarios' jobs, one after another, on one cluster. */
public final class SuiteJobs {
  static final String WORK = "Work";
  static final String TRUTH = "truth.json";

  private SuiteJobs() {}

  /** Takes a folder, the scenarios' names with commas between them, and pipeline options. */
  public static void main(String[] arguments)
      throws IOException, InterruptedException, ExecutionException {
    List<String> plain =
        Stream.of(arguments).filter(argument -> !argument.startsWith("--")).toList();

    for (String name : plain.get(1).split(",")) {
      Scenario scenario = Scenario.parse(name);
      Path folder = Files.createDirectories(Path.of(plain.get(0), name));
      Pipeline pipeline = Jobs.pipelineOf(arguments);
      pipeline.getOptions().setJobName(name);
      build(pipeline, scenario, folder);
      Truth.Fault fault =
          new Faults(scenario, folder).during(() -> pipeline.run().waitUntilFinish());
      List<Truth.Span> spans = new ArrayList<>();
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "span-*")) {
        for (Path file : files) {
          spans.add(Wire.decode(Files.readAllBytes(file), Truth.Span.class));
        }
      }
      Path draft = Files.write(folder.resolve("draft"), Wire.encode(new Truth(name, spans, fault)));
      Files.move(draft, folder.resolve(TRUTH));
    }
  }

  private static void build(Pipeline pipeline, Scenario scenario, Path folder) throws IOException {
    PCollection<String> rows =
        scenario.shape() == Kind.Shape.FILES
            ? pipeline.apply("Read", TextIO.read().from(writeFiles(scenario, folder)))
            : pipeline.apply("Read", Read.from(new RangeSource(scenario)));
    switch (scenario.shape()) {
      case SOURCE, FILES -> rows.apply(WORK, ParDo.of(new Work.OnRows(scenario, folder)));
      case COMBINE ->
          rows.apply(WORK, ParDo.of(new Work.OnRows(scenario, folder)))
              .apply("Sum", Sum.longsPerKey());
      case GROUP ->
          keyed(rows)
              .apply("Group", GroupByKey.create())
              .apply(WORK, ParDo.of(new Work.OnGroups(scenario, folder)));
      case STATE -> keyed(rows).apply(WORK, ParDo.of(new Work.WithState(scenario, folder)));
      case JOIN -> {
        PCollection<KV<String, String>> names =
            rows.apply(
                    "Keys",
                    MapElements.into(TypeDescriptors.strings()).via(line -> Row.parse(line).key()))
                .apply(Distinct.create())
                .apply(
                    "Name",
                    WithKeys.of((String key) -> key).withKeyType(TypeDescriptors.strings()));
        KeyedPCollectionTuple.of(Work.OnJoin.ROWS, keyed(rows))
            .and(Work.OnJoin.NAMES, names)
            .apply("Join", CoGroupByKey.create())
            .apply(WORK, ParDo.of(new Work.OnJoin(scenario, folder)));
      }
    }
  }

  private static PCollection<KV<String, String>> keyed(PCollection<String> rows) {
    return rows.apply(
        "Key",
        WithKeys.of((String line) -> Row.parse(line).key()).withKeyType(TypeDescriptors.strings()));
  }

  private static String writeFiles(Scenario scenario, Path folder) throws IOException {
    int number = 0;
    for (List<Row> part : Data.of(scenario)) {
      try (OutputStream file =
          new GZIPOutputStream(Files.newOutputStream(folder.resolve("rows-" + number++ + ".gz")))) {
        file.write(part.stream().map(Row::line).collect(Collectors.joining("\n")).getBytes(UTF_8));
      }
    }
    return folder.resolve("rows-*.gz").toString();
  }
}
