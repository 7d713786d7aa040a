// Which changes force replacement, and which results an update makes unknown.

import { isDeepStrictEqual } from "node:util";
import { valueAt } from "./objects.js";
import { isUnknown, UNKNOWN } from "./plugin.js";
import { attributesOf, memberAt } from "./schema.js";
import { hasChanged } from "./subject.js";

/** Each kind of change, as the sides of the samples before and after. Null leaves the argument out. */
const SIDES = { changed: [0, 1], lowered: [1, 0], set: [null, 1], unset: [1, null] };
/** Google's providers force replacement through these, which the engine derives from the argument. */
const DERIVED = ["effective_labels", "effective_annotations"];

/** Every pair of allowed words is asked about only if there are no more words than this. */
const MOST_WORDS = 8;

export async function learnReplacement(subject) {
  const questions = new Questions(subject);
  await questions.learnNoise();
  await questions.topLevel();
  for (const [path, member] of subject.inside("")) if (member.block) await questions.block(path);
  questions.noteFollowers();
}

class Questions {
  /** What the provider replaces for, or makes unknown, even when nothing changes. */
  noise = new Set(["id"]);
  /** For each argument whose update was planned, the results that it made unknown. */
  updates = new Map();

  constructor(subject) {
    this.subject = subject;
  }

  async learnNoise() {
    let answer = await this.ask([], [0, 0]);
    if (!answer && !this.subject.isSdk) {
      this.subject.storesResults = false;
      answer = await this.ask([], [0, 0]);
    }
    answer?.replaces.forEach((path) => this.noise.add(path));
    this.alwaysUnknown = answer ? unknownIn(answer) : [];
  }

  /** A side is 0 or 1 for the samples, null, or UNKNOWN. The blocks named in `around` are there on both sides. */
  async ask(paths, sides, around = []) {
    const given = (side) => () => {
      const written = side === null ? [] : paths;
      const values = isUnknown(side) ? written.map((path) => [path, side]) : this.subject.given(written, side);
      return new Map([...this.subject.given(around, 0), ...values]);
    };
    const answer = await this.subject.plan(given(sides[0]), given(sides[1]));
    // Terraform itself passes over a path whose value stays the same.
    const counts = (path) =>
      !isDeepStrictEqual(valueAt(answer.prior, path), valueAt(answer.planned, path)) &&
      (!this.noise.has(path) || paths.includes(path));
    return answer && { ...answer, replaces: answer.replaces.filter(counts) };
  }

  /** Whether a change of one argument replaces; undefined if the provider refuses it or takes no notice. */
  async alone(path, sides) {
    const answer = await this.ask([path], sides);
    if (!answer || !hasChanged(answer, path)) return undefined;
    const derived = answer.replaces.filter((other) => DERIVED.includes(other));
    for (const other of derived) memberAt(this.subject.block, other).forces_replacement = true;
    const forces = answer.replaces.length > derived.length;
    if (answer.replaces.length === 0 && !path.includes(".")) this.updates.set(path, unknownIn(answer));
    return forces;
  }

  /** An unknown value passes checks that no sample does, and is never taken for equivalent to the old one. */
  async changed(path) {
    for (const sides of [SIDES.changed, [0, UNKNOWN], [null, UNKNOWN], SIDES.set]) {
      const forces = await this.alone(path, sides);
      if (forces !== undefined) return forces;
    }
  }

  /** Arguments are changed one at a time, since many exclude each other. */
  async topLevel() {
    const attributes = this.subject.inside("").filter(([, member]) => !member.block);
    const verdicts = new Map();
    for (const [path] of attributes) verdicts.set(path, { changed: await this.changed(path) });
    const answered = attributes.filter(([path]) => verdicts.get(path).changed !== undefined);
    for (const kind of ["lowered", "set", "unset"]) {
      const paths = answered.filter(([, attribute]) => canBe(kind, attribute)).map(([path]) => path);
      // The other kinds of change nearly always agree, so they are asked together and only the exceptions alone.
      const together = paths.length > 1 && !this.subject.isLarge && (await this.ask(paths, SIDES[kind]));
      for (const path of paths) {
        const verdict = verdicts.get(path);
        const agrees = together && together.replaces.some((other) => isWithin(other, path)) === verdict.changed;
        if (!agrees && !this.subject.isLarge) verdict[kind] = await this.alone(path, SIDES[kind]);
      }
    }
    for (const [path, attribute] of attributes) note(attribute, summary(verdicts.get(path), attribute));
    for (const [path, attribute] of answered) {
      if (attribute.type === "string" && attribute.values?.length > 1) await this.words(path, attribute);
    }
  }

  /** Whether a change between two allowed words replaces may depend on the words. */
  async words(path, attribute) {
    const words = attribute.values.filter(Boolean);
    const usual = [0, 1].map((side) => this.subject.sample(path, side));
    const forcesFor = (pair) => {
      this.subject.samples.choose(path, pair);
      return this.alone(path, SIDES.changed);
    };
    const spread = [[words[1], words[0]], ...[...new Set([2, words.length - 1])].map((at) => [words[0], words[at]])];
    const answers = new Set([await forcesFor(usual)]);
    for (const pair of spread.filter(([from, to]) => from && to && from !== to)) answers.add(await forcesFor(pair));
    if (answers.has(true) && answers.has(false)) {
      const pairs = words.flatMap((from) => words.filter((to) => to !== from).map((to) => [from, to]));
      const forcing = [];
      for (const pair of words.length <= MOST_WORDS ? pairs : []) if (await forcesFor(pair)) forcing.push(pair);
      attribute.forces_replacement = forcing.length > 0 ? { between: forcing } : "unknown";
    }
    this.subject.samples.choose(path, usual);
  }

  /** Learns about the block at `path`, and everything inside it. */
  async block(path) {
    const nested = memberAt(this.subject.block, path);
    const inside = this.subject.inside(path);
    const attributes = inside.filter(([, member]) => !member.block).map(([inner]) => inner);
    const parent = path.split(".").slice(0, -1).join(".");
    const added = nested.min_items ? undefined : await this.ask([path], [null, 0], parent ? [parent] : []);
    const isAddingForced = added?.replaces.some((other) => isWithin(path, other));
    if (nested.nesting_mode === "set") return note(nested, isAddingForced || (await this.set(path)));

    note(nested, isAddingForced ?? (nested.min_items ? false : "unknown"));
    const together = attributes.length > 0 && (await this.ask(attributes, SIDES.changed));
    // The newer library names the block when any change inside it replaces.
    if (together && together.replaces.includes(path)) return forceAll(nested);
    for (const inner of attributes) {
      const isAnswered = together && hasChanged(together, inner);
      const forces = isAnswered ? together.replaces.some((other) => isWithin(other, inner)) : await this.changed(inner);
      note(memberAt(this.subject.block, inner), forces ?? "unknown");
    }
    if (!this.subject.isSdk && isAddingForced && attributes.length === 0) return forceAll(nested);
    for (const [name, inner] of Object.entries(nested.block.block_types ?? {})) {
      if (inside.some(([other]) => other === `${path}.${name}`)) await this.block(`${path}.${name}`);
      else if (!this.subject.isLarge) note(inner, "unknown");
    }
  }

  /** A block of a set is known by its whole value, so the provider names only the set. */
  async set(path) {
    const within = this.subject.members.filter(([inner, { block }]) => !block && inner.startsWith(`${path}.`));
    const direct = this.subject.inside(path).filter(([, { block }]) => !block);
    const required = direct.filter(([, attribute]) => attribute.required);
    for (const members of [within, direct, required].filter((found) => found.length > 0)) {
      const paths = members.map(([inner]) => inner);
      const answer = await this.ask(paths, SIDES.changed);
      if (answer && hasChanged(answer, path)) return answer.replaces.some((other) => isWithin(other, path));
    }
    return within.length === 0 ? false : "unknown";
  }

  noteFollowers() {
    for (const [name, attribute] of attributesOf(this.subject.block)) {
      const others = [...this.updates].filter(([path]) => path !== name);
      const causes = others.filter(([, unknown]) => unknown.includes(name)).map(([path]) => path);
      if (causes.length === 0 || name === "tags_all" || this.alwaysUnknown.includes(name)) continue;
      const isAny = causes.length === others.length && (!this.subject.isSdk || causes.length > 2);
      attribute.follows = isAny ? ["*"] : causes;
    }
  }
}

const isWithin = (path, outer) => path === outer || path.startsWith(`${outer}.`);

function unknownIn({ prior, planned, config }) {
  return Object.keys(planned).filter(
    (name) => isUnknown(planned[name]) && config[name] === null && prior[name] !== null,
  );
}

function canBe(kind, { type, optional, computed, default: fallback }) {
  if (kind === "lowered") return type === "number" || type === "bool";
  return optional && type !== "bool" && fallback === undefined && !(kind === "unset" && computed);
}

/** True or false if every kind of change agrees, or else the kinds that replace. */
function summary(verdict, { type }) {
  if (verdict.changed === undefined) return "unknown";
  const kinds = Object.keys(SIDES).filter((kind) => verdict[kind] ?? verdict.changed);
  if (kinds.length === 0 || kinds.length === 4) return verdict.changed;
  // The samples of a bool go from false to true, which the engine calls setting it.
  if (type === "bool") return [verdict.changed ? "set" : "unset"];
  return kinds;
}

function note(member, forces) {
  if (forces) member.forces_replacement = forces;
}

function forceAll(nested) {
  nested.forces_replacement = true;
  for (const attribute of Object.values(nested.block.attributes ?? {})) {
    if (attribute.required || attribute.optional) attribute.forces_replacement = true;
  }
  Object.values(nested.block.block_types ?? {}).forEach(forceAll);
}
