import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { exportedFiles } from "../../www/src/share/export.ts";
import { decodeText, importedScenario, readEntries, withoutWrapper } from "../../www/src/share/index.ts";
import { zipEntries, zipFiles } from "../../www/src/share/zip.ts";
import { countTrap, files } from "./lib/scenarios.js";

const TEXT = 'name = "été 日本"\r\n';
const utf16 = (text) => Buffer.from(text, "utf16le");
const zipOf = (contents) => zipSync(Object.fromEntries(Object.entries(contents).map(([k, v]) => [k, Buffer.from(v)])));
const openZip = async (zip) => readEntries(withoutWrapper(await zipEntries(new File([zip], "a.zip"))));

test("UTF-8 and UTF-16 are read, with or without a byte order mark", () => {
  for (const text of [TEXT, `\uFEFF${TEXT}`]) {
    for (const bytes of [Buffer.from(text), utf16(text), utf16(text).swap16()]) {
      assert.equal(decodeText("a.tfvars", bytes), TEXT);
    }
  }
  assert.equal(decodeText("a.tf", Buffer.from("# \uFFFD")), "# \uFFFD");
  assert.equal(decodeText("a.tf", Buffer.of()), "");
  assert.equal(decodeText("data.csv", Buffer.from("\uFEFFa")), "\uFEFFa");
});

test("other encodings are not guessed, and the line is named", () => {
  assert.deepEqual(decodeText("a.tf", Buffer.from("a = 1\n# été\n", "latin1")), { problem: "encoding", line: 2 });
  assert.deepEqual(decodeText("a.tf", Buffer.of(0xff, 0xfe, 0, 0, 97, 0, 0, 0)), { problem: "nul", line: 1 });
});

test("a zip opens without its wrapper, and each thing left out is named", async () => {
  const imported = await openZip(
    zipOf({
      "course/main.tf": "a",
      "course\\modules\\été\\main.tf": utf16("\uFEFFb"),
      "course/.terraform/providers/x": "x",
      "course/.terraform/modules/y.tf": "y",
      "course/logo.png": "named as binary",
      "course/program": Buffer.of(127, 69, 0, 0),
      "course/terraform.tfstate": "{}",
      "course/big.tf": Buffer.alloc(3 << 20, " "),
      "course/../escape.tf": "z",
      "course/.DS_Store": "",
      "__MACOSX/course/._main.tf": "",
    }),
  );
  assert.deepEqual(imported.files, files({ "main.tf": "a", "modules/été/main.tf": "b" }));
  assert.deepEqual(Object.fromEntries(imported.skipped.map(({ path, problem }) => [path, problem])), {
    "../escape.tf": "name",
    ".terraform/": "tool",
    "big.tf": "large",
    "logo.png": "binary",
    program: "binary",
    "terraform.tfstate": "state",
  });
});

test("a damaged zip is refused", async () => {
  const zip = zipOf({ "main.tf": TEXT.repeat(50) });
  const altered = zip.slice();
  altered[45] ^= 1;
  for (const bytes of [zip.subarray(0, 60), Buffer.from(TEXT), altered]) {
    await assert.rejects(openZip(bytes), { reason: "zipCorrupt" });
  }
});

test("a zip that inflates past the limit is refused", async () => {
  const large = Object.fromEntries([1, 2, 3, 4, 5].map((name) => [`${name}.tf`, Buffer.alloc(2 << 20, " ")]));
  await assert.rejects(openZip(zipOf(large)), { reason: "projectTooLarge" });
});

test("an exported zip opens again with its baseline", async () => {
  const zip = await zipFiles(exportedFiles(countTrap));
  assert.deepEqual(importedScenario((await openZip(zip)).files), countTrap);
});
