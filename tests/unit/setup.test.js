// The order in which set-up looks for Rust, on a pretend machine whose tools are small scripts.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINDGEN = /^wasm-bindgen = "=(.*)"/m.exec(readFileSync(join(ROOT, "crate/Cargo.toml"), "utf8"))[1];
const ADD_TARGET = 'mkdir "$HOME/target"';
const CONDA = 'mkdir -p "$5/lib/rustlib/wasm32-unknown-unknown" "$HOME/target"';

/** Gives a function that runs set-up, and tells which installers it called. */
function machine(t, installers) {
  const home = mkdtempSync(join(tmpdir(), "planground-"));
  t.after(() => rmSync(home, { recursive: true }));
  const bin = join(home, "bin");
  mkdirSync(bin);
  for (const name of ["bash", "cut", "dirname", "mkdir", "node", "rm", "sed"]) {
    symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), join(bin, name));
  }
  const tools = {
    cargo: "",
    npm: "",
    rustc: 'if [ "$1" = --version ]; then echo "rustc 1.96.0"; else echo "$HOME/target"; fi',
    "wasm-bindgen": `echo "wasm-bindgen ${BINDGEN}"`,
    ...Object.fromEntries(Object.entries(installers).map(([name, body]) => [name, `echo "ran ${name}" >&2; ${body}`])),
  };
  for (const [name, body] of Object.entries(tools))
    writeFileSync(join(bin, name), `#!/bin/sh\n${body}`, { mode: 0o755 });
  return () => {
    const settings = { cwd: ROOT, env: { HOME: home, PATH: bin }, encoding: "utf8" };
    const { status, stderr } = spawnSync("bash", ["-euo", "pipefail", "scripts/lib/setup.sh"], settings);
    return { status, stderr, ran: stderr.match(/(?<=^ran ).*/gm) ?? [] };
  };
}

test("rustup comes first, and the second run installs nothing", (t) => {
  const setUp = machine(t, { rustup: ADD_TARGET, micromamba: CONDA });
  assert.deepEqual(setUp().ran, ["rustup"]);
  assert.deepEqual(setUp(), { status: 0, stderr: "", ran: [] });
});

test("conda-forge serves when rustup can't", (t) => {
  const { status, ran } = machine(t, { rustup: "exit 1", micromamba: CONDA })();
  assert.deepEqual([status, ran], [0, ["rustup", "micromamba"]]);
});

test("with neither, it says what to install", (t) => {
  const { status, stderr } = machine(t, {})();
  assert.equal(status, 1);
  assert.match(stderr, /Install rustup .* or micromamba/);
});
