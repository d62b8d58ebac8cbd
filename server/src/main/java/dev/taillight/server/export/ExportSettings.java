package dev.taillight.server.export;

import com.google.auth.Credentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.NoCredentials;
import com.google.cloud.ServiceOptions;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What the server's operator lets sinks export to.
 *
 * @param root the folder below which they may write
 */
public record ExportSettings(Optional<Path> root, Map<String, String> environment) {
  public static final String ROOT_VARIABLE = "TAILLIGHT_EXPORT_ROOT";
  public static final String NO_ROOT =
      "The server has no export root. Start it with --export-root DIR, or set "
          + ROOT_VARIABLE
          + ".";

  private static final String KEY_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";

  public static ExportSettings of(Map<String, String> environment) {
    return new ExportSettings(
        Optional.ofNullable(environment.get(ROOT_VARIABLE))
            .filter(root -> !root.isBlank())
            .map(Path::of),
        environment);
  }

  /** A client that tries each call once. */
  public BigQuery bigQuery(String project) throws IOException {
    BigQueryOptions.Builder options =
        BigQueryOptions.newBuilder()
            .setProjectId(project)
            .setCredentials(credentials("BIGQUERY"))
            .setRetrySettings(ServiceOptions.getNoRetrySettings());
    emulator("BIGQUERY").ifPresent(host -> options.setHost("http://" + host));
    return options.build().getService();
  }

  /** The host and port that stand in for a service, by its {@code …_EMULATOR_HOST}. */
  Optional<String> emulator(String service) {
    return variable(service + "_EMULATOR_HOST").map(host -> host.replaceFirst("^http://", ""));
  }

  /** Only from the file that the operator names. Google's default would ask a metadata server. */
  @SuppressWarnings("deprecation") // That is for files from others, and this is the operator's own.
  Credentials credentials(String service) throws IOException {
    if (emulator(service).isPresent()) {
      return NoCredentials.getInstance();
    }
    String file =
        variable(KEY_VARIABLE)
            .orElseThrow(() ->
                new IOException(
                    "The server has no Google credentials. Start it with "
                        + KEY_VARIABLE
                        + " set to a key file."));
    try (InputStream key = Files.newInputStream(Path.of(file))) {
      return GoogleCredentials.fromStream(key)
          .createScoped("https://www.googleapis.com/auth/cloud-platform");
    } catch (IOException | RuntimeException _) {
      // The parser's own words could quote the key.
      throw new IOException(
          "The file that "
              + KEY_VARIABLE
              + " names cannot be read as Google credentials. Check its path and content.");
    }
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
  }

  /** Leaves the environment out. */
  @Override
  public String toString() {
    return "export root " + root;
  }
}
