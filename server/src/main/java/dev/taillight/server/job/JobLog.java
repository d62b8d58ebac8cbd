package dev.taillight.server.job;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.wire.Report;
import dev.taillight.server.entry.InsertIds;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.entry.BatchId;
import dev.taillight.store.entry.EntryStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Stores a job's lines as entries. A batch that is given twice is stored once. */
public final class JobLog {
  private final EntryStore store;

  public JobLog(EntryStore store) {
    this.store = store;
  }

  void append(Report report) throws IOException {
    try {
      if (!report.lines().isEmpty()) {
        store.append(new BatchId(report.sender(), report.sequence()), entriesOf(report));
      }
    } catch (IllegalArgumentException e) {
      throw ApiException.invalid("The report cannot be stored: " + e.getMessage());
    }
  }

  /** Appends errors that may also come in a report. Their ids make the two copies one entry. */
  void appendLastWords(List<Report> reports) throws IOException {
    store.append(reports.stream().flatMap(report -> entriesOf(report).stream()).toList());
  }

  /** Appends the server's own lines. The source has a '-' in its name, which no sender has. */
  void appendOwn(JobRef job, String source, long sequence, List<LogLine> lines) throws IOException {
    append(new Report(job, source, sequence, "", 0, false, List.of(), lines, 0));
  }

  private static List<LogEntry> entriesOf(Report report) {
    DataflowEntries shaper = new DataflowEntries(report.job(), report.worker());
    boolean numbered = report.nextError() > 0;
    long errors = report.nextError() - 1;
    // Each line's id begins with that of the last error, so that all still sort in the order
    // logged.
    String prefix = numbered ? InsertIds.ofError(report.sender(), errors) : report.sender();
    List<LogEntry> entries = new ArrayList<>(report.lines().size());
    for (LogLine line : report.lines()) {
      if (numbered && line.isError()) {
        prefix = InsertIds.ofError(report.sender(), ++errors);
        entries.add(shaper.shape(line, prefix));
      } else {
        entries.add(shaper.shape(line, InsertIds.of(prefix, report.sequence(), entries.size())));
      }
    }
    return entries;
  }
}
