import { expect, it } from "vitest";
import { fieldsOf, messageOf } from "./entry";

const BARE = { logName: "projects/p/logs/a", insertId: "1", timestamp: "2026-03-01T10:00:00Z" };

it("finds a message in any payload", () => {
  expect(messageOf({ ...BARE, textPayload: "a" })).toBe("a");
  expect(messageOf({ ...BARE, jsonPayload: { message: "b" } })).toBe("b");
  expect(messageOf({ ...BARE, jsonPayload: { message: { n: 1 } } })).toBe('{"message":{"n":1}}');
  expect(messageOf(BARE)).toBe("");
});

it("names fields as a query does", () => {
  expect(fieldsOf({ labels: { "a.b/c": "x" }, jsonPayload: { sizes: [1, 2], z: null } })).toEqual([
    ['labels."a.b/c"', "x"],
    ["jsonPayload.sizes", "[1,2]"],
    ["jsonPayload.z", "null"],
  ]);
});
