package dev.taillight.server.google;

import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.taillight.server.error.ApiException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between protobuf's form of JSON and the maps and lists of the model. */
final class Structs {
  /** A level takes three of the 100 nested messages that a gRPC client agrees to read. */
  private static final int MAX_DEPTH = 32;

  private Structs() {}

  /** Refuses what could be stored but would make each page that holds it unreadable. */
  static Map<String, Object> toMap(Struct struct) {
    return toMap(struct, 1);
  }

  static Struct toStruct(Map<?, ?> map) {
    Struct.Builder struct = Struct.newBuilder();
    map.forEach((key, value) -> struct.putFields((String) key, toValue(value)));
    return struct.build();
  }

  private static Map<String, Object> toMap(Struct struct, int depth) {
    Map<String, Object> map = new LinkedHashMap<>();
    struct.getFieldsMap().forEach((key, value) -> map.put(key, toObject(value, depth)));
    return map;
  }

  private static @Nullable Object toObject(Value value, int depth) {
    if (depth > MAX_DEPTH) {
      throw ApiException.invalid("The payload nests more than %d levels.".formatted(MAX_DEPTH));
    }
    if (!Double.isFinite(value.getNumberValue())) {
      throw ApiException.invalid(
          "The payload holds %s, which JSON cannot express.".formatted(value.getNumberValue()));
    }
    return switch (value.getKindCase()) {
      case STRING_VALUE -> value.getStringValue();
      case NUMBER_VALUE -> numberOf(value.getNumberValue());
      case BOOL_VALUE -> value.getBoolValue();
      case STRUCT_VALUE -> toMap(value.getStructValue(), depth + 1);
      case LIST_VALUE ->
          value.getListValue().getValuesList().stream()
              .map(item -> toObject(item, depth + 1))
              .toList();
      case NULL_VALUE, KIND_NOT_SET -> null;
    };
  }

  private static Value toValue(@Nullable Object object) {
    Value.Builder value = Value.newBuilder();
    switch (object) {
      case String text -> value.setStringValue(text);
      case Number number -> value.setNumberValue(number.doubleValue());
      case Boolean flag -> value.setBoolValue(flag);
      case Map<?, ?> map -> value.setStructValue(toStruct(map));
      case List<?> list ->
          value.setListValue(
              ListValue.newBuilder().addAllValues(list.stream().map(Structs::toValue).toList()));
      case null, default -> value.setNullValue(NullValue.NULL_VALUE);
    }
    return value.build();
  }

  /** JSON has one type of number. A whole one must not come back as 1.0 or 1.2E7. */
  private static Number numberOf(double number) {
    if (Math.abs(number) <= 0x1p53 && Double.compare(number, (double) (long) number) == 0) {
      return (long) number;
    }
    return number;
  }
}
