// Asks the provider what it refuses, through `terraform validate` on one small file for each question.
// Its errors name the allowed words, the bounds and the arguments that go together. Others are left to aws-rules.txt.

import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BAD_VALUES = [
  { text: "é ?", number: -987654 },
  { text: "z".repeat(1100), number: 987654321 },
];
const FILLER = { text: "filler", number: 1 };
const EMPTY = { text: "", number: 1 };
const IS_ABOUT_BAD_VALUE = /é \?|z{1100}|987654/;

/** The titles that the catalogue has words for. */
const TITLES = [
  [
    /^expected (\S+) to be one of \[(.*)\], got /,
    (_, list) => `values=${list.replaceAll('"', "").replaceAll(" ", "|")}`,
  ],
  [/^expected (\S+) to be in the range \((-?\d+) - (\d+)\)/, (_, least, most) => `range=${least}|${most}`],
  [/^expected (\S+) to be at least \((-?\d+)\)/, (_, least) => `range=${least}`],
  [/^expected length of (\S+) to be in the range \((\d+) - (\d+)\)/, (_, least, most) => `length=${least}|${most}`],
  [/^expected (\S+) to contain a valid (IPv[46]) address/, (_, version) => `address=${version}`],
  [/^expected (\S+) to be one of '', 'true', or 'false'/, () => "form=flag"],
  [/^"(\S+)" .* is an invalid ARN/, () => "form=arn"],
];

/** Gives a map from dotted paths to the catalogue's words. */
export function checksOf({ type, schema }, workspace) {
  const words = new Map();
  const learn = (path, word) => words.set(path.join("."), new Set(words.get(path.join("."))).add(word));
  const ask = (questions) => validate(type, schema.block, questions, workspace);
  const members = [...membersOf(schema.block, [])];
  const alone = members.flatMap((member) => BAD_VALUES.map((value) => ({ ...member, value, given: [member.path] })));
  const answers = ask([...alone, { given: [] }]);
  learnValues([...answers, ...ask(answers.flatMap(accompanied))], ask, learn, type);
  learnCompany(answers, members, ask, learn);
  return words;
}

const isCommon = (name, path) => path.length === 0 && ["id", "region", "tags_all"].includes(name);
const blocksOf = (block) => Object.entries(block.block_types ?? {}).filter(([name]) => name !== "timeouts");
const attributesOf = (block, path) =>
  Object.entries(block.attributes ?? {}).filter(
    ([name, { required, optional }]) => (required || optional) && !isCommon(name, path),
  );
const pathOf = (key) => key.split(".0.");
const parentOf = (path) => path.slice(0, -1).join(".");

function* membersOf(block, path) {
  for (const [name, { type }] of attributesOf(block, path)) yield { path: [...path, name], type };
  for (const [name, nested] of blocksOf(block)) {
    yield { path: [...path, name] };
    yield* membersOf(nested.block, [...path, name]);
  }
}

function literal(type, value) {
  if (typeof type === "string") return { string: value.text, number: value.number, bool: true }[type];
  const [kind, inner] = type;
  if (kind !== "object") return kind === "map" ? { key: literal(inner, value) } : [literal(inner, value)];
  return Object.fromEntries(Object.entries(inner).map(([name, field]) => [name, literal(field, value)]));
}

/** What is required and what is `given`. All are known, since the provider skips a block that holds an unknown. */
function body(block, path, question) {
  const isGiven = (name) => question.given.some((given) => [...path, name].every((step, at) => given[at] === step));
  const attributes = attributesOf(block, path).filter(([name, { required }]) => required || isGiven(name));
  const blocks = blocksOf(block).filter(([name, { min_items }]) => min_items || isGiven(name));
  return [
    ...attributes.map(([name, { type }]) => {
      const isAsked = String(question.path) === String([...path, name]);
      return `${name} = ${JSON.stringify(literal(type, (isAsked && question.value) || FILLER))}`;
    }),
    ...blocks.flatMap(([name, nested]) => [`${name} {`, ...body(nested.block, [...path, name], question), "}"]),
  ];
}

/** Each question with its `errors`. */
function validate(type, block, questions, { folder, terraform }) {
  if (questions.length === 0) return [];
  for (const name of readdirSync(folder)) if (name.endsWith(".tf")) rmSync(join(folder, name));
  for (const [at, question] of questions.entries()) {
    writeFileSync(
      join(folder, `${at}.tf`),
      [`resource "${type}" "q${at}" {`, ...body(block, [], question), "}"].join("\n"),
    );
  }
  const errors = JSON.parse(terraform("validate", "-json")).diagnostics.filter(({ severity }) => severity === "error");
  if (errors.some(({ summary }) => summary === "Plugin did not respond"))
    throw new Error(`${type} crashed the provider`);
  const about = (at) => errors.filter(({ range }) => range?.filename === `${at}.tf`);
  return questions.map((question, at) => ({ ...question, errors: about(at) }));
}

/** The question again, with the arguments that must come with it: without them its value is not looked at. */
function accompanied(question) {
  const start = `"${question.path?.join(".0.")}": all of`;
  const list = question.errors.find(({ detail }) => detail.startsWith(start))?.detail.split("`")[1];
  return list ? [{ ...question, given: [question.path, ...list.split(",").map(pathOf)] }] : [];
}

function recognise({ summary }, path) {
  const [pattern, word] = TITLES.find(([pattern]) => pattern.test(summary)) ?? [];
  const [, place, ...parts] = pattern?.exec(summary) ?? [];
  const isAbout = place?.replace(/\.0$/, "").split(".").at(-1) === path.at(-1);
  return isAbout ? { word: word(place, ...parts), place } : undefined;
}

function learnValues(answers, ask, learn, kind) {
  const retries = new Map();
  for (const { path, type, errors } of answers.filter(
    (answer) => answer.type && !String(answer.type).includes("object"),
  )) {
    const found = errors.filter(
      ({ summary }) => IS_ABOUT_BAD_VALUE.test(summary) || new RegExp(`[ ".]${path.at(-1)}[ "]`).test(summary),
    );
    const isText = String(type).endsWith("string");
    for (const error of found) {
      // A number with two errors may pass by either rule.
      const { word, place } = (isText || found.length === 1 ? recognise(error, path) : undefined) ?? {};
      if (!word) {
        console.error(`no word: ${kind} ${path.join(".")}: ${error.summary.replace(/z{1100}/g, "z...")}`);
        continue;
      }
      learn(path, word);
      if (place === path.at(-1) && (path.length > 1 || type !== "string") && isText) learn(path, "named-alone");
      const retry = (text, then) =>
        retries.set(`${path} ${then}`, { path, value: { ...EMPTY, text }, given: [path], then });
      const [, first] = /^values=([^|]*[a-z][^|]*)/i.exec(word) ?? [];
      if (first) retry(first === first.toUpperCase() ? first.toLowerCase() : first.toUpperCase(), "any-case");
      if (isText && /^(values=(?!.*\|$)|address)/.test(word)) retry("", "or-empty");
    }
  }
  for (const { path, errors, then } of ask([...retries.values()])) {
    const isPreempted = errors.some(({ detail }) => detail.startsWith(`"${path.join(".0.")}":`));
    if (!isPreempted && !errors.some((error) => recognise(error, path))) learn(path, then);
  }
}

function learnCompany(answers, members, ask, learn) {
  const learnSiblings = (path, word, others) => {
    const names = others.filter((other) => parentOf(other) === parentOf(path)).map((other) => other.at(-1));
    const rest = names.filter((name) => name !== path.at(-1));
    if (rest.length > 0 && (word === "conflicts" || names.length === others.length))
      learn(path, `${word}=${rest.join("|")}`);
  };
  for (const { summary, detail } of answers.flatMap(({ errors }) => errors)) {
    const [, key, how, list] = /^"(\S+)": (all|one) of `([^`]+)` must be specified/.exec(detail) ?? [];
    const word = how === "all" ? "with" : summary === "Missing required argument" ? "needs" : "either";
    if (key) learnSiblings(pathOf(key), word, list.split(",").map(pathOf));
  }

  // An error names one conflict of an argument, so each one that is found is left out of that argument's next question.
  const conflictsIn = ({ errors }) =>
    errors.flatMap(({ detail }) => {
      const [, key, other] = /^"(\S+)": conflicts with (\S+)/.exec(detail) ?? [];
      return key ? [{ path: pathOf(key), other: pathOf(other) }] : [];
    });
  const siblings = (parent) => members.map(({ path }) => path).filter((path) => parentOf(path) === parent);
  const without = (path, others) => {
    const isKept = (sibling) => !others.some((other) => sibling.every((step, at) => other[at] === step));
    return { path, others, given: siblings(parentOf(path)).filter(isKept) };
  };
  const parents = [...new Set(members.map(({ path }) => parentOf(path)))];
  let pending = ask(parents.map((parent) => ({ parent, given: siblings(parent) })))
    .flatMap((answer) => conflictsIn(answer).filter(({ path }) => parentOf(path) === answer.parent))
    .map(({ path, other }) => without(path, [other]));
  while (pending.length > 0) {
    pending = ask(pending).flatMap((answer) => {
      const isNew = (other) => !answer.others.some((known) => String(known) === String(other));
      const next = conflictsIn(answer).find(({ path, other }) => String(path) === String(answer.path) && isNew(other));
      if (!next) learnSiblings(answer.path, "conflicts", answer.others);
      return next ? [without(answer.path, [...answer.others, next.other])] : [];
    });
  }
}
