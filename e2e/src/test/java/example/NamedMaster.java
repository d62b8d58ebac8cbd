package example;

/** Addresses its master by a host name, as a program on a real cluster does. */
public final class NamedMaster {
  private NamedMaster() {}

  public static void main(String[] arguments) {
    System.setProperty(
        "spark.master", System.getProperty("spark.master").replace("127.0.0.1", "master.test"));
    Talkative.main(arguments);
  }
}
