package dev.taillight.worker.hostlog.format;

import dev.taillight.model.log.LogLine;
import dev.taillight.model.log.LogType;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Runs sample lines through an assembler, on a host in Berlin just after New Year. */
final class Assembly {
  static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
  static final Instant NOW = Instant.parse("2026-01-01T10:00:00Z");

  private Assembly() {}

  static List<LogLine> entriesOf(String file) {
    List<LogLine> entries = new ArrayList<>();
    EntryAssembler assembler = new EntryAssembler(LogType.SYSTEM, ZONE, entries::add);
    long offset = 0;
    for (String line : file.split("\n")) {
      assembler.add(line, offset, NOW);
      assembler.release(NOW, false);
      offset += line.length() + 1;
    }
    assembler.flush();
    return entries;
  }

  static Instant timeOf(LogLine entry) {
    return Instant.EPOCH.plusNanos(entry.timeMicros() * 1000);
  }
}
