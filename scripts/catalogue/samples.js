// Two values for each argument of a type. The provider's complaints about them teach better ones.

import { AWS_REGION, SUBSCRIPTION } from "./providers.js";
import { mapValues } from "./schema.js";

const pair = (make) => [make(1), make(2)];

/** What a complaint mentions, and the values to try then. */
const FORMS = [
  [/\bARN\b/, pair((n) => `arn:aws:iam::123456789012:role/sample${n}`)],
  [/\bARN\b/, pair((n) => `arn:aws:kms:${AWS_REGION}:123456789012:key/sample${n}`)],
  [/account ID/i, pair((n) => `12345678901${n}`)],
  [/JSON/i, pair((n) => `{"Id":"sample${n}"}`)],
  [/CIDR|netmask/i, pair((n) => `10.${n}.0.0/16`)],
  [/CIDR/i, pair((n) => `2001:db8:${n}::/56`)],
  [/\bIP(v4)?\b/, pair((n) => `10.0.0.${n}`)],
  [/[UG]UID/i, pair((n) => `00000000-0000-4000-8000-00000000000${n}`)],
  [/RFC ?3339|timestamp|date/i, pair((n) => `2040-01-0${n}T00:00:00Z`)],
  [/ISO ?8601/i, pair((n) => `PT${n}H`)],
  [/duration/i, pair((n) => `${n}00s`)],
  [/\bUR[LI]\b|\bhost\b|http/i, pair((n) => `https://example.com/sample${n}`)],
  [/e-?mail/i, pair((n) => `sample${n}@example.com`)],
  [/base-?64/i, pair((n) => btoa(`sample${n}`))],
  [/'true', or 'false'/, ["false", "true"]],
  [/integer|number/i, ["1", "2"]],
];

/** The words that a complaint says are allowed. */
export function allowedIn(text) {
  const [, quoted] = /(?:to be one of|must be one of:) \[("[^\n]*")\]/.exec(text) ?? [];
  if (quoted) return quoted.match(/"(?:[^"\\]|\\.)*"/g).map((word) => word.slice(1, -1));
  const [, bare] = /(?:to be one of|Valid Values:) \[([^\]\n]+)\]/.exec(text) ?? [];
  return bare?.split(" ");
}

/** The form of an Azure id that a complaint gives as an example. */
export const azureIdIn = (text) => /^> (\/\S+)/m.exec(text)?.[1];

function* candidates(text, isNumber) {
  const allowed = allowedIn(text)?.filter(Boolean);
  if (allowed?.length) yield [allowed[0], allowed[1] ?? allowed[0]].map(isNumber ? Number : String);
  const [, listed] = /[Vv]alid values: \[(\d+ \d+)/.exec(text) ?? [];
  if (listed) yield listed.split(" ").map(Number);
  const [, least] = /(?:range \(|at least \(?|between )(-?\d+)/.exec(text) ?? [];
  if (isNumber) return yield* least ? [[+least || 1, (+least || 1) + 1]] : [[300, 600]];
  const id = azureIdIn(text)?.replace(/[\da-f-]{36}/, SUBSCRIPTION);
  if (id) yield pair((n) => (id.endsWith("/default") ? id.replace("example-resource-group", `group${n}`) : id + n));
  yield* FORMS.filter(([pattern]) => pattern.test(text)).map(([, values]) => values);
}

export class Samples {
  #chosen = new Map();
  #tried = new Set();

  /** `side` is 0 for the stored value, and 1 for the one that it changes to. */
  value(path, type, side) {
    if (type === "bool") return side === 1;
    if (type === "number") return (this.#chosen.get(path) ?? [2, 3])[side];
    if (type === "string") return this.#chosen.get(path)?.[side] ?? Samples.word(path, side);
    if (type === "dynamic") return [Buffer.from('"string"'), Samples.word(path, side)];
    const [kind, inner] = type;
    if (kind === "object") return mapValues(inner, (field, name) => this.value(`${path}.${name}`, field, side));
    return kind === "map" ? { key: this.value(path, inner, side) } : [this.value(path, inner, side)];
  }

  /** It holds the argument's name, so that an answer which repeats it can be traced to the argument. */
  static word(path, side) {
    return path.split(".").at(-1).replaceAll("_", "").slice(0, 14) + ["one", "two"][side];
  }

  choose(path, values) {
    this.#chosen.set(path, values);
  }

  /** Chooses values that haven't been tried yet for a complaint about `path`. Gives false if there are none. */
  learn(path, isNumber, complaint) {
    for (const values of candidates(complaint, isNumber)) {
      const attempt = `${path} ${values}`;
      if (this.#tried.has(attempt)) continue;
      this.#tried.add(attempt);
      this.choose(path, values);
      return true;
    }
    return false;
  }
}
