package dev.taillight.server.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.api.MonitoredResource;
import com.google.api.gax.core.NoCredentialsProvider;
import com.google.api.gax.grpc.GrpcTransportChannel;
import com.google.api.gax.rpc.AlreadyExistsException;
import com.google.api.gax.rpc.BidiStream;
import com.google.api.gax.rpc.FixedTransportChannelProvider;
import com.google.api.gax.rpc.InvalidArgumentException;
import com.google.api.gax.rpc.TransportChannelProvider;
import com.google.cloud.logging.v2.ConfigClient;
import com.google.cloud.logging.v2.ConfigSettings;
import com.google.cloud.logging.v2.LoggingClient;
import com.google.cloud.logging.v2.LoggingSettings;
import com.google.logging.v2.ListLogEntriesRequest;
import com.google.logging.v2.LogBucket;
import com.google.logging.v2.LogEntry;
import com.google.logging.v2.LogExclusion;
import com.google.logging.v2.LogSink;
import com.google.logging.v2.TailLogEntriesRequest;
import com.google.logging.v2.TailLogEntriesResponse;
import com.google.protobuf.util.FieldMaskUtil;
import dev.taillight.server.ServerFixture;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Google's own Java client, over gRPC. */
@Timeout(120)
class JavaClientTest extends ServerFixture {
  private static final String PROJECT = "projects/local";
  private static final String LOG = PROJECT + "/logs/app";

  private LoggingClient logging;
  private ConfigClient config;

  @BeforeEach
  void connect() throws IOException {
    TransportChannelProvider channel =
        FixedTransportChannelProvider.create(GrpcTransportChannel.create(server.channel()));
    logging =
        LoggingClient.create(
            LoggingSettings.newBuilder()
                .setTransportChannelProvider(channel)
                .setCredentialsProvider(NoCredentialsProvider.create())
                .build());
    config =
        ConfigClient.create(
            ConfigSettings.newBuilder()
                .setTransportChannelProvider(channel)
                .setCredentialsProvider(NoCredentialsProvider.create())
                .build());
  }

  @AfterEach
  void disconnect() {
    logging.close();
    config.close();
  }

  @Test
  void itWritesPagesThroughAndDeletesALog() {
    write("a", "b", "c");

    assertThat(
            logging
                .listLogEntries(
                    ListLogEntriesRequest.newBuilder()
                        .addResourceNames(PROJECT)
                        .setPageSize(2)
                        .setOrderBy("timestamp desc")
                        .build())
                .iterateAll())
        .extracting(LogEntry::getTextPayload)
        .containsExactly("c", "b", "a");
    assertThat(logging.listLogs(PROJECT).iterateAll()).containsExactly(LOG);
    logging.deleteLog(LOG);
    assertThat(logging.listLogs(PROJECT).iterateAll()).isEmpty();
  }

  @Test
  void itEditsSinksExclusionsAndBuckets() {
    LogExclusion exclusion =
        LogExclusion.newBuilder().setName("noise").setFilter("textPayload=noise").build();
    assertThat(config.createExclusion(PROJECT, exclusion).hasCreateTime()).isTrue();
    assertThatThrownBy(() -> config.createExclusion(PROJECT, exclusion))
        .isInstanceOf(AlreadyExistsException.class);
    write("noise");
    config.updateExclusion(
        PROJECT + "/exclusions/noise",
        exclusion.toBuilder().setDisabled(true).build(),
        FieldMaskUtil.fromString("disabled"));
    write("noise");

    assertThat(server.entries("")).hasSize(1);
    assertThat(config.getSink(PROJECT + "/sinks/_Default").getExclusionsList())
        .isEqualTo(List.of(config.getExclusion(PROJECT + "/exclusions/noise")));
    assertThat(config.listSinks(PROJECT).iterateAll())
        .extracting(LogSink::getName)
        .containsExactly("_Default", "_Required");
    assertThat(config.listBuckets(PROJECT + "/locations/-").iterateAll())
        .extracting(LogBucket::getRetentionDays)
        .containsExactly(30, 400);
  }

  @Test
  void itTailsWhatMatches() {
    write("wanted, but before");
    BidiStream<TailLogEntriesRequest, TailLogEntriesResponse> tail = tail("wanted");
    // The server takes the request at a moment that the client cannot see.
    CompletableFuture<TailLogEntriesResponse> first =
        CompletableFuture.supplyAsync(() -> tail.iterator().next());
    await()
        .until(() -> {
          write("other", "wanted");
          return first.isDone();
        });

    assertThat(first.join().getEntriesList())
        .extracting(LogEntry::getTextPayload)
        .containsOnly("wanted");
    tail.cancel();
    assertThatThrownBy(() -> tail("a=").iterator().next())
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("at character 2");
  }

  private BidiStream<TailLogEntriesRequest, TailLogEntriesResponse> tail(String filter) {
    BidiStream<TailLogEntriesRequest, TailLogEntriesResponse> stream =
        logging.tailLogEntriesCallable().call();
    stream.send(
        TailLogEntriesRequest.newBuilder()
            .addResourceNames(PROJECT)
            .setFilter(filter)
            .setBufferWindow(com.google.protobuf.Duration.getDefaultInstance())
            .build());
    return stream;
  }

  private void write(String... texts) {
    logging.writeLogEntries(
        LOG,
        MonitoredResource.newBuilder().setType("global").build(),
        Map.of(),
        Stream.of(texts).map(text -> LogEntry.newBuilder().setTextPayload(text).build()).toList());
  }
}
