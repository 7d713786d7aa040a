import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { contentOf, textOf } from "../../www/src/model/index.ts";
import { exportedScenario, importFolder, Origin, withoutWrapper } from "../../www/src/share/index.ts";
import { zipFolder } from "../../www/src/share/zip.ts";
import { countTrap } from "./lib/scenarios.js";

const TEXT = 'name = "été 日本"\r\n';
const utf16 = (text) => Buffer.from(text, "utf16le");
const asBytes = (content) => (Array.isArray(content) ? content : Buffer.from(content));
const zipOf = (contents) => zipSync(Object.fromEntries(Object.entries(contents).map(([k, v]) => [k, asBytes(v)])));
const topOf = async (zip) => withoutWrapper(await zipFolder(new File([zip], "a.zip")));
const openZip = async (zip) => importFolder(await topOf(zip));
const problems = ({ skipped }) => Object.fromEntries(skipped.map(({ path, problem }) => [path, problem]));
const taken = ({ files }) =>
  [...files]
    .filter(([, content]) => content !== false)
    .map(([path]) => path)
    .sort();

test("a file keeps its bytes, and shows as text by its byte order mark", () => {
  assert.equal(contentOf(Buffer.from(TEXT)), TEXT);
  for (const bytes of [Buffer.from(`\uFEFF${TEXT}`), utf16(`\uFEFF${TEXT}`), utf16(`\uFEFF${TEXT}`).swap16()]) {
    assert.deepEqual(contentOf(bytes), new Uint8Array(bytes));
    assert.equal(textOf(contentOf(bytes)), TEXT);
  }
});

test("a zip opens without its wrapper, and each thing left out is named", async () => {
  const imported = await openZip(
    zipOf({
      "course/main.tf": "a",
      "course\\modules\\été\\main.tf": "b",
      "course/.gitignore": "*.tfvars\nkeys/\n",
      "course/envs/.gitignore": "!dev.tfvars\n",
      "course/envs/dev.tfvars": "",
      "course/envs/prod.tfvars": "",
      "course/keys/a.txt": "",
      "course/.env": "",
      "course/deploy": "-----BEGIN OPENSSH PRIVATE KEY-----",
      "course/.terraform/providers/x": "x",
      "course/logo.png": Buffer.of(0x89, 0),
      "course/terraform.tfstate~": "{}",
      "course/app.log": Buffer.alloc(9 << 20, " "),
      ...Object.fromEntries(Array.from({ length: 2001 }, (_, at) => [`course/env/lib/${at}.py`, ""])),
      "course/../escape.tf": "z",
      "course/.DS_Store": "",
      "__MACOSX/course/._main.tf": "",
    }),
  );
  assert.deepEqual(taken(imported), [
    ".gitignore",
    "envs/.gitignore",
    "envs/dev.tfvars",
    "logo.png",
    "main.tf",
    "modules/été/main.tf",
  ]);
  assert.deepEqual(problems(imported), {
    "../": "name",
    ".env": "private",
    ".terraform/": "tool",
    "app.log": "large",
    deploy: "private",
    "env/lib/": "crowded",
    "envs/prod.tfvars": "ignored",
    "keys/": "ignored",
    "terraform.tfstate~": "state",
  });
});

test("a skipped file is read once it is wanted, and nothing beside it", async () => {
  const top = await topOf(
    zipOf({ "main.tf": "", ".gitignore": "keys/", "keys/a/id.pub": "pub", "keys/a/id": "secret" }),
  );
  const { files } = await importFolder(top);
  const origin = new Origin(top);
  const more = await origin.supply(files, ["keys/a/id.pub", "absent"]);
  assert.deepEqual([more.get("keys/a/id.pub"), more.get("keys/a/id")], ["pub", false]);
  assert.equal(await origin.supply(more, ["keys/a/id.pub", "absent"]), more);
});

test("a link in a zip is followed, and one that leads nowhere is named", async () => {
  const link = (target) => [Buffer.from(target), { os: 3, attrs: (0o120777 << 16) >>> 0 }];
  const imported = await openZip(
    zipOf({
      "shared/p.tf": "real",
      "a/p.tf": link("../shared/p.tf"),
      "a/m": link("../shared"),
      "a/q.tf": link("q.tf"),
    }),
  );
  assert.deepEqual([imported.files.get("a/p.tf"), imported.files.get("a/m/p.tf")], ["real", "real"]);
  assert.deepEqual(problems(imported), { "a/q.tf": "unreadable" });
});

test("names from Japanese and Western Windows are both read", async () => {
  for (const [bytes, name] of [
    ["\x95\x5c\x8e\xa6", "表示.tf"],
    ["\x82t\x82s", "étés.tf"],
  ]) {
    const zip = Buffer.from(
      Buffer.from(zipOf({ "@@@@.tf": "" }))
        .toString("latin1")
        .replaceAll("@@@@", bytes),
      "latin1",
    );
    assert.deepEqual(taken(await openZip(zip)), [name]);
  }
});

test("a damaged zip is refused", async () => {
  const zip = zipOf({ "main.tf": TEXT.repeat(50) });
  const altered = zip.slice();
  altered[45] ^= 1;
  for (const bytes of [zip.subarray(0, 60), Buffer.from(TEXT), altered]) {
    await assert.rejects(openZip(bytes), { reason: "zipCorrupt" });
  }
});

test("a zip that the first release exported opens with its baseline", async () => {
  const before = [...countTrap.applied.files].map(([path, text]) => [`.applied/${path}`, text]);
  const { files } = await openZip(zipOf(Object.fromEntries([...countTrap.files, ...before])));
  assert.deepEqual(exportedScenario(files), countTrap);
});
