package dev.taillight.worker.capture;

/** What a tap is on, with the oldest version that the tests run it against. */
enum Library {
  LOG4J_2("Log4j 2", "Use Log4j 2.17.1 or later"),
  LOGBACK("Logback", "Use Logback 1.2.13 or later"),
  LOG4J_1("Log4j 1", "Use reload4j, log4j-1.2-api or log4j-over-slf4j"),
  JUL("java.util.logging", "Use the JDK's own LogManager"),
  CONSOLE("System.out and System.err", "Log through SLF4J");

  private final String title;
  private final String remedy;

  Library(String title, String remedy) {
    this.title = title;
    this.remedy = remedy;
  }

  String misfit(String cause) {
    return "Some lines of %s are not captured: its tap failed with %s. %s."
        .formatted(title, cause, remedy);
  }
}
