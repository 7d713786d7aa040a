import assert from "node:assert/strict";
import { test } from "node:test";
import { editorOffset, fileOffset, smallestChange } from "../../www/src/editor/offsets.ts";
import { commandLine, createScenario, example, Store, withFile, withPathRenamed } from "../../www/src/model/index.ts";

test("a burst of typing is one step of Undo, and looking around is none", (context) => {
  context.mock.timers.enable({ apis: ["Date"] });
  const store = new Store(example("count"));
  const type = (text) => store.change((scenario) => withFile(scenario, "a.tf", text), "a.tf");
  const text = () => store.files.value.get("a.tf");
  type("a");
  type("ab");
  context.mock.timers.tick(5000);
  type("abc");
  store.showTab("state");
  store.undo();
  assert.deepEqual([text(), store.tab.value], ["ab", "state"]);
  store.undo();
  assert.deepEqual([text(), store.canUndo.value], [undefined, false]);
  store.redo();
  type("new");
  assert.equal(store.canRedo.value, false);
  store.undo();
  assert.equal(text(), "ab");
});

test("renaming a folder takes along its files and the options that name them, and nothing else", () => {
  const files = new Map(["env/a.tfvars", "environment.tf"].map((path) => [path, ""]));
  const args = [
    { flag: "var-file", value: "env/a.tfvars" },
    { flag: "var", value: "a=it's" },
  ];
  const renamed = withPathRenamed(createScenario({ files, options: { env: [], args } }), "env", "my envs");
  assert.deepEqual([...renamed.files.keys()], ["my envs/a.tfvars", "environment.tf"]);
  assert.equal(commandLine(renamed.options), `terraform plan -var-file 'my envs/a.tfvars' -var 'a=it'\\''s'`);
});

test("offsets cross between a CRLF file and the editor", () => {
  const file = "a\r\n\r\nb\nc\r\nd";
  const shown = file.replaceAll("\r\n", "\n");
  for (const letter of "abcd") {
    assert.equal(editorOffset(file, file.indexOf(letter)), shown.indexOf(letter));
    assert.equal(fileOffset(file, shown.indexOf(letter)), file.indexOf(letter));
  }
});

test("a change from outside touches only what differs", () => {
  assert.deepEqual(smallestChange("[a, a, b]", "[a, b]"), { from: 4, to: 7, insert: "" });
  assert.deepEqual(smallestChange("", "x"), { from: 0, to: 0, insert: "x" });
});
