package dev.taillight.examples;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends invoices. One worker is slow, one step logs far too much, and some addresses are bad. */
final class Invoices {
  private static final Logger LOG = LoggerFactory.getLogger(Invoices.class);
  private static final int INVOICES = 16_000;

  static final class Render extends DoFn<Long, Long> {
    @ProcessElement
    public void process(@Element Long invoice, OutputReceiver<Long> rendered) {
      for (int page = 1; page <= 5; page++) {
        LOG.info("Rendered page {} of invoice {}", page, invoice);
      }
      rendered.output(invoice);
    }
  }

  static final class Send extends DoFn<Long, Void> {
    private final String claim;
    private transient @Nullable Thread collector;

    Send(Path claim) {
      this.claim = claim.toString();
    }

    /** The first worker to get here collects garbage most of the time, as one with a leak would. */
    @StartBundle
    public void start() throws IOException {
      if (new File(claim).createNewFile()) {
        collector = Thread.ofPlatform().daemon().start(Send::collectGarbage);
      }
    }

    @ProcessElement
    public void process(@Element Long invoice) throws InterruptedException {
      // As long as a call to a mail service might take.
      Thread.sleep(1);
      try {
        checkAddress(invoice % 400 == 0 ? "" : "customer-" + invoice, invoice);
      } catch (IllegalArgumentException e) {
        LOG.error("Invoice {} was not sent", invoice, e);
      }
    }

    @FinishBundle
    public void finish() {
      if (collector != null) {
        collector.interrupt();
      }
    }

    private static void checkAddress(String address, long invoice) {
      if (address.isEmpty()) {
        throw new IllegalArgumentException("Invoice " + invoice + " has no address");
      }
    }

    private static void collectGarbage() {
      long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(12);
      while (!Thread.currentThread().isInterrupted() && System.nanoTime() - end < 0) {
        System.gc();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
      }
    }
  }

  private Invoices() {}

  /** Takes a file that is not there yet. */
  static void run(PipelineOptions options, Path claim) {
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("MakeInvoices", GenerateSequence.from(0).to(INVOICES))
        .apply("Render", ParDo.of(new Render()))
        .apply("Deal", Redistribute.arbitrarily())
        .apply("Send", ParDo.of(new Send(claim)));
    pipeline.run().waitUntilFinish();
  }
}
