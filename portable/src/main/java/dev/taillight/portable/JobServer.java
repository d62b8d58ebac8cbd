package dev.taillight.portable;

import dev.taillight.model.wire.Protocol;
import dev.taillight.portable.job.Site;
import dev.taillight.portable.service.JobService;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Serves Beam's Job API until it is stopped. */
public final class JobServer {
  /** What an executor lacks. */
  private static final Pattern SENT =
      Pattern.compile(
          "(taillight-(?!cluster)|beam-(?!.*direct)|byte-buddy|classgraph|opentelemetry-(api|context|common)).*");

  private JobServer() {}

  /** Takes the host, the port and the workers' Python, and then defaults for each job's options. */
  public static void main(String[] arguments) throws InterruptedException {
    String host = arguments[0];
    int port = Integer.parseInt(arguments[1]);
    List<String> defaults = new ArrayList<>(List.of(arguments).subList(3, arguments.length));
    if (defaults.stream().noneMatch(option -> option.startsWith("--filesToStage="))) {
      defaults.add("--filesToStage=" + jarsForAnotherCluster());
    }
    Site site = new Site(arguments[2], "", defaults);
    try {
      JobService service = JobService.start(host, port, site, false);
      System.out.println("The job service is at " + service.address() + ". Stop it with Ctrl-C.");
      System.out.println("Submit with --runner=PortableRunner --job_endpoint=" + service.address());
      System.out.println(
          Protocol.isLoopback(host)
              ? "Every user of this machine can reach it, and run code as you."
              : "It asks for no password: whoever can reach it can run code as you, here and on the"
                  + " workers.");
      service.awaitStop();
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("taillight: " + e.getMessage());
      System.exit(1);
    }
  }

  private static String jarsForAnotherCluster() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> SENT.matcher(new File(jar).getName()).matches())
        .collect(Collectors.joining(","));
  }
}
