package dev.taillight.server.access;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.rpc.Code;
import com.linecorp.armeria.common.HttpHeaderNames;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.RequestHeaders;
import com.linecorp.armeria.server.DecoratingHttpServiceFunction;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.taillight.model.wire.Protocol;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.http.ConsoleFiles;
import dev.taillight.server.http.ErrorResponses;
import java.util.Objects;
import java.util.Set;

/** Decides who may call: those with a token, or on a server without one, this machine alone. */
public final class Access implements DecoratingHttpServiceFunction {
  public static final String HEALTH_PATH = "/healthz";

  /** What a browser says of a call by the console, and of an address that the user typed. */
  private static final Set<String> OWN_SITES = Set.of("same-origin", "none");

  private final Tokens tokens;
  private final Sessions sessions;

  public Access(Tokens tokens, Sessions sessions) {
    this.tokens = tokens;
    this.sessions = sessions;
  }

  @Override
  public HttpResponse serve(HttpService service, ServiceRequestContext context, HttpRequest request)
      throws Exception {
    try {
      admit(context, request.headers());
    } catch (ApiException refusal) {
      return ErrorResponses.refuse(refusal, request.contentType());
    }
    return service.serve(context, request);
  }

  private void admit(ServiceRequestContext context, RequestHeaders headers) {
    String host = Objects.requireNonNullElse(headers.authority(), "");
    // A page whose DNS name has been pointed at this machine still sends that name.
    if (!tokens.areRequired() && !isLoopback(host)) {
      throw new ApiException(
          Code.PERMISSION_DENIED,
          "Without a token the server answers only as localhost or a loopback address. Use one, or start it with %s set."
              .formatted(Protocol.TOKEN_VARIABLE));
    }
    // These hold no data, and a link from elsewhere may lead to a page.
    if (context.path().equals(HEALTH_PATH) || ConsoleFiles.serves(context.config().route())) {
      return;
    }
    String origin = headers.get(HttpHeaderNames.ORIGIN, "http://" + host);
    if (!(origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host))
        || !OWN_SITES.contains(headers.get(HttpHeaderNames.SEC_FETCH_SITE, "none"))) {
      throw new ApiException(
          Code.PERMISSION_DENIED, "Pages from another origin may not call this server.");
    }
    if (context.path().equals(Sessions.PATH) && headers.method() != HttpMethod.GET) {
      return;
    }
    Caller caller = tokens.areRequired() ? callerOf(context, headers) : Caller.ANYONE;
    Needs.check(caller, headers.method(), context.path());
    context.setAttr(Caller.KEY, caller);
  }

  private Caller callerOf(ServiceRequestContext context, RequestHeaders headers) {
    String[] parts = headers.get(HttpHeaderNames.AUTHORIZATION, "").split(" +", 2);
    return (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")
            ? tokens.holderOf(parts[1])
            : sessions.callerOf(context))
        .orElseThrow(() ->
            new ApiException(
                Code.UNAUTHENTICATED,
                "Your token is missing, wrong or revoked. Give one in %s or %s, or send it as a Bearer token."
                    .formatted(Protocol.TOKEN_VARIABLE, Protocol.TOKEN_FILE_VARIABLE)));
  }

  /** Judges the text alone: looking a name up would let its owner decide. */
  private static boolean isLoopback(String authority) {
    try {
      String host = HostAndPort.fromString(authority).getHost();
      return host.equalsIgnoreCase("localhost")
          || InetAddresses.forString(host).isLoopbackAddress();
    } catch (IllegalArgumentException _) {
      return false;
    }
  }
}
