package dev.taillight.server;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server over an empty data folder. */
public abstract class ServerFixture {
  @TempDir protected Path data;
  protected RunningServer server;

  @BeforeEach
  void startServer() throws StartException {
    server = new RunningServer(data, "");
  }

  @AfterEach
  void stopServer() {
    server.close();
  }
}
