package dev.taillight.e2e;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.taillight.e2e.support.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the module table of docs/architecture.md. */
class ArchitectureTest {
  /** Each module's folder, and the modules that it uses. It may also use what those use. */
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          Map.entry("model", List.of()),
          Map.entry("worker", List.of("model")),
          Map.entry("beam", List.of("worker")),
          Map.entry("spark", List.of("beam")),
          Map.entry("flink", List.of("beam")),
          Map.entry("portable", List.of("spark")),
          Map.entry("query", List.of("model")),
          Map.entry("store", List.of("query")),
          Map.entry("analysis", List.of("model")),
          Map.entry("server", List.of("store", "analysis")),
          Map.entry("cluster", List.of("beam")),
          Map.entry("cluster-spark", List.of("cluster", "spark")),
          Map.entry("cluster-flink", List.of("cluster", "flink")),
          Map.entry("cli", List.of("server")),
          Map.entry("examples", List.of()));

  /** The last two are compiled from the sources of spark and flink. */
  private static final Set<String> UNRESTRICTED =
      Set.of("console", "dist", "bench", "e2e", "spark-4", "flink-2.0");

  private static final List<String> IN_USERS_JVM =
      List.of("model", "worker", "beam", "spark", "flink");

  private static final Map<String, JavaClasses> CLASSES = new TreeMap<>();
  private static final Map<String, String> MODULE_OF = new HashMap<>();

  @BeforeAll
  static void readEveryModule() throws IOException {
    try (Stream<Path> folders = Files.list(Checkout.ROOT)) {
      for (Path folder : folders.filter(path -> Files.exists(path.resolve("pom.xml"))).toList()) {
        String module = folder.getFileName().toString();
        if (!UNRESTRICTED.contains(module)) {
          CLASSES.put(module, new ClassFileImporter().importPath(folder.resolve("target/classes")));
          CLASSES.get(module).forEach(type -> MODULE_OF.put(type.getName(), module));
        }
      }
    }
  }

  @Test
  void eachModuleUsesOnlyWhatTheTableAllows() {
    assertThat(USES.keySet()).containsAll(CLASSES.keySet());
    CLASSES.forEach((module, types) -> {
      Set<String> allowed = reachableFrom(module).collect(Collectors.toSet());
      classes()
          .should()
          .onlyDependOnClassesThat(
              describe(
                  "are outside Taillight or in " + allowed,
                  (JavaClass type) ->
                      allowed.contains(
                          MODULE_OF.getOrDefault(type.getBaseComponentType().getName(), module))))
          .check(types);
    });
  }

  @Test
  void onlyAnEnginesOwnModulesKnowIt() {
    CLASSES.forEach((module, types) -> {
      for (String engine : List.of("spark", "flink")) {
        if (reachableFrom(module).noneMatch(engine::equals)) {
          noClasses()
              .should()
              .dependOnClassesThat()
              .resideInAnyPackage(
                  "org.apache." + engine + "..", "org.apache.beam.runners." + engine + "..")
              .check(types);
        }
      }
      if (!reachableFrom(module).toList().contains("beam") && !module.equals("examples")) {
        noClasses()
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.apache.beam..")
            .check(types);
      }
    });
  }

  @Test
  void analysisHasNoInputOutputOrClock() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio..", "java.net..", "java.sql..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(System.class, java.time.Clock.class, Instant.class, Random.class)
        .check(CLASSES.get("analysis"));
  }

  @Test
  void theJarsForAUsersJvmHoldOnlyOurOwnClasses() throws IOException {
    for (String module : IN_USERS_JVM.stream().filter(CLASSES::containsKey).toList()) {
      try (JarFile jar =
          new JarFile(
              Checkout.ROOT.resolve(module + "/target/taillight-" + module + ".jar").toFile())) {
        assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
            .isNotEmpty()
            .allMatch(name -> name.startsWith("dev/taillight/"));
      }
    }
    assertThat(Checkout.classPath("direct")).doesNotContain("jctools", "datasketches");
  }

  private static Stream<String> reachableFrom(String module) {
    return Stream.concat(
        Stream.of(module), USES.get(module).stream().flatMap(ArchitectureTest::reachableFrom));
  }
}
