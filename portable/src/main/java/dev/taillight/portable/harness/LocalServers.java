package dev.taillight.portable.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.beam.model.pipeline.v1.Endpoints.ApiServiceDescriptor;
import org.apache.beam.sdk.fn.server.GrpcContextHeaderAccessorProvider;
import org.apache.beam.sdk.fn.server.ServerFactory;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.BindableService;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.Server;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.ServerInterceptors;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.netty.NettyServerBuilder;

/**
 * Servers on loopback. Beam's own listen on every interface, and hand out the job's options and
 * data.
 */
public final class LocalServers extends ServerFactory {
  /** As often as the SDKs ping. */
  private static final int KEEP_ALIVE_SECONDS = 20;

  public static NettyServerBuilder at(InetSocketAddress address) {
    return NettyServerBuilder.forAddress(address)
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .permitKeepAliveTime(KEEP_ALIVE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public Server allocateAddressAndCreate(
      List<BindableService> services, ApiServiceDescriptor.Builder address) throws IOException {
    NettyServerBuilder builder = at(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    services.forEach(service ->
        builder.addService(
            ServerInterceptors.intercept(
                service, GrpcContextHeaderAccessorProvider.interceptor())));
    Server server = builder.build().start();
    address.setUrl("localhost:" + server.getPort());
    return server;
  }

  @Override
  public Server create(List<BindableService> services, ApiServiceDescriptor address) {
    throw new UnsupportedOperationException("A harness's servers take any free port.");
  }
}
