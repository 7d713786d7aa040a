import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createScenario } from "../../www/src/model/index.ts";
import { decodeFragment, encodeFragment, isPermalink, Refusal, toWire } from "../../www/src/share/index.ts";
import { countTrap, everything, files, fragmentOf, seeded } from "./lib/scenarios.js";

const frozen = JSON.parse(readFileSync(new URL("../fixtures/links.json", import.meta.url), "utf8"));
const refuses = (fragment, reason) => assert.rejects(decodeFragment(fragment), { reason }, fragment.slice(0, 80));
const plain = (value) => JSON.parse(JSON.stringify(value, (_, part) => (part instanceof Map ? [...part] : part)));

// These links are out in the world. Add to them; never change or remove one.
for (const { name, fragment, scenario } of frozen) {
  test(`the frozen link "${name}" opens as it did`, async () => {
    const opened = plain(await decodeFragment(fragment));
    for (const [field, value] of Object.entries(scenario)) assert.deepEqual(opened[field], value, field);
  });
}

test("a link gives back all that went into it", async () => {
  for (const scenario of [countTrap, everything, createScenario({})]) {
    assert.deepEqual(await decodeFragment(await encodeFragment(scenario)), scenario);
  }
});

test("a link made from the documented format opens, whatever fields a later release adds", async () => {
  const opened = await decodeFragment(fragmentOf('{"files":[["a.tf","x"]],"applied":{"files":[["a.tf"]]},"later":1}'));
  assert.deepEqual([opened.files, opened.applied.files], [files({ "a.tf": "x" }), files({ "a.tf": "x" })]);
});

test("a link never ends in what chat tools take for punctuation", async () => {
  let padded = 0;
  for (let number = 0; number < 1000; number++) {
    const fragment = await encodeFragment(createScenario({ tab: String(number * 7919) }));
    assert.match(fragment, /^#v1\.\d+\.[\w-]*[A-Za-z0-9]$/);
    const [, length, data] = fragment.split(".");
    if (data.length === Number(length)) continue;
    padded++;
    assert.equal((await decodeFragment(fragment)).tab, String(number * 7919));
  }
  assert.ok(padded > 0);
});

test("a link survives line wrapping, escaping and the sentence around it", async () => {
  const { fragment } = frozen[0];
  const worn = [`${fragment}).`, fragment.replace(/.{60}/g, "$&%0D%0A"), fragment.replace(/[-_]/g, "\\$&")];
  for (const text of worn) assert.deepEqual(await decodeFragment(text), await decodeFragment(fragment));
});

test("a link cut anywhere is called cut short", async () => {
  const { fragment } = frozen[0];
  for (let length = 2; length < fragment.length; length++) {
    assert.ok(isPermalink(fragment.slice(0, length)));
    await refuses(fragment.slice(0, length), "linkTruncated");
  }
});

test("other fragments are not taken for links", () => {
  for (const fragment of ["", "#", "#variables", "#v1x", "#top"]) assert.equal(isPermalink(fragment), false);
});

test("a link of a later version is called newer", () => refuses("#v2.anything", "linkNewer"));

test("content of the wrong shape is called damaged", async () => {
  const paths = ["../a.tf", "/etc/a", "a\\b", ""].map((path) => JSON.stringify({ files: [[path, ""]] }));
  const shapes = ["", "null", "[]", "{}", '{"files":[["a"]]}', '{"files":[["a",1]]}', '{"files":[["a",""],["a",""]]}'];
  const others = ['{"files":[],"args":[["chdir","/"]]}', '{"files":[],"tab":{}}', "[".repeat(1e6), Buffer.of(0xff)];
  for (const content of [...paths, ...shapes, ...others]) await refuses(fragmentOf(content), "linkCorrupt");
});

test("a link that inflates past the limit is refused before its end is read", async () => {
  // With its checksum spoilt, a decoder that read to the end would call it damaged.
  const bomb = fragmentOf(Buffer.alloc(100 << 20, " ")).replace(/.{4}$/, "AAAA");
  await refuses(bomb, "linkTooLarge");
});

test("too many files are refused, both ways", async () => {
  const many = createScenario({ files: new Map(Array.from({ length: 2001 }, (_, index) => [`${index}.tf`, ""])) });
  await refuses(fragmentOf(JSON.stringify(toWire(many))), "linkTooLarge");
  await assert.rejects(encodeFragment(many), { reason: "linkTooLarge" });
});

const outcome = (fragment) =>
  decodeFragment(fragment).catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));

test("fuzzed characters give a refusal or the original, never another scenario", async () => {
  const random = seeded(1);
  const alphabet = "AZaz09-_.%#= é";
  for (let round = 0; round < 2000; round++) {
    const { fragment } = frozen[random(frozen.length)];
    const at = random(fragment.length);
    const added = Array.from({ length: random(3) }, () => alphabet[random(alphabet.length)]).join("");
    const opened = await outcome(fragment.slice(0, at) + added + fragment.slice(at + random(3)));
    if (opened) assert.deepEqual(opened, await decodeFragment(fragment));
  }
});

test("fuzzed content gives a refusal or a well-formed scenario", async () => {
  const random = seeded(2);
  const odd = [null, 0, true, "", "__proto__", [], [[]], [["a"]], [["a", "b", "c"]], {}, { length: 1e9 }, undefined];
  let opened = 0;
  for (let round = 0; round < 2000; round++) {
    const swap = (key, value) => (key !== "" && random(30) === 0 ? structuredClone(odd[random(odd.length)]) : value);
    const scenario = await outcome(fragmentOf(JSON.stringify(toWire(everything), swap)));
    if (!scenario) continue;
    opened++;
    assert.deepEqual(await decodeFragment(await encodeFragment(scenario)), scenario);
  }
  assert.ok(opened > 100 && opened < 1900, `${opened} opened`);
});
