// One resource type under questioning: builds each question, and asks again with better samples when it is refused.

import { isDeepStrictEqual } from "node:util";
import { bodyOf, complete, isZero, join, membersOf, proposal, valueAt, zeroOf } from "./objects.js";
import { isUnknown } from "./plugin.js";
import { AWS_REGION } from "./providers.js";
import { allowedIn, Samples } from "./samples.js";
import { memberAt, sizeOf } from "./schema.js";

/** A provider takes a large part of a second over each question about a type that is larger than this. */
const LARGE = 3000;
const DEPTH = 6;
const ATTEMPTS = 8;
/** Starting the provider again takes seconds, so a type that keeps crashing it gets no further questions. */
const MOST_CRASHES = 4;

const innermost = (type) => (["list", "set", "map"].includes(type[0]) ? innermost(type[1]) : type);

export class Subject {
  samples = new Samples();
  /** What a new object was planned to hold, by top-level name. */
  created = {};
  /** The optional members without which the provider refuses any object. */
  companions = new Set();
  complaint = "";
  /** The newer library checks stored results too. Where no sample satisfies it, they are left out. */
  storesResults = true;

  constructor(plugin, name, block) {
    Object.assign(this, { plugin, name, block, crashesBefore: plugin.crashes });
    // The older library gives every type an optional id. An answer to a plan says for certain which one it is.
    this.isSdk = block.attributes?.id?.optional === true;
    this.isLarge = sizeOf(block) > LARGE;
    this.members = [...membersOf(block, "", this.isLarge ? 1 : DEPTH)];
    if (name.startsWith("aws_")) this.samples.choose("region", [AWS_REGION, "eu-west-1"]);
  }

  sample(path, side) {
    const { type } = memberAt(this.block, path);
    return type ? this.samples.value(path, type, side) : true;
  }

  /** The given paths with the samples of one side. */
  given(paths, side) {
    return new Map(paths.map((path) => [path, this.sample(path, side)]));
  }

  body(given) {
    return bodyOf(this.block, this.samples, given);
  }

  config(given) {
    return complete(this.block, this.body(given));
  }

  /** The object as if it had been applied. */
  stored(given) {
    return complete(this.block, this.body(given), (attribute, path) => {
      const created = this.created[path];
      if (attribute.default !== undefined) return attribute.default;
      if (created != null && !holdsUnknown(created)) return created;
      if (!attribute.computed) return null;
      if (this.isSdk && path !== "id") return zeroOf(attribute.type);
      return this.storesResults || path === "id" ? this.samples.value(path, attribute.type, 0) : null;
    });
  }

  /** Plans the change from `before()` to `after()`. Without `before`, the object is new. */
  async plan(before, after) {
    const companions = new Set(this.companions);
    const accompanied = (given) => {
      const bools = [...companions].filter((path) => memberAt(this.block, path).type === "bool");
      return new Map([...this.given([...companions], 0), ...this.given(bools, 1), ...given]);
    };
    for (let attempt = 1; attempt <= ATTEMPTS && this.plugin.crashes - this.crashesBefore < MOST_CRASHES; attempt++) {
      const [prior, config] = [before ? this.stored(accompanied(before())) : null, this.config(accompanied(after()))];
      const answer = await this.plugin.plan(this.name, prior, proposal(this.block, prior, config), config);
      if (answer.planned) {
        this.isSdk = answer.isSdk;
        return { ...answer, prior, config, companions };
      }
      this.complaint = answer.errors.map(({ text }) => text).join("\n");
      if (this.learn(answer.errors)) continue;
      // A complaint such as "b is required when a is set" names what must come with the question.
      const missing = this.named().find(([path, member]) => {
        const isAsked = companions.has(path) || after().has(path) || before?.().has(path);
        return !isAsked && !member.required && !member.min_items && member.default === undefined;
      });
      if (!missing) break;
      companions.add(missing[0]);
    }
  }

  /** The members that the last complaint names, in its order. */
  named() {
    const text = this.complaint.replace(/\[\d+\]|\.\d+/g, "");
    const position = ([path]) => text.search(new RegExp(`(?<![\\w.])${path.replaceAll(".", "\\.")}(?![\\w.])`));
    return this.members.filter((member) => position(member) >= 0).sort((a, b) => position(a) - position(b));
  }

  /** Finds an object that the provider accepts, for every question to start from. */
  async findFooting() {
    const create = () => this.plan(null, () => new Map());
    let answer = await create();
    const choices = answer ? [] : this.named().filter(([, { values, required }]) => required && values?.length > 1);
    for (const [path, { values }] of choices) {
      const usual = [0, 1].map((side) => this.samples.value(path, "string", side));
      for (const word of values.slice(1, ATTEMPTS)) {
        if (answer) break;
        this.samples.choose(path, [word, values[0]]);
        answer = await create();
      }
      if (!answer) this.samples.choose(path, usual);
    }
    this.companions = answer?.companions ?? new Set();
  }

  /** Has the provider check the samples of `paths`, until its complaints teach nothing more. */
  async improveSamples(paths) {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (!this.learn(await this.plugin.validate(this.name, this.config(this.given(paths, 0))))) return;
    }
  }

  learn(errors) {
    const learnt = new Set();
    for (const error of errors) {
      const path = this.#about(error);
      const attribute = path && memberAt(this.block, path);
      const type = attribute?.type && innermost(attribute.type);
      if (!path || attribute?.block || learnt.has(path)) continue;
      const allowed = allowedIn(error.text);
      if (allowed && type === "string" && !attribute.values) attribute.values = allowed;
      if (this.samples.learn(path, type === "number", error.text)) learnt.add(path);
    }
    return learnt.size > 0;
  }

  /** Inside a set, an error points at the set, and only its text names the argument. */
  #about({ path, text: whole }) {
    if (!memberAt(this.block, path)?.block) return path;
    const text = whole.replace(/\[Value\(.*\)\]|\[\d+\]/g, "").replaceAll("\n", " ");
    const inside = this.members.filter(([other, { type }]) => type && other.startsWith(`${path}.`));
    const names = (other) => new RegExp(`[ ".]${other.split(".").at(-1)}[ ".]`).test(text);
    const isSpeltOut = (other) => text.replace(/\.\d+/g, "").includes(`${other} `);
    return (inside.find(([other]) => isSpeltOut(other)) ?? inside.find(([other]) => names(other)))?.[0];
  }

  /** The members directly inside the block at `path`. */
  inside(path) {
    return this.members.filter(([other]) => other === join(path, other.split(".").at(-1)));
  }
}

export function holdsUnknown(value) {
  return isUnknown(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsUnknown));
}

/** Whether the provider took up the change at `path`. It may find the two values equivalent. */
export function hasChanged({ prior, planned }, path) {
  const [before, after] = [valueAt(prior, path), valueAt(planned, path)];
  return !isDeepStrictEqual(before, after) && !(isZero(before) && isZero(after));
}
