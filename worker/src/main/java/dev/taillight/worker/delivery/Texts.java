package dev.taillight.worker.delivery;

/** Makes any string fit to store: valid Unicode of a bounded size. */
public final class Texts {
  static final String CUT_MARK = "... [truncated]";

  private Texts() {}

  /** At most {@code bytes} of UTF-8, cut between characters and marked if cut. */
  public static String cut(String text, int bytes) {
    if (text.length() * 3L <= bytes) {
      return text;
    }
    int room = bytes - CUT_MARK.length();
    int used = 0;
    int fits = 0;
    for (int at = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      at += Character.charCount(codePoint);
      used += sizeOf(codePoint);
      if (used > bytes) {
        return text.substring(0, fits) + CUT_MARK;
      }
      fits = used <= room ? at : fits;
    }
    return text;
  }

  static int utf8Size(String text) {
    return text.codePoints().map(Texts::sizeOf).sum();
  }

  /** Replaces each half of a surrogate pair that stands alone, which UTF-8 cannot hold. */
  static String wellFormed(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.isSurrogate(text.charAt(at))) {
        int[] mended =
            text.codePoints()
                .map(c -> Character.getType(c) == Character.SURROGATE ? 0xFFFD : c)
                .toArray();
        return new String(mended, 0, mended.length);
      }
    }
    return text;
  }

  private static int sizeOf(int codePoint) {
    return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  }
}
