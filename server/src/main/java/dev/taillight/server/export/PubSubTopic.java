package dev.taillight.server.export;

import com.google.api.gax.batching.BatchingSettings;
import com.google.api.gax.core.FixedCredentialsProvider;
import com.google.api.gax.core.NoCredentialsProvider;
import com.google.cloud.pubsub.v1.TopicAdminClient;
import com.google.cloud.pubsub.v1.TopicAdminSettings;
import com.google.protobuf.ByteString;
import com.google.pubsub.v1.PubsubMessage;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.entry.Batches;
import dev.taillight.server.entry.EntryJson;
import io.grpc.ManagedChannelBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Publishes one message for each entry. */
public final class PubSubTopic implements Destination {
  private static final String SERVICE = "PUBSUB";

  /** A request may have 1,000 messages and 10 MB. */
  private static final int MOST_MESSAGES = 1000;

  private static final int MOST_BYTES = 9_000_000;

  private final TopicAdminClient client;
  private final String topic;

  public PubSubTopic(ExportSettings settings, String topic) throws IOException {
    this.topic = topic;
    TopicAdminSettings.Builder options = TopicAdminSettings.newBuilder();
    options
        .publishSettings()
        .setBatchingSettings(BatchingSettings.newBuilder().setIsEnabled(false).build())
        .setSimpleTimeoutNoRetriesDuration(Duration.ofMinutes(1));
    Optional<String> emulator = settings.emulator(SERVICE);
    if (emulator.isPresent()) {
      options
          .setCredentialsProvider(NoCredentialsProvider.create())
          .setTransportChannelProvider(
              TopicAdminSettings.defaultGrpcTransportProviderBuilder()
                  .setEndpoint(emulator.get())
                  .setChannelConfigurator(ManagedChannelBuilder::usePlaintext)
                  .build());
    } else {
      options.setCredentialsProvider(
          FixedCredentialsProvider.create(settings.credentials(SERVICE)));
    }
    client = TopicAdminClient.create(options.build());
  }

  @Override
  public void deliver(List<LogEntry> entries) {
    List<PubsubMessage> messages =
        entries.stream()
            .map(entry ->
                PubsubMessage.newBuilder()
                    .setData(ByteString.copyFrom(EntryJson.bytesOf(entry)))
                    .putAttributes("logging.googleapis.com/timestamp", entry.timestamp().toString())
                    .build())
            .toList();
    Batches.of(messages, MOST_MESSAGES, PubsubMessage::getSerializedSize, MOST_BYTES)
        .forEach(some -> client.publish(topic, some));
  }

  @Override
  public void close() {
    client.shutdownNow();
  }
}
