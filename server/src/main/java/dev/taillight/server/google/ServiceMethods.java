package dev.taillight.server.google;

import dev.taillight.server.error.ApiException;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of one of Google's services that is implemented. Binding no more than that saves
 * start-up the work of mapping the rest to REST.
 */
final class ServiceMethods {
  private final ServiceDescriptor whole;
  private final List<ServerMethodDefinition<?, ?>> methods = new ArrayList<>();

  interface Handler<Q, R> {
    R answer(Q request) throws IOException;
  }

  ServiceMethods(ServiceDescriptor whole) {
    this.whole = whole;
  }

  <Q, R> ServiceMethods with(MethodDescriptor<Q, R> method, Handler<Q, R> handler) {
    methods.add(
        ServerMethodDefinition.create(
            method,
            ServerCalls.asyncUnaryCall((request, response) -> {
              R answer;
              try {
                answer = handler.answer(request);
              } catch (IOException | RuntimeException e) {
                response.onError(ApiException.from(e));
                return;
              }
              response.onNext(answer);
              response.onCompleted();
            })));
    return this;
  }

  <Q, R> ServiceMethods withStream(
      MethodDescriptor<Q, R> method, ServerCalls.BidiStreamingMethod<Q, R> handler) {
    methods.add(ServerMethodDefinition.create(method, ServerCalls.asyncBidiStreamingCall(handler)));
    return this;
  }

  ServerServiceDefinition bind() {
    ServiceDescriptor.Builder part =
        ServiceDescriptor.newBuilder(whole.getName())
            .setSchemaDescriptor(whole.getSchemaDescriptor());
    methods.forEach(method -> part.addMethod(method.getMethodDescriptor()));
    ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(part.build());
    methods.forEach(service::addMethod);
    return service.build();
  }
}
