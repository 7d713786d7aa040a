// Finds the templates of the engine's explanations in Rust source.

const COMMENT = String.raw`\/\/.*|\/\*[^]*?\*\/`;
const STRING = String.raw`b?r(#*)"[^]*?"\1|b?"(?:\\[^]|[^"\\])*"`;
const CHARACTER = String.raw`b?'(?:\\u\{\w+\}|\\x\w\w|\\.|[^'\\])'`;
const TOKEN = new RegExp(String.raw`${COMMENT}|${STRING}|${CHARACTER}|\w+|\S`, "gu");
const ESCAPES = { n: "\n", r: "\r", t: "\t", 0: "\0" };

function textOf(literal) {
  if (literal.startsWith("r")) return literal.replace(/^r#*"|"#*$/g, "");
  return literal.slice(1, -1).replace(/\\(?:u\{(\w+)\}|x(\w\w)|\r?\n\s*|(.))/g, (_, unicode, ascii, letter = "") => {
    const code = unicode ?? ascii;
    return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPES[letter] ?? letter);
  });
}

/** The tokens from `start` to the bracket that closes around it, each with its depth of nesting. */
function* enclosed(tokens, start) {
  for (let index = start, depth = 0; ; index++) {
    if (/^[)\]}]$/.test(tokens[index]) && --depth < 0) return;
    yield { index, depth };
    if (/^[([{]$/.test(tokens[index])) depth++;
  }
}

/** The template and the names of the arguments of each `msg!` outside test modules. */
export function templatesIn(source) {
  const tokens = source.match(TOKEN)?.filter((token) => !/^\/[/*]/.test(token)) ?? [];
  const follows = (index, words) => words.split(" ").every((word, offset) => tokens[index + offset] === word);
  const found = [];
  for (let index = 0; index < tokens.length; index++) {
    if (follows(index, "mod tests {")) index += [...enclosed(tokens, index + 3)].length + 2;
    if (!/^r?#*"/.test(tokens[index])) continue;
    if (follows(index - 3, "msg ! (")) {
      const names = [...enclosed(tokens, index)]
        .filter(({ index, depth }) => depth === 0 && tokens[index - 1] === "," && /^[=,)]$/.test(tokens[index + 1]))
        .map(({ index }) => tokens[index]);
      found.push({ template: textOf(tokens[index]), names });
    }
  }
  return found;
}
