import assert from "node:assert/strict";
import { test } from "node:test";
import { marked } from "marked";
import { createScenario, example } from "../../www/src/model/index.ts";
import { blockText, exportedCommands, exportedFiles } from "../../www/src/share/index.ts";
import { markdown } from "../../www/src/share/markdown.ts";
import { scriptSnippet } from "../../www/src/share/snippets.ts";
import { countTrap, everything, files } from "./lib/scenarios.js";

const labels = { applied: "as applied", open: "Open" };
const snippet = (scenario) => scriptSnippet({ scenario, fragment: "#v1.0.", site: "/site/", attributes: {} });
const codeBlocks = (text) => marked.lexer(text).flatMap((token) => (token.type === "code" ? [token.text] : []));

test("Markdown shows the files, the applied version of those that changed, and the plan", () => {
  assert.deepEqual(codeBlocks(markdown({ scenario: countTrap, output: "No plan.\n", labels })).slice(1), [
    'nodes = ["birch", "cedar"]',
    'nodes = ["alder", "birch", "cedar"]',
    "$ terraform plan\nNo plan.",
  ]);
});

test("nothing in a file, a name or the plan gets out of Markdown's code", () => {
  const hostile = "```\n<img src=x>\n`````\n[a](b)";
  const scenario = createScenario({ files: files({ "`[a](b)`.tf": hostile }) });
  const text = markdown({ scenario, output: hostile, labels });
  assert.deepEqual(codeBlocks(text), [hostile, `$ terraform plan\n${hostile}`]);
  assert.doesNotMatch(marked(text), /<(img|a) /);
});

test("an export holds no state file, and its commands carry the run options", () => {
  const steps = { applies: true, edits: [["taint", 'a.b["c"]']], removed: [] };
  assert.ok(![...exportedFiles(everything, steps).keys()].some((path) => path.includes("tfstate")));
  assert.equal(
    exportedCommands(everything, steps),
    `rm -f -- main.tf __proto__
cp -R .planground/applied/. .
terraform init
terraform apply -var a=0
terraform taint 'a.b["c"]'
rm -f -- gone.tf
cp -R .planground/edited/. .
terraform init
TF_VAR_a=1 terraform plan -var-file prod.tfvars -var a=3`,
  );
});

test("a snippet carries a link only when its blocks don't say everything", () => {
  assert.match(snippet(example("count")), /<planground-example applied>/);
  const indented = createScenario({ files: files({ "a.txt": "  indented\n" }) });
  for (const scenario of [countTrap, indented]) assert.match(snippet(scenario), /<planground-example src="\/site\/#v1/);
});

test("a snippet passes through Markdown unchanged", () => {
  const squeezed = (html) => html.replace(/>\s+</g, "><").trim();
  assert.equal(squeezed(marked(snippet(example("count")))), squeezed(snippet(example("count"))));
});

test("a block loses only the layout of the HTML around it", () => {
  assert.equal(blockText("\n    a {\n      b\n\n    }\n  "), "a {\n  b\n\n}\n");
  assert.equal(blockText("a"), "a\n");
  assert.equal(blockText(" \n"), "");
});
