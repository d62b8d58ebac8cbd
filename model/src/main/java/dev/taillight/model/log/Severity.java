package dev.taillight.model.log;

/** Cloud Logging's severities, in rising order. */
public enum Severity {
  DEFAULT,
  DEBUG,
  INFO,
  NOTICE,
  WARNING,
  ERROR,
  CRITICAL,
  ALERT,
  EMERGENCY;

  /** The number that Cloud Logging gives this severity. */
  @SuppressWarnings("EnumOrdinal") // The numbers are defined by this order.
  public int number() {
    return ordinal() * 100;
  }

  public boolean isAtLeast(Severity floor) {
    return compareTo(floor) >= 0;
  }
}
