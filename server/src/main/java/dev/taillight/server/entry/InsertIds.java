package dev.taillight.server.entry;

/** Insert ids that, as text, sort in the order in which one sender wrote its entries. */
public final class InsertIds {
  private InsertIds() {}

  public static String of(String sender, long sequence, int position) {
    return sender + '-' + sortable(sequence) + '-' + sortable(position);
  }

  /** The id of a sender's numbered error, which is the same whichever way the line arrives. */
  public static String ofError(String sender, long error) {
    return sender + '-' + sortable(error);
  }

  /** Hex digits after one that gives their number, so that a longer number sorts later. */
  private static String sortable(long number) {
    String digits = Long.toHexString(number);
    return Character.forDigit(digits.length() - 1, 16) + digits;
  }
}
