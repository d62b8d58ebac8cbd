package dev.taillight.server.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.InsertAllRequest;
import com.google.cloud.bigquery.Schema;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableInfo;
import com.google.cloud.bigquery.TimePartitioning;
import com.google.common.base.Splitter;
import dev.taillight.model.entry.LogEntry;
import dev.taillight.server.entry.Batches;
import dev.taillight.server.entry.EntryJson;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Streams entries into a table for each log, whose columns grow with them. */
public final class BigQueryDataset implements Destination {

  private static final int MOST_COLUMNS = 10_000;
  private static final int MOST_ROWS = 500;

  /** Half of what a request may have, since a row is a little unlike its entry. */
  private static final int MOST_BYTES = 5_000_000;

  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("'_'uuuuMMdd", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final BigQuery client;
  private final String project;
  private final String dataset;
  private final boolean partitioned;
  private final String sink;

  /** The tables as last seen. Any failure empties it, since they may have changed. */
  private final Cache<String, Table> tables =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(200).build();

  private record Item(LogEntry entry, BigQueryRow row) {}

  private record Misfit(LogEntry entry, String detail) {}

  /** Takes a name like {@code projects/P/datasets/D}. */
  public BigQueryDataset(ExportSettings settings, String name, boolean partitioned, String sink)
      throws IOException {
    List<String> parts = Splitter.on('/').splitToList(name);
    this.project = parts.get(1);
    this.dataset = parts.get(3);
    this.partitioned = partitioned;
    this.sink = sink;
    client = settings.bigQuery(project);
  }

  @Override
  public void deliver(List<LogEntry> entries) throws IOException {
    try {
      List<Misfit> misfits = new ArrayList<>();
      Map<String, List<Item>> byTable = new LinkedHashMap<>();
      for (LogEntry entry : entries) {
        try {
          Item item = new Item(entry, BigQueryRow.of(entry));
          byTable.computeIfAbsent(tableOf(entry.logId(), entry), _ -> new ArrayList<>()).add(item);
        } catch (BigQueryColumn.Mismatch e) {
          misfits.add(new Misfit(entry, String.valueOf(e.getMessage())));
        }
      }
      for (Map.Entry<String, List<Item>> table : byTable.entrySet()) {
        misfits.addAll(write(table.getKey(), table.getValue(), "timestamp"));
      }
      writeMisfits(misfits);
    } catch (IOException | RuntimeException e) {
      tables.invalidateAll();
      throw e;
    }
  }

  private void writeMisfits(List<Misfit> misfits) throws IOException {
    Map<String, List<Item>> byTable =
        misfits.stream()
            .collect(
                Collectors.groupingBy(
                    misfit -> tableOf("export_errors", misfit.entry()),
                    Collectors.mapping(this::errorItemOf, Collectors.toList())));
    for (Map.Entry<String, List<Item>> table : byTable.entrySet()) {
      // By receipt, since an entry's own time may be why its table refused it.
      for (Misfit refused : write(table.getKey(), table.getValue(), "receiveTimestamp")) {
        throw new IOException(
            "The table %s refuses an entry: %s".formatted(table.getKey(), refused.detail()));
      }
    }
  }

  /** Returns the entries that the table cannot hold. */
  private List<Misfit> write(String name, List<Item> items, String partitionColumn)
      throws IOException {
    TableId id = TableId.of(project, dataset, name);
    Table table =
        Optional.ofNullable(tables.getIfPresent(name)).orElseGet(() -> client.getTable(id));
    Schema schema = table == null ? null : table.getDefinition().getSchema();
    List<Field> existing = schema == null ? List.of() : schema.getFields();
    BigQueryColumn columns = BigQueryColumn.from(existing);
    int before = columns.size();
    List<Misfit> misfits = new ArrayList<>();
    List<Item> fitting = new ArrayList<>();
    for (Item item : items) {
      try {
        int missing = columns.missingOf(item.row().columns());
        if (missing > 0 && columns.size() + missing > MOST_COLUMNS) {
          throw new BigQueryColumn.Mismatch("The table would have more than 10,000 columns.");
        }
        columns.absorb(item.row().columns());
        fitting.add(item);
      } catch (BigQueryColumn.Mismatch e) {
        misfits.add(new Misfit(item.entry(), String.valueOf(e.getMessage())));
      }
    }
    if (fitting.isEmpty()) {
      return misfits;
    }
    if (table == null || columns.size() > before) {
      StandardTableDefinition.Builder definition =
          StandardTableDefinition.newBuilder().setSchema(Schema.of(columns.toFields(existing)));
      if (table == null && partitioned) {
        definition.setTimePartitioning(
            TimePartitioning.newBuilder(TimePartitioning.Type.DAY)
                .setField(partitionColumn)
                .build());
      }
      TableInfo wanted = TableInfo.of(id, definition.build());
      table = table == null ? client.create(wanted) : client.update(wanted);
    }
    tables.put(name, table);
    for (List<Item> some :
        Batches.of(
            fitting, MOST_ROWS, item -> EntryJson.bytesOf(item.entry()).length, MOST_BYTES)) {
      insert(id, some, misfits);
    }
    return misfits;
  }

  private void insert(TableId table, List<Item> items, List<Misfit> misfits) throws IOException {
    InsertAllRequest.Builder request = InsertAllRequest.newBuilder(table).setSkipInvalidRows(true);
    items.forEach(item -> request.addRow(item.row().values()));
    for (Map.Entry<Long, List<BigQueryError>> refused :
        client.insertAll(request.build()).getInsertErrors().entrySet()) {
      BigQueryError error = refused.getValue().getFirst();
      String detail = String.valueOf(error.getMessage());
      // A new column takes a while to reach the servers that take rows.
      if (!"invalid".equals(error.getReason()) || detail.contains("no such field")) {
        throw new IOException(
            "The table %s did not take a row: %s %s"
                .formatted(table.getTable(), error.getReason(), detail));
      }
      misfits.add(new Misfit(items.get(refused.getKey().intValue()).entry(), detail));
    }
  }

  private Item errorItemOf(Misfit misfit) {
    LogEntry entry = misfit.entry();
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("logEntry", new String(EntryJson.bytesOf(entry), UTF_8));
    values.put("schemaErrorDetail", misfit.detail());
    values.put("sink", sink);
    values.put("logName", entry.logName());
    values.put("timestamp", entry.timestamp().truncatedTo(ChronoUnit.MICROS).toString());
    values.put("receiveTimestamp", entry.receiveTimestamp().toString());
    values.put("severity", entry.severity().name());
    values.put("insertId", entry.insertId());
    values.put("trace", entry.otherFields().getOrDefault("trace", ""));
    values.put("resourceType", entry.resource().type());
    BigQueryColumn columns = BigQueryColumn.newRecord();
    values
        .keySet()
        .forEach(name ->
            columns.add(
                name, BigQueryColumn.of(name.endsWith("imestamp") ? "TIMESTAMP" : "STRING")));
    return new Item(entry, new BigQueryRow(values, columns));
  }

  private String tableOf(String log, LogEntry entry) {
    return log.replaceAll("[^A-Za-z0-9]", "_") + (partitioned ? "" : DAY.format(entry.timestamp()));
  }
}
