// Packs the built project, installs the tarball outside the checkout, and uses it as an author would.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { example } from "../../www/src/model/index.ts";
import { decodeFragment } from "../../www/src/share/index.ts";
import { afterTest, open, test } from "../browser/lib/harness.js";
import { expectPlan, expectText } from "../browser/lib/playground.js";
import { serveSite } from "../browser/lib/site.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "planground-"));
test.afterAll(() => rmSync(home, { recursive: true }));

const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" });
const tarball = npm(ROOT, "pack", "--ignore-scripts", "--pack-destination", home).trim().split("\n").at(-1);
writeFileSync(join(home, "package.json"), '{ "type": "module" }');
npm(home, "install", "--offline", "--no-audit", `./${tarball}`);

const COMMAND = join(home, "node_modules/.bin/planground");
// Node.js alone is on PATH: no Rust, no Terraform.
mkdirSync(join(home, "bin"));
symlinkSync(process.execPath, join(home, "bin/node"));
const settings = (env) => ({ cwd: home, encoding: "utf8", env: { PATH: join(home, "bin"), ...env } });
const planground = (args, env) => spawnSync(COMMAND, args, settings(env));

let folders = 0;
function folder(files = {}) {
  const path = join(home, `projet été ${folders++}`);
  for (const [name, content] of [...example("count").files, ...Object.entries(files)]) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

function script(source) {
  writeFileSync(join(home, "script.js"), source);
  return execFileSync(process.execPath, ["script.js"], settings());
}

test("plan prints the plan, and takes Terraform's options and environment", () => {
  const path = folder({ "../one.tfvars": 'nodes = ["oak"]', "b.tf": 'variable "b" {}\noutput "b" { value = var.b }' });
  const env = { TF_VAR_b: "from the shell" };
  const { status, stdout } = planground(["plan", path], env);
  assert.equal(status, 0);
  assert.match(stdout, /Plan: 3 to add, 0 to change, 0 to destroy\.[^]*b = "from the shell"/);
  assert.match(planground(["plan", path, "-var-file=../one.tfvars"], env).stdout, /Plan: 1 to add/);
  assert.match(planground(["plan", path, "-var", 'nodes=["a","b"]'], env).stdout, /Plan: 2 to add/);
  assert.equal(planground(["plan", path, "-detailed-exitcode"], env).status, 2);
  const failed = planground(["plan", path]);
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /Error: No value for required variable[^]*b\.tf line 1/);
});

test("the engine runs in Node.js, and plan reads the state that it writes", () => {
  const state = script(`import { Workspace } from "planground";
    const workspace = new Workspace();
    for (const [path, text] of ${JSON.stringify([...example("count").files])}) workspace.writeFile(path, text);
    workspace.run(["apply", "-auto-approve"], {});
    console.log(workspace.readFile("terraform.tfstate"));`);
  const path = folder({ "terraform.tfstate": state, "terraform.tfvars": 'nodes = ["birch", "cedar"]' });
  assert.match(planground(["plan", path]).stdout, /Plan: 2 to add, 0 to change, 3 to destroy\./);
});

test("the engine runs in a browser", async () => {
  const served = await serveSite(join(home, "node_modules/planground"));
  afterTest(served.close);
  const page = await open(`${served.url}package.json`);
  const answer = await page.evaluate(async () => {
    const { Workspace } = await import(new URL("www/package/browser.js", location.href));
    return new Workspace().run(["console"], { stdin: 'upper("a")' }).stdout;
  });
  assert.equal(answer.trim(), '"A"');
});

test("the engine's types hold", () => {
  const check = (expression) => {
    const source = `import { Workspace } from "planground";\nexport const code: number = ${expression};`;
    writeFileSync(join(home, "typed.ts"), source);
    const args = [join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext"];
    return spawnSync(process.execPath, [...args, "typed.ts"], settings()).stdout;
  };
  assert.equal(check('new Workspace().run(["plan"], {}).exitCode'), "");
  assert.match(check('new Workspace().run(["plan"], {}).stdout'), /'string' is not assignable to type 'number'/);
});

test("plan reads a module outside the folder: by itself within a repository, and elsewhere once it is included", () => {
  const call = 'module "m" { source = "../library/m" }';
  const path = folder({ "m.tf": call, "../library/m/main.tf": 'resource "terraform_data" "x" {}' });
  const planThere = (...args) => spawnSync(COMMAND, ["plan", ".", ...args], { ...settings(), cwd: path });
  const planned = /module\.m\.terraform_data\.x will be/;
  assert.match(planThere().stderr, /Unreadable module directory/);
  assert.match(planThere("--include", "../library").stdout, planned);
  mkdirSync(join(home, ".git"));
  afterTest(() => rmSync(join(home, ".git"), { recursive: true }));
  assert.match(planThere().stdout, planned);
});

test("plan is stopped by nothing that the configuration does not reach", () => {
  const crowd = Array.from({ length: 2100 }, (_, at) => [`venv/${at}.py`, ""]);
  const path = folder({
    ...Object.fromEntries(crowd),
    "big.log": Buffer.alloc(9 << 20),
    "old/x.tf": Buffer.from("# été", "latin1"),
  });
  symlinkSync("loop", join(path, "loop"));
  symlinkSync("..", join(path, "old/up"));
  assert.match(planground(["plan", path]).stdout, /Plan: 3 to add/);
  symlinkSync("nowhere.tf", join(path, "providers.tf"));
  assert.match(planground(["plan", path]).stderr, /providers\.tf` is a symbolic link that leads nowhere/);
});

test("plan gives the same for files as other editors save them, or names the cause", () => {
  const variants = join(ROOT, "tests/fixtures/variants");
  const planWith = (name) => {
    const path = folder();
    cpSync(join(variants, "clean"), path, { recursive: true });
    cpSync(join(variants, name), path, { recursive: true });
    return planground(["plan", path]);
  };
  const clean = planWith("clean").stdout;
  assert.match(clean, /"érable"[^]*"Bonjour, 世界"/);
  for (const name of readdirSync(join(variants, "same"))) assert.equal(planWith(`same/${name}`).stdout, clean, name);
  const refused = planWith("latin-1");
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /terraform\.tfvars line 2[^]*is not UTF-8/);
});

test("link prints a link that opens on the folder, applied", async () => {
  const path = folder({ "two.tfvars": 'nodes = ["oak", "elm"]', ".terraform/x": "" });
  const { stdout, stderr } = planground(["link", path, "--base", "https://example.org/play", "-var-file=two.tfvars"]);
  assert.match(stdout, /^https:\/\/example\.org\/play\/#v1\.\S+\n$/);
  assert.match(stderr, /^planground: The link holds main\.tf, terraform\.tfvars, two\.tfvars\.\n$/);
  const { hash } = new URL(stdout);
  assert.deepEqual((await decodeFragment(hash)).applied.options.args, [{ flag: "var-file", value: "two.tfvars" }]);
  await expectPlan(await open(hash));
});

test("link holds no secret and no private file, unless it is told to reveal the secrets", async () => {
  const secret = 'variable "token" {\n  sensitive = true\n  default = "s3cret"\n}';
  const others = [".env", "id_rsa", ".ssh/config", "terraform.tfstate~", "../outside.txt"].map((name) => [
    name,
    "s3cret",
  ]);
  const path = folder({ "secret.tf": secret, ...Object.fromEntries(others) });
  symlinkSync("../outside.txt", join(path, "notes.txt"));
  const linked = async (...options) => {
    const { stdout, stderr } = planground(["link", path, "--base", "https://example.org/", ...options]);
    const { files } = await decodeFragment(new URL(stdout).hash);
    return { stderr, leaks: [...files].filter(([, text]) => text && text.includes("s3cret")).map(([name]) => name) };
  };
  const plain = await linked();
  assert.deepEqual(plain.leaks, []);
  assert.match(plain.stderr, /Stand-ins replace the secrets in .*secret\.tf:3/);
  assert.deepEqual((await linked("--reveal-secrets")).leaks, ["secret.tf"]);
});

test("site copies a site that works", async () => {
  assert.equal(planground(["site", "public/play"]).status, 0);
  for (const name of ["embed.js", "frame.html", "sw.js"]) assert.ok(existsSync(join(home, "public/play", name)), name);
  const served = await serveSite(join(home, "public"));
  afterTest(served.close);
  await expectPlan(await open(`${served.url}play/`));
});

test("serve opens the page on the folder, as it is at each load", async () => {
  const path = folder({ "terraform.tfvars": 'nodes = ["oak"]' });
  const server = spawn(COMMAND, ["serve", path, "--port", "0"], settings());
  afterTest(() => server.kill());
  const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
  const page = await open(address);
  await expectPlan(page, 1, 0, 0);
  writeFileSync(join(path, "terraform.tfvars"), 'nodes = ["oak", "elm"]');
  await page.reload();
  await expectPlan(page, 2, 0, 0);
  await expectText(page, "terraform.tfvars", 'nodes = ["oak", "elm"]');

  const status = async (path, headers) =>
    (await once(get(address, { path, headers }), "response"))[0].resume().statusCode;
  assert.equal(await status("/folder.json", { host: "elsewhere.example" }), 403);
  assert.equal(await status("/..%2Fpackage.json"), 404);
});

test("check passes a sound lesson, and fails when any folder is not one", () => {
  const sample = join(ROOT, "tests/fixtures/lesson-format-1");
  const passed = planground(["check", sample]);
  assert.deepEqual([passed.status, passed.stdout], [0, `ok   ${sample}\n1 of 1 passed.\n`]);
  const failed = planground(["check", folder(), sample]);
  assert.equal(failed.status, 1);
  assert.match(failed.stdout, /^FAIL .*\n +`lesson\.json` is missing\.\nok .*\n1 of 2 passed/);
});

test("a mistake gets a message and exit code 1, never a stack", () => {
  const base = ["--base", "https://example.org/"];
  for (const [args, message] of [
    [[], /Usage:/],
    [["aply"], /not a command/],
    [["plan"], /takes a folder/],
    [["plan", "nowhere"], /`nowhere` is not a folder/],
    [["plan", folder(), "-out=plan"], /writes no file/],
    [["link", folder()], /`--base` takes/],
    [["link", folder({ "bad.tf": "resource {" }), ...base], /can't be applied/],
    [["check"], /takes lesson folders/],
    [["serve", "--port", "x"], /takes a number/],
    [["serve", "--what"], /Unknown option/],
    [["site", folder({ "index.html": "mine" })], /another site's index\.html/],
  ]) {
    const { status, stderr } = planground(args);
    assert.equal(status, 1, args.join(" "));
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at /m);
  }
});
