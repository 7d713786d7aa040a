// Asks a workspace, real or simulated, about many expressions in a few commands.

import { FILES } from "./generate.js";

/** What the console hides: the value under a sensitive mark, and the facts and the mark that an unknown carries. */
const probes = (value) =>
  `[${value}, nonsensitive(${value}), nonsensitive(${value} == null), try(nonsensitive(length(${value}) > 0), "none"), issensitive(${value})]`;

function ask(workspace, input) {
  return workspace.run(["console"], { env: {}, stdin: `${input}\n` });
}

/** For each expression, its errors' titles and annotations, or else its value and its type. */
export function answers(workspace, expressions) {
  for (const [path, text] of Object.entries(FILES)) workspace.writeFile(path, text);
  const found = expressions.map(() => []);
  const name = (at) => `e${String(at).padStart(6, "0")}`;
  const open = () => [...expressions.keys()].filter((at) => found[at].length === 0);
  const write = () => {
    const lines = expressions.map((text, at) => (found[at].length === 0 ? `locals { ${name(at)} = ${text} }` : ""));
    workspace.writeFile("main.tf", `${lines.join("\n")}\n`);
  };

  for (let left = Infinity; open().length < left;) {
    left = open().length;
    write();
    for (const { severity, summary, range, snippet, syntax } of ask(workspace, "0").diagnostics) {
      if (severity === "warning") continue;
      if (range?.filename !== "main.tf") throw new Error(`${summary}, outside the expressions`);
      const annotations = (snippet?.values ?? []).map(({ traversal, statement }) => `\n  ${traversal} ${statement}`);
      found[range.start.line - 1].push(syntax ? "Syntax error" : `Error: ${summary}${annotations.sort().join("")}`);
    }
  }

  const sound = open();
  const all = (wrap) => `{ ${sound.map((at) => `${name(at)} = ${wrap(`local.${name(at)}`)}`).join(", ")} }`;
  // The console reads lines of limited length, so the questions are in a file.
  workspace.writeFile("questions.tf", `locals {\n  values = ${all(probes)}\n  plain = ${all(String)}\n}\n`);
  for (const input of ["local.values", "type(local.plain)"]) {
    const { stdout, diagnostics } = ask(workspace, input);
    if (diagnostics.length > 0) throw new Error(`${diagnostics[0].summary}, when printing`);
    const pieces = stdout.replace(/\n?\}\)?\s*$/, "").split(/\n +"?e\d{6}(?:" =|:) /);
    sound.forEach((at, rank) => found[at].push(pieces[rank + 1]));
  }
  return found.map((lines) => [...new Set(lines)].sort().join("\n"));
}
