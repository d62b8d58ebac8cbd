package dev.taillight.spark.driver;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "local | true | false",
        "local[*] | true | false",
        "local-cluster[2,1,1024] | false | false",
        "spark://127.0.0.1:7077 | false | false",
        "spark://localhost:7077,[::1]:7078 | false | false",
        "spark://master.test:7077 | false | true",
        "yarn | false | true",
        "k8s://https://127.0.0.1:6443 | false | true"
      })
  void aMasterSaysWhereItsWorkersMayBe(String master, boolean inThisJvm, boolean onOtherMachines) {
    assertThat(Contexts.isLocal(master)).isEqualTo(inThisJvm);
    assertThat(Contexts.isRemote(master)).isEqualTo(onOtherMachines);
  }
}
