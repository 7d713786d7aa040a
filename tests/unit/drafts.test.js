import assert from "node:assert/strict";
import { test } from "node:test";
import { Drafts, SafeStorage } from "../../www/src/share/index.ts";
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

function database() {
  const items = new Map();
  return {
    items,
    keys: async () => [...items.keys()],
    get: async (keys) => keys.map((key) => items.get(key)),
    set: async (entries) => entries.forEach(([key, value]) => items.set(key, structuredClone(value))),
    remove: async (keys) => keys.forEach((key) => items.delete(key)),
  };
}

function browser(entries) {
  const [local, indexed] = [storage(entries), database()];
  return { local, indexed, tab: () => new Drafts(new SafeStorage(() => local), indexed) };
}

const work = (scenario, savedAt = 1) => ({ place: "home", savedAt, scenario, start: countTrap });
const FIRST = '{"scenario":{"files":[["a.tf","new"]]},"start":{"files":[["a.tf","old"]]},"place":"home","savedAt":5}';

test("a draft in the first release's format moves to the database, whole", async () => {
  const { local, tab } = browser([["planground.draft.v1.7", FIRST]]);
  assert.deepEqual(
    (await tab().list()).map(({ id, preview }) => [id, preview]),
    [["7", "new"]],
  );
  assert.equal(local.getItem("planground.draft.v1.7"), null);
  const { place, savedAt, scenario, start } = await tab().open("7");
  assert.deepEqual([place, savedAt], ["home", 5]);
  assert.deepEqual([scenario.files, start.files], [files({ "a.tf": "new" }), files({ "a.tf": "old" })]);
});

test("it stays where it is, and still opens, while the database refuses it", async () => {
  const { local, indexed, tab } = browser([["planground.draft.v1.7", FIRST]]);
  indexed.set = () => Promise.reject(new DOMException("", "QuotaExceededError"));
  const drafts = tab();
  assert.equal((await drafts.list()).length, 1);
  assert.equal((await drafts.open("7")).scenario.files.get("a.tf"), "new");
  assert.equal(local.getItem("planground.draft.v1.7"), FIRST);
});

test("a tab saves over its own draft, and never over another tab's", async () => {
  const { tab } = browser();
  const [first, second] = [tab(), tab()];
  const { id } = first.save(work(countTrap));
  await second.open(id);
  assert.equal(first.save(work(everything, 2), id).id, id);
  const copy = second.save(work(countTrap, 3), id);
  assert.deepEqual(
    (await tab().list()).map(({ id }) => id),
    [copy.id, id],
  );
  assert.deepEqual(await tab().open(id), { id, ...work(everything, 2) });
});

test("a deleted draft can be brought back, with its name", async () => {
  const { indexed, tab } = browser();
  const drafts = tab();
  const { id } = drafts.save(work(everything));
  await drafts.rename(id, "mine");
  const restore = await drafts.remove(id);
  assert.equal(indexed.items.size, 0);
  await restore();
  assert.equal((await tab().list())[0].name, "mine");
  assert.deepEqual((await tab().open(id)).scenario, everything);
});

test("a save that the closing page cuts short is found at the next load", async () => {
  const { indexed, tab } = browser();
  const { set } = indexed;
  indexed.set = () => new Promise(() => {});
  const closing = tab();
  const { id } = closing.save(work(everything));
  assert.equal(closing.shelveUnsaved(), true);
  indexed.set = set;
  await tab().list();
  assert.deepEqual((await tab().open(id)).scenario, everything);
});

test("unreadable drafts are passed over and left in place", async () => {
  const { local, tab } = browser([
    ["planground.draft.v1.1", "{"],
    ["planground.draft.v2.1", "{}"],
  ]);
  assert.deepEqual(await tab().list(), []);
  assert.equal(local.length, 2);
});

for (const [name, trouble] of [
  ["QuotaExceededError", "full"],
  ["SecurityError", "blocked"],
]) {
  test(`${trouble} storage is reported, and the draft stays in memory`, async () => {
    const { indexed, tab } = browser();
    indexed.set = () => Promise.reject(new DOMException("", name));
    const drafts = tab();
    const { id, saved } = drafts.save(work(everything));
    assert.equal(await saved, trouble);
    assert.deepEqual((await drafts.open(id)).scenario, everything);
  });
}
