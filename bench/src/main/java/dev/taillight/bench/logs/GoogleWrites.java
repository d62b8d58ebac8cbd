package dev.taillight.bench.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.logging.v2.LoggingServiceV2Grpc;
import com.google.logging.v2.WriteLogEntriesRequest;
import com.google.protobuf.util.JsonFormat;
import dev.taillight.bench.ServerProcess;
import dev.taillight.model.wire.Wire;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.MethodDescriptor;
import io.grpc.stub.ClientCalls;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The first of the entries once more, through Google's entries.write over gRPC and over REST. */
final class GoogleWrites implements Closeable {
  private static final int ENTRIES = 1_000_000;

  private static final MethodDescriptor.Marshaller<InputStream> AS_IS =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(InputStream value) {
          return value;
        }

        @Override
        public InputStream parse(InputStream stream) {
          return stream;
        }
      };

  private final Bodies rest;
  private final Bodies grpc;
  private long entries;

  private interface Load {
    double secondsTo(String url) throws IOException, InterruptedException;
  }

  GoogleWrites(Path work) throws IOException {
    rest = new Bodies(work);
    grpc = new Bodies(work);
  }

  /** Says whether it wants more. */
  boolean add(List<JsonNode> some) throws IOException {
    byte[] json = Wire.encode(Map.of("entries", some));
    WriteLogEntriesRequest.Builder request = WriteLogEntriesRequest.newBuilder();
    JsonFormat.parser().merge(new String(json, UTF_8), request);
    rest.add(json);
    grpc.add(request.build().toByteArray());
    entries += some.size();
    return entries < ENTRIES;
  }

  void report() throws IOException, InterruptedException {
    report("gRPC", this::overGrpc);
    report("REST", url -> rest.sendAll(body -> Http.call("POST", url + "/v2/entries:write", body)));
  }

  @Override
  public void close() throws IOException {
    try (rest) {
      grpc.close();
    }
  }

  private void report(String name, Load load) throws IOException, InterruptedException {
    try (ServerProcess server = new ServerProcess()) {
      server.start();
      double seconds = load.secondsTo(server.url());
      new Taillight(server).requireEntries(entries);
      System.out.printf(
          Locale.ROOT, "  over %s: %,.0f entries a second%n", name, (double) entries / seconds);
    }
  }

  private double overGrpc(String url) throws IOException, InterruptedException {
    ManagedChannel channel =
        ManagedChannelBuilder.forTarget(URI.create(url).getAuthority()).usePlaintext().build();
    MethodDescriptor<InputStream, InputStream> write =
        LoggingServiceV2Grpc.getWriteLogEntriesMethod().toBuilder(AS_IS, AS_IS).build();
    try {
      return grpc.sendAll(body ->
          ClientCalls.blockingUnaryCall(
                  channel, write, CallOptions.DEFAULT, new ByteArrayInputStream(body))
              .close());
    } finally {
      channel.shutdownNow();
    }
  }
}
