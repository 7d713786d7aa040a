import assert from "node:assert/strict";
import { test } from "node:test";
import { Drafts, Shelf } from "../../www/src/share/index.ts";
import { countTrap, everything, files } from "./lib/scenarios.js";

function storage(entries = []) {
  const items = new Map(entries);
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

const tab = (shared) => new Drafts(new Shelf(() => shared));
const draft = (scenario, savedAt = 1) => ({ place: "home", savedAt, scenario, start: countTrap });

test("a draft in the first release's format opens", () => {
  const text = '{"scenario":{"files":[["a.tf","new"]]},"start":{"files":[["a.tf","old"]]},"place":"home","savedAt":5}';
  const { id, place, savedAt, scenario, start } = tab(storage([["planground.draft.v1.7", text]])).list()[0];
  assert.deepEqual([id, place, savedAt], ["7", "home", 5]);
  assert.deepEqual([scenario.files, start.files], [files({ "a.tf": "new" }), files({ "a.tf": "old" })]);
});

test("a tab saves over its own draft, and never over another tab's", () => {
  const shared = storage();
  const [first, second] = [tab(shared), tab(shared)];
  const { id } = first.save(draft(countTrap));
  second.open(id);
  assert.equal(first.save(draft(everything, 2), id).id, id);
  const copy = second.save(draft(countTrap, 3), id);
  assert.deepEqual(tab(shared).list(), [
    { id: copy.id, ...draft(countTrap, 3) },
    { id, ...draft(everything, 2) },
  ]);
});

test("unreadable drafts are passed over and left in place", () => {
  const shared = storage([
    ["planground.draft.v1.1", "{"],
    ["planground.draft.v2.1", "{}"],
  ]);
  assert.deepEqual(tab(shared).list(), []);
  assert.equal(shared.length, 2);
});

for (const [name, trouble] of [
  ["QuotaExceededError", "full"],
  ["SecurityError", "blocked"],
]) {
  test(`${trouble} storage is reported, and the draft stays in memory`, () => {
    const drafts = new Drafts(
      new Shelf(() => {
        throw new DOMException("", name);
      }),
    );
    const saved = drafts.save(draft(everything));
    assert.equal(saved.trouble, trouble);
    assert.deepEqual(drafts.open(saved.id).scenario, everything);
  });
}
