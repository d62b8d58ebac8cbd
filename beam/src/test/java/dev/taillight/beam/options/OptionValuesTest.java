package dev.taillight.beam.options;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionValuesTest {
  public interface Options extends PipelineOptions {
    String getDbPassword();

    void setDbPassword(String value);

    String getSortKey();

    void setSortKey(String value);

    String getTarget();

    void setTarget(String value);

    Map<String, String> getKafkaConfig();

    void setKafkaConfig(Map<String, String> value);

    List<String> getApiTokens();

    void setApiTokens(List<String> value);

    @Default.String("never read")
    String getUntouched();

    void setUntouched(String value);
  }

  @Test
  void aSecretIsHiddenByItsNameAtAnyDepth() {
    OptionValues values =
        parse(
            "--dbPassword=correct-horse",
            "--apiTokens=a,b",
            "--hotKeyLoggingEnabled",
            "--target=uses correct-horse",
            "--kafkaConfig={\"ssl.keystore.password\":\"battery-staple\",\"acks\":\"all\"}");

    assertThat(values.shown())
        .containsAllEntriesOf(
            Map.of(
                "dbPassword", "[redacted]",
                "apiTokens", "[redacted]",
                "hotKeyLoggingEnabled", "true",
                "target", "uses [redacted]"));
    assertThat(values.shown().get("kafkaConfig"))
        .contains("\"ssl.keystore.password\":\"[redacted]\"", "\"acks\":\"all\"");
    assertThat(values.secrets()).containsExactly("battery-staple", "correct-horse");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "postgres://app:s3cr@t!x@db/shop | postgres://app:[redacted]@db/shop",
        "https://ghp_abcdef@git/repo | https://[redacted]@git/repo",
        "jdbc:mysql://db/shop?user=app&password=s3cret99&ssl=true |"
            + " jdbc:mysql://db/shop?user=app&password=[redacted]&ssl=true",
        "jdbc:sqlserver://db;user=app;pwd=s3cret99; | jdbc:sqlserver://db;user=app;pwd=[redacted];",
        "jdbc:oracle:thin:app/s3cret99@db:1521:shop | jdbc:oracle:thin:app/[redacted]@db:1521:shop",
        "Login required username=\"app\" password=\"two words\"; | Login required username=\"app\""
            + " password=\"[redacted]\";",
        "{\"client_secret\": \"s3cret99\", \"id\": 1} | {\"client_secret\": \"[redacted]\", \"id\":"
            + " 1}",
        "Authorization: Bearer abc.def | Authorization: [redacted]",
        "gs://bucket/year=2027/part-*.txt | gs://bucket/year=2027/part-*.txt"
      })
  void aSecretInsideAValueIsHidden(String value, String shown) {
    assertThat(parse("--target=" + value).shown()).containsEntry("target", shown);
  }

  @Test
  void aValueThatMayBeAnOrdinaryWordIsNotBlankedOutOfLogs() {
    OptionValues values = parse("--sortKey=timestamp", "--dbPassword=test");

    assertThat(values.shown())
        .containsEntry("sortKey", "[redacted]")
        .containsEntry("dbPassword", "[redacted]");
    assertThat(values.secrets()).isEmpty();
  }

  @Test
  void noDefaultIsComputed() {
    assertThat(parse().shown()).doesNotContainKeys("untouched", "project", "optionsId");
  }

  private static OptionValues parse(String... arguments) {
    return new OptionValues(PipelineOptionsFactory.fromArgs(arguments).as(Options.class));
  }
}
