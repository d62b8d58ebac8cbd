package dev.taillight.server.job;

import com.fasterxml.jackson.core.JacksonException;
import dev.taillight.model.wire.Report;
import dev.taillight.model.wire.Spool;
import dev.taillight.model.wire.Wire;
import dev.taillight.server.error.ApiException;
import java.io.IOException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes in the reports that senders on this machine left on disk while this server was away. */
public final class Leftovers implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Leftovers.class);

  private final ReportIntake intake;
  private final Supplier<String> url;

  private boolean complained;

  public Leftovers(ReportIntake intake, Supplier<String> url) {
    this.intake = intake;
    this.url = url;
  }

  @Override
  public void run() {
    try {
      Spool.deliverLeftovers(Spool.defaultRoot(), url.get(), (report, _) -> take(report));
    } catch (IOException | RuntimeException e) {
      if (!complained) {
        complained = true;
        LOG.warn(
            "Reports that wait in {} were not taken in: {}", Spool.defaultRoot(), e.getMessage());
      }
    }
  }

  private void take(byte[] report) throws IOException {
    try {
      intake.take(Wire.decode(report, Report.class));
    } catch (JacksonException | ApiException _) {
      LOG.warn("A damaged report in {} was dropped.", Spool.defaultRoot());
    }
  }
}
