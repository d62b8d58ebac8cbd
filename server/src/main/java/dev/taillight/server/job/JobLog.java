package dev.taillight.server.job;

import dev.taillight.model.entry.LogEntry;
import dev.taillight.model.job.JobRef;
import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogPurpose;
import dev.taillight.model.log.LogType;
import dev.taillight.model.log.Severity;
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

  /** A job message from the server itself. */
  static LogLine message(long timeMillis, Severity severity, String text) {
    return LogLine.notice(timeMillis, LogType.JOB_MESSAGE, LogPurpose.SYSTEM, severity, text);
  }

  void append(Report report) throws IOException {
    try {
      append(
          new DataflowEntries(report.job(), report.worker()),
          new BatchId(report.sender(), report.sequence()),
          report.lines());
    } catch (IllegalArgumentException e) {
      throw ApiException.invalid("The report cannot be stored: " + e.getMessage());
    }
  }

  /** Appends the server's own lines. The source has a '-' in its name, which no sender has. */
  void appendOwn(JobRef job, String source, long sequence, List<LogLine> lines) throws IOException {
    append(new DataflowEntries(job, ""), new BatchId(source, sequence), lines);
  }

  private void append(DataflowEntries shaper, BatchId batch, List<LogLine> lines)
      throws IOException {
    if (lines.isEmpty()) {
      return;
    }
    List<LogEntry> entries = new ArrayList<>(lines.size());
    for (LogLine line : lines) {
      entries.add(
          shaper.shape(line, InsertIds.of(batch.sender(), batch.sequence(), entries.size())));
    }
    store.append(batch, entries);
  }
}
