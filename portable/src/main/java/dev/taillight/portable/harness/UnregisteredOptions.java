package dev.taillight.portable.harness;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;

/**
 * A reach into Beam: starts its options with no interface registered. Beam checks every registered
 * one as it starts, which takes a new JVM two seconds and serves only to parse flags. An executor
 * that runs no Java of the user's parses none, and Beam checks the few that it uses when they are.
 */
final class UnregisteredOptions extends ClassLoader {
  private static final String REGISTRARS =
      "META-INF/services/" + PipelineOptionsRegistrar.class.getName();

  private UnregisteredOptions(ClassLoader parent) {
    super(parent);
  }

  /** Does nothing in a JVM that has used options already. */
  static void start() {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(new UnregisteredOptions(own));
    try {
      var unused = PipelineOptionsFactory.getRegisteredOptions();
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return name.equals(REGISTRARS) ? Collections.emptyEnumeration() : super.getResources(name);
  }
}
