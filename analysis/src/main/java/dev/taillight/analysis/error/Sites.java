package dev.taillight.analysis.error;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The places in one function that throw one type of exception. Within a job a line tells them
 * apart. From job to job lines move and messages hold other data, so a new line is matched to the
 * site whose message it has, else whose line it has, else whose message is most alike.
 */
public final class Sites {
  static final String ANY = "*";

  private static final int MOST = 32;
  private static final int MOST_WORDS = 12;
  private static final int JOBS_REMEMBERED = 64;
  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+");
  private static final Pattern PLAIN = Pattern.compile("\\p{L}+[.,:;!?]?");

  private final List<Site> sites;

  /** By job, the site at each line. */
  private final SequencedMap<String, Map<Integer, Integer>> claims = new LinkedHashMap<>();

  /** Its latest line, and its message with {@link #ANY} for the words that vary. */
  public record Site(int line, List<String> words) {}

  public Sites(List<Site> known) {
    sites = new ArrayList<>(known);
  }

  /** What to store. A site's number is its place here, and never changes. */
  public List<Site> all() {
    return List.copyOf(sites);
  }

  public int numberOf(String job, int line, String message) {
    if (!claims.containsKey(job) && claims.size() == JOBS_REMEMBERED) {
      claims.pollFirstEntry();
    }
    Map<Integer, Integer> claimed = claims.computeIfAbsent(job, _ -> new HashMap<>());
    Site seen = new Site(line, wordsOf(message));
    int number = claimed.containsKey(line) ? claimed.get(line) : match(seen, claimed.values());
    if (number == sites.size()) {
      sites.add(seen);
    } else {
      sites.set(
          number,
          new Site(
              claimed.containsKey(line) ? sites.get(number).line() : line,
              common(sites.get(number).words(), seen.words())));
    }
    // Entries that are no job's may come from any build.
    if (!job.isEmpty() && claimed.size() < MOST) {
      claimed.put(line, number);
    }
    return number;
  }

  static List<String> wordsOf(String message) {
    return WORD.matcher(message)
        .results()
        .limit(MOST_WORDS)
        .map(MatchResult::group)
        .map(word -> PLAIN.matcher(word).matches() ? word : ANY)
        .toList();
  }

  private int match(Site seen, Collection<Integer> taken) {
    return IntStream.range(0, sites.size())
        .boxed()
        .filter(number -> !taken.contains(number) && score(sites.get(number), seen) > 0.5)
        .max(
            Comparator.<Integer>comparingDouble(number -> score(sites.get(number), seen))
                .thenComparingInt(number -> -Math.abs(sites.get(number).line() - seen.line())))
        .orElse(Math.min(sites.size(), MOST - 1));
  }

  private static double score(Site known, Site seen) {
    int shared = Math.min(known.words().size(), seen.words().size());
    long alike =
        IntStream.range(0, shared)
            .filter(place ->
                known.words().get(place).equals(ANY)
                    || known.words().get(place).equals(seen.words().get(place)))
            .count();
    double likeness =
        known.words().isEmpty()
            ? (seen.words().isEmpty() ? 1 : 0.6)
            : (double) alike / known.words().size();
    return likeness == 1 ? 2 : known.line() == seen.line() ? 1 : likeness;
  }

  private static List<String> common(List<String> known, List<String> seen) {
    return IntStream.range(0, Math.min(known.size(), seen.size()))
        .mapToObj(place -> known.get(place).equals(seen.get(place)) ? known.get(place) : ANY)
        .toList();
  }
}
