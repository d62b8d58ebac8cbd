package dev.taillight.server.http;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** The JSON under /api/ that people and pages read: every field is there, even when empty. */
final class Json {
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          // The model's annotations describe its wire form.
          .disable(MapperFeature.USE_ANNOTATIONS)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Json() {}
}
