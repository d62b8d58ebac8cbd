package dev.taillight.portable.job;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.taillight.beam.options.JobOptions;
import dev.taillight.beam.options.OptionValues;
import dev.taillight.model.job.RemedyPolicy;
import dev.taillight.model.job.Sdk;
import dev.taillight.worker.log.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.runners.spark.SparkPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.construction.PipelineOptionsTranslation;
import org.apache.beam.vendor.grpc.v1p69p0.com.google.protobuf.Struct;
import org.apache.beam.vendor.grpc.v1p69p0.com.google.protobuf.util.JsonFormat;

/**
 * A job's options as its SDK sent them, made fit for the runner and for the harness. Java refuses
 * levels that Python takes, and Python forms that Dataflow's guide shows.
 *
 * @param levels Python's number for each logger that has one, the root's under the empty name
 * @param environment as {@code --environment_type} names it, or empty
 */
public record SdkOptions(
    SparkPipelineOptions forRunner,
    Struct forHarness,
    Map<String, Integer> levels,
    String environment) {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final Pattern URN = Pattern.compile("beam:option:(.+):v1");
  private static final Pattern FLAG = Pattern.compile("(?s)--([A-Za-z]\\w*)(?:=(.*))?");
  private static final String LEVEL = "default_sdk_harness_log_level";
  private static final String OVERRIDES = "sdk_harness_log_level_overrides";

  /** The cluster is the job service's to choose. */
  private static final List<String> SITES_OWN = List.of("spark_master", "files_to_stage");

  /** Throws {@link IllegalArgumentException} naming the option, its value and what is allowed. */
  public static SdkOptions of(Struct given, List<String> defaults) {
    try {
      ObjectNode options = withDefaults(read(given), defaults);
      Map<String, Integer> levels = levelsIn(options);
      ObjectNode harness = withLevels(options, levels, PythonLevels::nameOf);
      ObjectNode runner = withLevels(options, levels, level -> PythonLevels.levelOf(level).name());
      return new SdkOptions(
          checked(runner), write(harness), levels, options.path("environment_type").asText());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Sdk.Language.PYTHON.spell(String.valueOf(e.getMessage())), e);
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          "A pipeline option is not valid: " + Failures.rootCauseOf(e), e);
    }
  }

  private static ObjectNode read(Struct given) throws IOException {
    ObjectNode options = JSON.createObjectNode();
    JSON.readTree(JsonFormat.printer().print(given))
        .properties()
        .forEach(option ->
            options.set(URN.matcher(option.getKey()).replaceFirst("$1"), option.getValue()));
    return options;
  }

  private static Struct write(ObjectNode options) throws IOException {
    ObjectNode named = JSON.createObjectNode();
    options
        .properties()
        .forEach(option -> named.set("beam:option:" + option.getKey() + ":v1", option.getValue()));
    Struct.Builder struct = Struct.newBuilder();
    JsonFormat.parser().merge(named.toString(), struct);
    return struct.build();
  }

  private static ObjectNode withDefaults(ObjectNode options, List<String> defaults) {
    // Go sends its program's flags as texts, all in one option.
    for (Map.Entry<String, JsonNode> flag : options.at("/go_options/options").properties()) {
      if (flag.getKey()
          .matches("project|region|job_name|worker_log_quota|hot_key_logging_enabled|" + LEVEL)) {
        options.set(flag.getKey(), flag.getValue());
      }
    }
    for (String argument : defaults) {
      Matcher flag = FLAG.matcher(argument);
      if (!flag.matches()) {
        throw new IllegalArgumentException(
            "'%s' is not a pipeline option. Write it like --worker_log_quota=0."
                .formatted(argument));
      }
      String name = Sdk.snakeCase(flag.group(1));
      // Python sends false for each switch that was not given.
      if (!options.hasNonNull(name)
          || options.get(name).equals(JSON.getNodeFactory().booleanNode(false))
          || SITES_OWN.contains(name)) {
        String value = flag.group(2) == null ? "true" : flag.group(2);
        options.set(
            name,
            name.equals("files_to_stage")
                ? JSON.valueToTree(value.split(",", -1))
                : value.matches("true|false")
                    ? JSON.getNodeFactory().booleanNode(value.equals("true"))
                    : JSON.getNodeFactory().textNode(value));
      }
    }
    return options;
  }

  private static Map<String, Integer> levelsIn(ObjectNode options) {
    Map<String, Integer> levels = new TreeMap<>();
    levels.put("", levelOf(LEVEL, options.path(LEVEL).asText("INFO")));
    JsonNode overrides = options.path(OVERRIDES);
    // Python before 2.43 has a list of JSON texts.
    for (JsonNode some : overrides.isArray() ? overrides : List.of(overrides)) {
      objectOf(OVERRIDES, some)
          .properties()
          .forEach(logger ->
              levels.put(logger.getKey(), levelOf(OVERRIDES, logger.getValue().asText())));
    }
    return levels;
  }

  private static int levelOf(String option, String text) {
    try {
      return PythonLevels.parse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("--" + option + ": " + e.getMessage(), e);
    }
  }

  private static ObjectNode withLevels(
      ObjectNode options, Map<String, Integer> levels, IntFunction<String> name) {
    ObjectNode copy = options.deepCopy();
    ObjectNode overrides = copy.putObject(OVERRIDES);
    levels.forEach((logger, level) ->
        (logger.isEmpty() ? copy : overrides)
            .put(logger.isEmpty() ? LEVEL : logger, name.apply(level)));
    return copy;
  }

  private static SparkPipelineOptions checked(ObjectNode options) throws IOException {
    // Python's own names and forms, and its defaults for options that Java would take as set.
    options.remove(
        List.of("runner", "options_id", "default_worker_log_level", "worker_log_level_overrides"));
    if (options.has("host_logs")) {
      options.set("host_logs", objectOf("host_logs", options.path("host_logs")));
    }
    if (options.path("enable_hot_key_logging").asBoolean()) {
      options.put("hot_key_logging_enabled", true);
    }
    if (options.path("job_name").asText().isEmpty()) {
      options.put("job_name", options.path("app_name").asText("job"));
    }
    options.put("app_name", options.path("job_name").asText());
    spellChoice(options, "slow_worker_policy", RemedyPolicy.SlowWorkers.values());
    spellChoice(options, "speculative_execution", RemedyPolicy.Speculation.values());
    PipelineOptions read = PipelineOptionsTranslation.fromProto(write(options));
    JobOptions unused = JobOptions.of(read, new OptionValues(read));
    return read.as(SparkPipelineOptions.class);
  }

  private static JsonNode objectOf(String option, JsonNode value) {
    try {
      JsonNode read = value.isTextual() ? JSON.readTree(value.asText()) : value;
      if (read.isObject() || read.isMissingNode()) {
        return read;
      }
    } catch (JsonProcessingException e) {
      // Refused below, as JSON of another shape is.
    }
    throw new IllegalArgumentException(
        "--%s: %s is not a JSON object. Put it in single quotes, so that the shell keeps the double ones."
            .formatted(option, value));
  }

  private static void spellChoice(ObjectNode options, String option, Enum<?>[] choices) {
    if (options.hasNonNull(option)) {
      String given = options.path(option).asText();
      options.put(
          option,
          Stream.of(choices)
              .map(Enum::name)
              .filter(given::equalsIgnoreCase)
              .findFirst()
              .orElseThrow(() ->
                  new IllegalArgumentException(
                      "--%s=%s is not known. Use one of %s."
                          .formatted(option, given, List.of(choices)))));
    }
  }
}
