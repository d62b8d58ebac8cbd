package dev.taillight.cli.run;

import dev.taillight.cli.error.CommandException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pipeline's jar and its main class, checked before anything is started. */
record UserJar(Path path, String mainClass) {

  static final String JOB_SERVICE = "dev.taillight.portable.";

  /** Java's Google file systems cost each executor time, and fail on a Spark with an old Guava. */
  private static final Pattern ONLY_FOR_JAVA = Pattern.compile("beam-.*google-cloud.*");

  /** Whether one of the engine's jars is to be on this program's class path. */
  boolean needs(String jar) {
    return !mainClass.startsWith(JOB_SERVICE)
        || !ONLY_FOR_JAVA.matcher(new File(jar).getName()).matches();
  }

  static UserJar open(Path path, @Nullable String named) {
    if (!Files.isRegularFile(path)) {
      throw new CommandException(
          "There is no jar at %s. Give the path of your pipeline's jar.".formatted(path));
    }
    if (path.toAbsolutePath().toString().contains(File.pathSeparator)) {
      throw new CommandException(
          "Java cannot load %s, whose path has a '%s' in it. Move the jar."
              .formatted(path, File.pathSeparator));
    }
    try (JarFile jar = new JarFile(path.toFile())) {
      Manifest manifest = jar.getManifest();
      String mainClass =
          named != null || manifest == null
              ? named
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      if (mainClass == null) {
        throw new CommandException(
            "%s names no Main-Class in its manifest. Give the main class with --class, before the jar."
                .formatted(path));
      }
      return new UserJar(path.toAbsolutePath(), mainClass.strip());
    } catch (IOException e) {
      throw new CommandException(
          "%s cannot be read as a jar (%s). Build it again.".formatted(path, e.getMessage()), e);
    }
  }
}
