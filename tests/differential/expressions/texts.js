// Generators of the little languages that functions read from strings. Each is right more often than not.

/** `a|b|c` as choices; these languages use every other separator. */
const words = (text, separator = "|") => text.split(separator);
const some = (random, most, make) => Array.from({ length: random.below(most + 1) }, make);

const WORDS = words(
  "|a|b|c|web|db|Web App|a,b,c|a-b_c|  padded |10|2|-3|1.5|007|1e3|true|false|null|é|e\u0301|café|日本語|ß|ǆ x|İı|😀|👨‍👩‍👧|🇫🇷🇯🇵|" +
    'one\ntwo|line\n|\r\n|a\tb|<&>|say "hi"|back\\slash|${x}|100%|a.b|a/b/|o\'clock|\u00a0|aaa|abab|x1y22z333',
);

/** Now and then, drops or adds one character. */
function mistyped(random, text, chance = 0.1) {
  if (!random.chance(chance)) return text;
  const characters = [...text];
  const added = random.chance(0.5) ? [random.pick([..."\"'[]{}(),:.-/\\ 0\n"])] : [];
  characters.splice(random.below(characters.length), 1 - added.length, ...added);
  return characters.join("");
}

function word(random) {
  return random.chance(0.85) ? random.pick(WORDS) : some(random, 4, () => random.pick(WORDS)).join("");
}

function prose(random) {
  const gaps = random.pick([[" "], [" ", " ", "  "], [" ", " ", "\n"], [" ", "\n", "\n\n", " \n"]]);
  return some(random, random.pick([5, 60, 400]), () => random.pick(WORDS.slice(0, 22)) + random.pick(gaps)).join("");
}

const ATOMS = words(
  String.raw`a b c e é 1 - , . . \w \W \d \D \s \S \. \b \B ^ $ \A \z [a-c] [^a] [\w-] []a] [[:alpha:]] [[:^digit:]] \pL \PL \p{Lu} \p{Ll} \pN \p{Han} [\p{L}\d] \x61 \x{e9} \141 \Qa.\E \n (?i) (?s) (?m) (?U) É W { web`,
  " ",
);

function regex(random, depth = 2, named = random.chance(0.25)) {
  const group = () => random.pick([named ? `(?P<${random.pick(["x", "y", "z1"])}>` : "(", "(?:", "(?i:"]);
  const atom = () =>
    depth > 0 && random.chance(0.25) ? `${group()}${regex(random, depth - 1, named)})` : random.pick(ATOMS);
  const piece = () =>
    atom() + (random.chance(0.4) ? random.pick(words("* + + ? *? +? ?? {2} {1,2} {0,} {0}", " ")) : "");
  const branch = () => piece() + some(random, 1, piece).join("");
  return mistyped(random, branch() + (random.chance(0.2) ? `|${random.chance(0.8) ? branch() : ""}` : ""), 0.04);
}

export function verb(random, letters) {
  const maybe = (chance, choices) => (random.chance(chance) ? random.pick(choices) : "");
  const flags = maybe(0.4, ["0", "-", "+", " ", "#", "-0", "+0", "#0"]);
  const size = maybe(0.4, ["1", "5", "12"]) + maybe(0.3, [".", ".0", ".1", ".3", ".12"]);
  return `${maybe(0.4, ["a", "x-", "%% ", "é"])}%${flags}${size}${maybe(0.05, ["[1]", "[2]"])}${random.pick([...letters])}`;
}

const JSON_SCALARS = words(
  String.raw`1|0|-2.50|1e3|1E-2|12345678901234567890123|true|false|null|"a"|""|"\u00e9\n"|"\ud83d\ude00"|"\ud83d"|"\/"`,
);

function json(random, depth = 2) {
  const inner = () => json(random, depth - 1);
  if (depth === 0 || random.chance(0.3)) return random.pick(JSON_SCALARS);
  if (random.chance(0.5)) return `[${some(random, 3, inner).join(", ")}]`;
  return `{${some(random, 3, () => `"${random.pick(["a", "b", "c", "é"])}": ${inner()}`).join(",")}}`;
}

const YAML_SCALARS = words(
  "a|two words|1|-2|+3|1.50|1e3|.5|1.|0x1F|0o17|0b11|017|1_000|1.2.3|12:30|yes|No|on|y|~|null||'it''s'|\"a\\tb\"|'1'|2025-03-04|" +
    "2025-3-4 5:6:7|2025-03-04T05:06:07.5+02:00|.inf|-.inf|!!str 1|!!int 2|!!int '2'|!!float 3|!!bool yes|!!null ~|!!binary YQ==|!x a|" +
    "&one 1|*one|a # note|http://a/b|[]|{}|[a, 1]|{a: 1, b}|é|-a|a:b",
);

function yaml(random, indent = "", depth = 2) {
  const inner = () => {
    if (random.chance(0.08))
      return ` ${random.pick(words("|,>,|-,>+", ","))}\n${indent}  ${random.pick(["1", "a b"])}\n${indent}  c`;
    if (depth === 0 || random.chance(0.6)) return ` ${random.pick(YAML_SCALARS)}`;
    return `\n${yaml(random, `${indent}  `, depth - 1)}`;
  };
  const start = random.chance(0.4) ? () => "-" : () => `${random.pick(words('a|b|c|d|1|on|"k k"|1.0|<<'))}:`;
  const line = () => indent + start() + inner();
  return [line(), ...some(random, 2, line)].join("\n");
}

function csv(random) {
  const names = words("a|b|c d").slice(random.below(3));
  const row = () => names.map(() => random.pick(words('1|x|| y|"p,q"|"say ""hi"""|"two\nlines"|é'))).join(",");
  return [names.join(","), ...some(random, 3, row)].join(random.pick(["\n", "\r\n", "\n\n"])) + random.pick(["", "\n"]);
}

function timestamp(random) {
  const date = random.pick(words("2025-03-04|2024-02-29|2023-02-29|1999-12-31|0001-01-01|9999-12-31|1969-07-20"));
  const time = random.pick(words("00:00:00|12:00:59|23:59:59|05:06:07.25|17:30:00|5:06:07|24:00:00|11:11:11,5"));
  return `${date}T${time}${random.pick(words("Z|Z|Z|+09:00|-03:30|+00:00|-00:00"))}`;
}

function cidr(random) {
  if (random.chance(0.7))
    return `${random.pick(words("10.0.0.0|192.168.7.77|172.016.0.0|255.255.255.0|0.0.0.0"))}/${random.pick([0, 8, 16, 20, 24, 31, 32, 33])}`;
  return `${random.pick(words("2001:db8::|fd00:1:2:3:4:5:6:7|::|FE80::1"))}/${random.pick([0, 32, 56, 64, 120, 128])}`;
}

const oneOf = (text) => (random) => random.pick(words(text));
const loose = (make, chance) => (random) => mistyped(random, make(random), chance);
const joined = (text, most) => (random) => some(random, most, () => random.pick(words(text))).join("");

export const TEXTS = {
  word,
  prose,
  regex,
  slashed: (random) => `/${regex(random)}/`,
  replacement: joined("$1|${1}|$0|$x|${y}|$$|$|-|a|$2b|${", 3),
  json: loose(json, 0.15),
  yaml: loose(
    (random) => random.pick(["", "", "", "---\n"]) + (random.chance(0.2) ? random.pick(YAML_SCALARS) : yaml(random)),
  ),
  csv: loose(csv),
  timestamp: loose(timestamp),
  duration: loose(
    (random) => random.pick(["", "", "-", "+"]) + joined("1h|30m|1.5h|.5s|90s|100ms|7us|8760h|0|1d", 2)(random),
  ),
  layout: joined(
    "YYYY|YY|M|MM|MMM|MMMM|D|DD|EEE|EEEE|h|hh|H|HH|AA|aa|m|mm|s|ss|Z|ZZZ|ZZZZ|ZZZZZ|-|:| | |'at'|''|'|年|T",
    5,
  ),
  cidr: loose(cidr),
  base64: loose((random) =>
    Buffer.from(word(random), random.pick(["utf8", "utf8", "utf16le", "latin1"])).toString("base64"),
  ),
  encoding: oneOf(
    "UTF-8|utf-16|UTF-16LE|UTF-16BE|ISO-8859-1|latin1|US-ASCII|windows-1252|ISO-8859-15|Shift_JIS|KOI8-R|utf8",
  ),
  digits: oneOf("0|10|-101|+7|ff|FF|zZ|1_0|0x1f||1.5|123456789012345678901234567890"),
  namespace: loose(oneOf("dns|url|oid|x500|6ba7b810-9dad-11d1-80b4-00c04fd430c8|6BA7B8109DAD11D180B400C04FD430C9")),
  path: joined("a|b.txt|/|/|.|..|é", 5),
  file: oneOf("data/a.txt|./data/a.txt|data/deep/../b.json|data/deep/c.txt|data|missing.txt|data/a.txt/x"),
  folder: oneOf("data|data/|./data|data/deep|missing"),
  glob: oneOf("*|*.txt|**|**/*.txt|**/*|*/*|?.*|[ab].*|[^a]*|*.{txt,json}|{a,deep/c}.txt|deep/**|a.txt|**.txt|[a"),
};
