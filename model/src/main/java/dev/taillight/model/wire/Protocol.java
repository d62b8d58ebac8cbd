package dev.taillight.model.wire;

import java.time.Duration;

/** The calls that drivers and workers make. Bodies are JSON, as {@link Wire} writes it. */
public final class Protocol {
  public static final String DEFAULT_URL = "http://127.0.0.1:7117";
  public static final String URL_VARIABLE = "TAILLIGHT_URL";

  /** Holds the token, if the server has one. It is sent as {@code Authorization: Bearer}. */
  public static final String TOKEN_VARIABLE = "TAILLIGHT_TOKEN";

  /** Names a file that holds it instead. */
  public static final String TOKEN_FILE_VARIABLE = "TAILLIGHT_TOKEN_FILE";

  /** Names a file of the certificates to trust, in place of the JVM's. */
  public static final String CA_FILE_VARIABLE = "TAILLIGHT_CA_FILE";

  /**
   * POST a {@link Report}. 204 means that it is on disk, now or from an earlier try. So does {@link
   * #WITH_ORDERS}.
   */
  public static final String REPORTS = "/api/reports";

  /**
   * The status of an answer that brings a driver its {@link Orders}. A server that is not ours may
   * say 200 to anything.
   */
  public static final int WITH_ORDERS = 202;

  /**
   * POST one {@link Report} a line, in a body that lasts as long as the worker. Each holds one
   * error the moment that it is logged, or none, to say that the errors before its {@code
   * nextError} have been delivered. If the connection breaks, the server stores the errors that it
   * still holds.
   */
  public static final String LIFELINE = "/api/lifeline";

  /** The longest that the server holds a call for {@link #directives}. */
  public static final Duration DIRECTIVES_WAIT = Duration.ofSeconds(20);

  /** The longest that the server holds a call to {@link #drain}. */
  public static final Duration DRAIN_WAIT = Duration.ofSeconds(5);

  private Protocol() {}

  /** GET the job's {@link Directives}, held until their version differs from {@code seen}. */
  public static String directives(String jobId, long seen) {
    return "/api/jobs/" + jobId + "/directives?seen=" + seen;
  }

  /**
   * POST {@link WorkerNames} to end the job for its workers. It is held until each named worker has
   * sent its last report, and answers with the names of those that have not.
   */
  public static String drain(String jobId) {
    return "/api/jobs/" + jobId + "/drain";
  }

  /** Whether a host's name means this machine, and so another one to each worker elsewhere. */
  public static boolean isLoopback(String host) {
    return host.matches("(?i)localhost|127(\\.\\d+){3}|\\[?::1]?");
  }

  /** The job's page in the console. */
  public static String jobPage(String jobId) {
    return "/jobs/" + jobId;
  }

  /** An address without its port, if it has one. */
  public static String hostOf(String address) {
    return address.replaceFirst(":\\d+$", "");
  }
}
