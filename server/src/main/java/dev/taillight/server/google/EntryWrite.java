package dev.taillight.server.google;

import static java.util.Objects.requireNonNull;

import com.google.logging.v2.LogEntry;
import com.google.logging.v2.WriteLogEntriesPartialErrors;
import com.google.logging.v2.WriteLogEntriesRequest;
import com.google.rpc.Code;
import com.google.rpc.Status;
import dev.taillight.server.entry.Clip;
import dev.taillight.server.entry.InsertIds;
import dev.taillight.server.entry.Parents;
import dev.taillight.server.error.ApiException;
import dev.taillight.server.routing.Router;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One call of entries.write: fills in its defaults and holds each entry to Google's limits. */
final class EntryWrite {
  private static final int MAX_ENTRY_BYTES = 256 << 10;
  private static final int MAX_PARENTS = 1000;
  private static final int MAX_LABELS = 64;
  private static final int MAX_LABEL_KEY_BYTES = 512;
  private static final int MAX_LABEL_VALUE_BYTES = 64 << 10;
  private static final Duration MAX_AHEAD = Duration.ofHours(24);
  private static final Pattern LOG_NAME =
      Pattern.compile("/?(?<parent>" + Parents.PATTERN + ")/logs/(?<id>[^/]+)");
  private static final Pattern LOG_ID = Pattern.compile("[A-Za-z0-9/_.-]{1,511}");

  private final WriteLogEntriesRequest request;
  private final Instant now = Instant.now();
  private final IntFunction<String> ids =
      InsertIds.of(Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36), 1);
  private final Map<String, String> logNames = new HashMap<>();

  EntryWrite(WriteLogEntriesRequest request) {
    this.request = request;
  }

  void sendTo(Router router) throws IOException {
    List<dev.taillight.model.entry.LogEntry> good = new ArrayList<>();
    SortedMap<Integer, Status> errors = new TreeMap<>();
    for (int i = 0; i < request.getEntriesCount(); i++) {
      try {
        good.add(accept(i));
      } catch (ApiException e) {
        String message = "Entry %d is invalid. %s".formatted(i, e.getMessage());
        if (!request.getPartialSuccess()) {
          throw ApiException.invalid(message);
        }
        errors.put(
            i, Status.newBuilder().setCode(e.code().getNumber()).setMessage(message).build());
      }
    }
    if (good.stream().map(entry -> entry.project()).distinct().count() > MAX_PARENTS) {
      throw ApiException.invalid(
          "One call can write to at most %d projects.".formatted(MAX_PARENTS));
    }
    if (!request.getDryRun() && !good.isEmpty()) {
      append(router, good);
    }
    if (!errors.isEmpty()) {
      String first = requireNonNull(errors.get(errors.firstKey())).getMessage();
      throw good.isEmpty()
          ? ApiException.invalid(first)
          : new ApiException(
              Code.INVALID_ARGUMENT,
              first,
              WriteLogEntriesPartialErrors.newBuilder().putAllLogEntryErrors(errors).build());
    }
  }

  private static void append(Router router, List<dev.taillight.model.entry.LogEntry> entries)
      throws IOException {
    try {
      router.append(null, entries);
    } catch (IllegalArgumentException e) {
      throw ApiException.invalid(String.valueOf(e.getMessage()));
    }
  }

  private dev.taillight.model.entry.LogEntry accept(int index) {
    LogEntry.Builder entry = request.getEntries(index).toBuilder();
    entry.setLogName(
        logNames.computeIfAbsent(
            entry.getLogName().isEmpty() ? request.getLogName() : entry.getLogName(),
            EntryWrite::logName));
    if (!entry.hasResource()) {
      entry.setResource(request.getResource());
    }
    if (entry.getResource().getType().isEmpty()) {
      throw ApiException.invalid(
          "It needs a resource with a type, such as {\"type\": \"global\"}.");
    }
    Map<String, String> labels = labels(entry.getLabelsMap());
    entry.clearLabels().putAllLabels(labels).setReceiveTimestamp(EntryProtos.timestamp(now));
    if (!entry.hasTimestamp()) {
      entry.setTimestamp(entry.getReceiveTimestamp());
    }
    if (entry.getInsertId().isEmpty()) {
      entry.setInsertId(ids.apply(index));
    }
    LogEntry whole = entry.build();
    if (whole.getSerializedSize() > MAX_ENTRY_BYTES) {
      throw ApiException.invalid(
          "It has %d bytes, over the limit of 256 KiB.".formatted(whole.getSerializedSize()));
    }
    dev.taillight.model.entry.LogEntry accepted = EntryProtos.toModel(whole);
    if (accepted.timestamp().isAfter(now.plus(MAX_AHEAD))) {
      throw ApiException.invalid(
          "Its timestamp, %s, is more than 24 hours ahead.".formatted(accepted.timestamp()));
    }
    return accepted;
  }

  private static String logName(String given) {
    Matcher name = LOG_NAME.matcher(given);
    if (!name.matches() || name.group("parent").endsWith("/" + Parents.ANY_PROJECT)) {
      throw ApiException.invalid(
          "It needs a logName like projects/PROJECT/logs/LOG_ID, with any '/' in LOG_ID written as"
              + " %2F.");
    }
    String id = name.group("id").replace("%2f", "%2F");
    if (!LOG_ID.matcher(id.replace("%2F", "/")).matches()) {
      throw ApiException.invalid(
          "Its log id must be under 512 letters, digits, '/', '_', '-' and '.'.");
    }
    return name.group("parent") + "/logs/" + id;
  }

  private Map<String, String> labels(Map<String, String> own) {
    Map<String, String> labels = new HashMap<>();
    for (Map<String, String> source : List.of(request.getLabelsMap(), own)) {
      source.forEach((key, value) -> {
        labels.put(
            Clip.toBytes(key, MAX_LABEL_KEY_BYTES), Clip.toBytes(value, MAX_LABEL_VALUE_BYTES));
        if (labels.size() > MAX_LABELS) {
          throw ApiException.invalid("It has more than %d labels.".formatted(MAX_LABELS));
        }
      });
    }
    return labels;
  }
}
