package dev.taillight.cluster.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AddressesTest {
  @Test
  void eachWorkerGetsItsOwnAddress() {
    assertThat(Addresses.forWorkers(3, address -> true))
        .containsExactly("127.0.0.2", "127.0.0.3", "127.0.0.4");
  }

  @Test
  void allShareTheFirstWhereItIsTheOnlyOne() {
    assertThat(Addresses.forWorkers(2, Addresses.FIRST::equals))
        .containsExactly("127.0.0.1", "127.0.0.1");
  }

  @Test
  void theFirstCanAlwaysBeBound() {
    assertThat(Addresses.canBind(Addresses.FIRST)).isTrue();
  }
}
