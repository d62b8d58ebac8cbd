package dev.taillight.store.sql;

import com.google.common.base.Throwables;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** One SQLite connection, used by one thread at a time. A commit is on disk when it returns. */
public final class Database implements Closeable {

  private final Path file;
  private final SQLiteDataSource source;
  private final Connection connection;

  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException, IOException;
  }

  public interface Writes {
    void run() throws IOException;
  }

  private Database(Path file, SQLiteDataSource source) throws SQLException {
    this.source = source;
    this.file = file;
    this.connection = source.getConnection();
  }

  /** Opens or creates the file, and applies the migrations that lie beside its owner. */
  public static Database open(Path file, Class<?> owner) throws IOException {
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setGetGeneratedKeys(false);
    SQLiteDataSource source = new SQLiteDataSource(config);
    // As a URI, so that a '?' in a folder's name is not read as the start of parameters.
    source.setUrl("jdbc:sqlite:" + file.toUri());
    try {
      Flyway.configure(Database.class.getClassLoader())
          .dataSource(source)
          .locations("classpath:" + owner.getPackageName().replace('.', '/'))
          .loggers("slf4j")
          // By default Flyway would go on with a schema from a later version of Taillight.
          .ignoreMigrationPatterns(new String[0])
          .load()
          .migrate();
      return new Database(file, source);
    } catch (FlywayException | SQLException e) {
      throw failure(file, e);
    }
  }

  public synchronized <T> List<T> query(String sql, RowReader<T> reader, Object... values)
      throws IOException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        List<T> result = new ArrayList<>();
        while (rows.next()) {
          result.add(reader.read(rows));
        }
        return result;
      }
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  public synchronized void execute(String sql, Object... values) throws IOException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      statement.execute();
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  /** Runs one statement with each row of values. */
  public synchronized void executeEach(String sql, List<Object[]> rows) throws IOException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Object[] values : rows) {
        bind(statement, values);
        statement.execute();
      }
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  /** Writes it as it is now to a new file. That has a connection of its own, so writes go on. */
  public void copyTo(Path copy) throws IOException {
    try (Database reader = new Database(file, source)) {
      reader.execute("VACUUM INTO ?", copy.toString());
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  /** Makes all of the writes or none. */
  public synchronized void inTransaction(Writes writes) throws IOException {
    execute("BEGIN IMMEDIATE");
    try {
      writes.run();
      execute("COMMIT");
    } catch (IOException | RuntimeException | Error e) {
      try {
        execute("ROLLBACK");
      } catch (IOException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }

  private static IOException failure(Path file, Exception e) {
    Throwable root = Throwables.getRootCause(e);
    String reason =
        String.valueOf(root.getMessage()).lines().limit(2).collect(Collectors.joining(". "));
    return new IOException("Cannot use the database %s: %s".formatted(file, reason), e);
  }
}
