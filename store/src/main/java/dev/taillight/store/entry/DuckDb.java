package dev.taillight.store.entry;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** An in-memory DuckDB that reads and writes the store's files. It is loaded on first use. */
final class DuckDb implements Closeable {
  private static final String MEMORY_LIMIT = "512MiB";
  private static final int MAX_THREADS = 4;
  private static final int MAX_STATEMENTS = 4;

  private final Path scratch;
  private final Semaphore statements = new Semaphore(MAX_STATEMENTS, true);
  private @Nullable DuckDBConnection database;
  private boolean closed;

  /** Takes a row, and says whether it wants another. */
  interface RowHandler {
    boolean take(ResultSet row) throws SQLException;
  }

  DuckDb(Path scratch) {
    this.scratch = scratch;
  }

  /** A file's path as DuckDB's readers take it: they expand wildcards. */
  static String literally(Path file) {
    return file.toString().replaceAll("[*?\\[]", "[$0]");
  }

  void execute(Sql sql) throws SQLException {
    query(sql, row -> false);
  }

  /** Streams the rows. A parameter that is a list is bound as a list of text. */
  void query(Sql sql, RowHandler handler) throws SQLException {
    statements.acquireUninterruptibly();
    try (Connection connection = connect();
        PreparedStatement statement = connection.prepareStatement(sql.text())) {
      int index = 0;
      for (Object value : sql.parameters()) {
        statement.setObject(
            ++index,
            value instanceof List<?> list
                ? connection.createArrayOf("VARCHAR", list.toArray())
                : value);
      }
      if (statement.execute()) {
        try (ResultSet rows = statement.getResultSet()) {
          boolean wanted = true;
          while (wanted && rows.next()) {
            wanted = handler.take(rows);
          }
        }
      }
    } finally {
      statements.release();
    }
  }

  private synchronized Connection connect() throws SQLException {
    if (closed) {
      throw new SQLException("the entry store is closed");
    }
    if (database == null) {
      try {
        database = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings());
      } catch (LinkageError e) {
        throw new SQLException(
            "DuckDB's library does not load; java.io.tmpdir must be writable and allow execution",
            e);
      }
    }
    return database.duplicate();
  }

  private Properties settings() {
    int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("memory_limit", MEMORY_LIMIT);
    settings.setProperty("threads", Integer.toString(threads));
    settings.setProperty("temp_directory", scratch.toString());
    settings.setProperty("enable_external_file_cache", "false"); // The system's cache does that.
    settings.setProperty("preserve_insertion_order", "false"); // Lets a row group be cut by size.
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    return settings;
  }

  /** Waits for the statements that are running. */
  @Override
  public void close() throws IOException {
    statements.acquireUninterruptibly(MAX_STATEMENTS);
    try {
      synchronized (this) {
        closed = true;
        if (database != null) {
          database.close();
        }
      }
    } catch (SQLException e) {
      throw new IOException("Cannot close DuckDB: " + e.getMessage(), e);
    } finally {
      statements.release(MAX_STATEMENTS);
    }
  }
}
