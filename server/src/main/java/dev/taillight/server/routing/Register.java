package dev.taillight.server.routing;

import com.google.protobuf.Message;
import com.google.rpc.Code;
import dev.taillight.server.error.ApiException;
import dev.taillight.store.document.DocumentStore;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/**
 * Each parent's sinks or buckets: its two built-in ones, and those that were saved. They are read
 * without a lock, and changed under that of {@link Routing}.
 */
abstract class Register<T> {
  private final DocumentStore store;
  private final Kind kind;
  private final NavigableMap<String, T> saved = new ConcurrentSkipListMap<>();

  /**
   * What a register holds.
   *
   * @param noun its name in messages and in the store
   * @param shape what follows the parent in a name, as {@link Names#require} takes it
   * @param most how many a parent may have
   */
  record Kind(String noun, String shape, int most) {}

  interface Decoder<T> {
    T decode(String name, byte[] document) throws IOException;
  }

  Register(DocumentStore store, Kind kind, Decoder<T> decoder) throws IOException {
    this.store = store;
    this.kind = kind;
    for (Map.Entry<String, byte[]> document : store.documents(kind.noun()).entrySet()) {
      saved.put(document.getKey(), decoder.decode(document.getKey(), document.getValue()));
    }
  }

  abstract String builtInName(String parent, String id);

  /** What a parent has until that is edited. */
  abstract T builtIn(String parent, String id);

  /** What to tell a caller who wants a name that is in use. */
  abstract String nameIsTaken(String name);

  Optional<T> find(String name) {
    T found = saved.get(name);
    if (found != null) {
      return Optional.of(found);
    }
    String parent = Names.parentOf(name);
    String id = Names.idOf(name);
    return Names.isBuiltIn(name) && name.equals(builtInName(parent, id))
        ? Optional.of(builtIn(parent, id))
        : Optional.empty();
  }

  T get(String name) {
    return find(Names.require(name, kind.shape()))
        .orElseThrow(
            () -> ApiException.notFound("There is no %s %s.".formatted(kind.noun(), name)));
  }

  /** In the order of their names. */
  List<T> of(String parent) {
    // '0' is the character after '/'.
    Collection<String> own = saved.subMap(parent + '/', parent + '0').keySet();
    return Stream.concat(
            Stream.of(Names.DEFAULT, Names.REQUIRED).map(id -> builtInName(parent, id)),
            own.stream())
        .distinct()
        .sorted()
        .flatMap(name -> find(name).stream())
        .toList();
  }

  /** Of all parents, but for the built-in ones that were never edited. */
  Collection<T> saved() {
    return saved.values();
  }

  void requireRoom(String name) {
    if (find(name).isPresent()) {
      throw new ApiException(Code.ALREADY_EXISTS, nameIsTaken(name));
    }
    if (of(Names.parentOf(name)).size() >= kind.most()) {
      throw new ApiException(
          Code.RESOURCE_EXHAUSTED,
          "A project has at most %d %ss. Delete one first.".formatted(kind.most(), kind.noun()));
    }
  }

  void put(String name, T value, Message document) throws IOException {
    store.put(kind.noun(), name, document.toByteArray());
    saved.put(name, value);
  }

  void delete(String name) throws IOException {
    store.delete(kind.noun(), name);
    saved.remove(name);
  }
}
