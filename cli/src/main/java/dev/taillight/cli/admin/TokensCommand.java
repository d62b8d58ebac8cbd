package dev.taillight.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.taillight.cli.client.ApiClient;
import dev.taillight.cli.client.ServerOption;
import dev.taillight.cli.output.FormatOption;
import dev.taillight.cli.output.Listing;
import dev.taillight.cli.output.Times;
import dev.taillight.server.access.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "tokens", description = "List a server's tokens, make one or revoke one.")
public final class TokensCommand implements Runnable {
  private static final String PATH = "/api/tokens";

  @Spec CommandSpec spec;
  @Mixin ServerOption server;
  @Mixin FormatOption format;

  @Override
  public void run() {
    Listing listing =
        format.listing(new TokenColumns(), "No tokens. Make one with 'taillight tokens create'.");
    server.client().get(PATH).path("tokens").forEach(listing::add);
    listing.end();
  }

  @Command(name = "create", description = "Make a token, and print it. It cannot be shown again.")
  void create(
      @Parameters(paramLabel = "NAME", description = "Who or what it is for.") String name,
      @Option(
              names = "--role",
              required = true,
              paramLabel = "read|submit|admin",
              description =
                  "read sees everything, submit also runs and cancels jobs, and admin also changes"
                      + " routing and tokens.")
          Role role) {
    spec.commandLine()
        .getOut()
        .println(
            server
                .client()
                .post(PATH, Map.of("name", name, "role", role.name()))
                .path("token")
                .asText());
  }

  @Command(
      name = "revoke",
      description = "End a token, its sign-ins, and the reports of the jobs that it submitted.")
  void revoke(@Parameters(paramLabel = "NAME") String name) {
    server.client().delete(PATH + "/" + ApiClient.partOf(name));
    format.note("Revoked the token " + name + ".");
  }

  private static final class TokenColumns implements Listing.Columns {
    @Override
    public List<String> headings() {
      return List.of("NAME", "ROLE", "CREATED");
    }

    @Override
    public List<String> cells(JsonNode token) {
      return List.of(
          token.path("name").asText(),
          token.path("role").asText().toLowerCase(Locale.ROOT),
          Times.toSeconds(token.path("createTime").asLong()));
    }
  }
}
