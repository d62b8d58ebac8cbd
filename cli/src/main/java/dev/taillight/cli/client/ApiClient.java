package dev.taillight.cli.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.taillight.cli.error.CommandException;
import dev.taillight.model.wire.Connections;
import dev.taillight.model.wire.Credentials;
import dev.taillight.model.wire.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Calls a server's JSON API. Every failure is a {@link CommandException}. */
public final class ApiClient {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(5);

  /** Longer than the server gives a call, so that its own words arrive first. */
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(70);

  /** A backup pauses while a database is copied. */
  private static final Duration DOWNLOAD_PAUSE_LIMIT = Duration.ofMinutes(30);

  private static final ObjectMapper JSON = new ObjectMapper();

  private final String url;
  private final Credentials credentials;
  private final Connections connections;

  public ApiClient(String url, Credentials credentials) {
    if (!isServerUrl(url)) {
      throw new CommandException(
          "'%s' is not a server's URL. Write it like %s.".formatted(url, Protocol.DEFAULT_URL));
    }
    this.url = url.replaceFirst("/+$", "");
    this.credentials = credentials;
    this.connections = new Connections(this.url, credentials);
  }

  /** The server's URL, without a slash at its end. */
  public String url() {
    return url;
  }

  /**
   * Whether a Taillight server answers: false if nothing does, or some other program.
   *
   * @throws Refusal if one answers but turns us away, as for a wrong token
   */
  public boolean isAnswering() {
    try {
      return call("GET", "/api/jobs?limit=1", null, PROBE_LIMIT).path("jobs").isArray();
    } catch (Refusal e) {
      throw e;
    } catch (CommandException _) {
      return false;
    }
  }

  public JsonNode get(String path) {
    return call("GET", path, null, ANSWER_LIMIT);
  }

  public JsonNode post(String path, Object body) {
    return call("POST", path, body, ANSWER_LIMIT);
  }

  public JsonNode put(String path, Object body) {
    return call("PUT", path, body, ANSWER_LIMIT);
  }

  public JsonNode delete(String path) {
    return call("DELETE", path, null, ANSWER_LIMIT);
  }

  public JsonNode patch(String path, Object body) {
    return call("PATCH", path, body, ANSWER_LIMIT);
  }

  private JsonNode call(String method, String path, @Nullable Object body, Duration limit) {
    try {
      if (method.equals("PATCH")) {
        return patchWithHttpClient(path, body, limit);
      }
      HttpURLConnection connection = connections.open(path, CONNECT_LIMIT, limit);
      connection.setRequestMethod(method);
      if (body != null) {
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        JSON.writeValue(connection.getOutputStream(), body);
      }
      int status = connection.getResponseCode();
      return answer(
          status, status < 400 ? connection.getInputStream() : connection.getErrorStream());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The body of the answer to a POST, as it comes. */
  public InputStream download(String path) {
    try {
      HttpURLConnection connection = connections.open(path, CONNECT_LIMIT, DOWNLOAD_PAUSE_LIMIT);
      connection.setRequestMethod("POST");
      if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
        answer(connection.getResponseCode(), connection.getErrorStream());
      }
      return connection.getInputStream();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A name that the user gave, as a part of a path. */
  public static String partOf(String name) {
    if (!name.matches("[\\w][\\w.:-]*")) {
      throw new CommandException(
          "'%s' is not a name. Use letters, digits, '_', '-' and '.'.".formatted(name));
    }
    return name;
  }

  private CommandException failure(IOException cause) {
    String text =
        switch (cause) {
          case ConnectException _ ->
              "No server answers at %s. Start one with 'taillight serve', or name yours with --url."
                  .formatted(url);
          case UnknownHostException _ -> "The host of %s is not known. Check --url.".formatted(url);
          case SSLHandshakeException _ ->
              "The certificate of %s is not trusted (%s). Name it or its authority's in %s, and use a host name that it has."
                  .formatted(url, cause.getMessage(), Protocol.CA_FILE_VARIABLE);
          default ->
              "The call to %s failed (%s). Check the server, and --url with its http or https."
                  .formatted(url, cause.getMessage());
        };
    return new CommandException(text, cause);
  }

  /** HttpURLConnection starts far sooner, but refuses this method. */
  private JsonNode patchWithHttpClient(String path, @Nullable Object body, Duration limit)
      throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(limit)
            .header("Content-Type", "application/json")
            .method("PATCH", HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
    credentials.authorization().ifPresent(value -> request.header("Authorization", value));
    HttpClient.Builder builder = HttpClient.newBuilder();
    credentials.ownTrust().ifPresent(builder::sslContext);
    try (HttpClient client = builder.build()) {
      HttpResponse<InputStream> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      return answer(response.statusCode(), response.body());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  private JsonNode answer(int status, @Nullable InputStream content) throws IOException {
    JsonNode answer;
    try (content) {
      answer = content == null ? MissingNode.getInstance() : JSON.readTree(content);
    } catch (JsonProcessingException _) {
      answer = MissingNode.getInstance();
    }
    if (status == HttpURLConnection.HTTP_OK && answer.isObject()) {
      return answer;
    }
    if (answer.path("error").has("status")) {
      throw new Refusal(answer.path("error"));
    }
    throw new CommandException(
        "What answers at %s is not a Taillight server (HTTP %d). Check --url."
            .formatted(url, status));
  }

  private static boolean isServerUrl(String text) {
    try {
      URI uri = new URI(text);
      return ("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
          && uri.getHost() != null
          && uri.getPort() <= 65535
          && uri.getRawQuery() == null
          && uri.getRawFragment() == null;
    } catch (URISyntaxException _) {
      return false;
    }
  }
}
