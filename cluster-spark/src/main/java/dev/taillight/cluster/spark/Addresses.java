package dev.taillight.cluster.spark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Loopback addresses for the workers. Spark treats each address as a host of its own. */
final class Addresses {
  static final String FIRST = "127.0.0.1";

  private Addresses() {}

  /** 127.0.0.2 and on, or 127.0.0.1 for all on a system that has no other, such as macOS. */
  static List<String> forWorkers(int workers, Predicate<String> usable) {
    List<String> own =
        IntStream.range(0, workers).mapToObj(worker -> "127.0.0." + (worker + 2)).toList();
    return own.stream().allMatch(usable) ? own : Collections.nCopies(workers, FIRST);
  }

  @SuppressWarnings("AddressSelection") // A literal address has no alternatives.
  static boolean canBind(String address) {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(address))) {
      return socket.isBound();
    } catch (IOException e) {
      return false;
    }
  }
}
