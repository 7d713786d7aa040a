// A small project as data, drawn from a seed, and the edits that people make to one.

const WORDS = ["alder", "birch", "cedar", "elm", "fir", "oak", "10", "9", "a b"];
const REPETITIONS = [
  "",
  "",
  "count = length(var.names)",
  "count = length(var.names)",
  "count = var.size",
  "count = var.on ? 1 : 0",
  "for_each = toset(var.names)",
  "for_each = var.ports",
  "for_each = { for at, name in var.names : at => name }",
  "for_each = { for host in var.hosts : host.name => host }",
];

export const kindOf = (block) => block.repetition.split(" ")[0];
export const addressOf = (block) => `${block.isCall ? "module" : "terraform_data"}.${block.name}`;

export function drawProject(random) {
  const project = { values: drawValues(random), names: 0 };
  project.child = drawModule(random, project, { resources: 1 + random.below(2), calls: 0 });
  project.root = drawModule(random, project, { resources: 1 + random.below(3), calls: random.pick([0, 0, 1, 1, 2]) });
  return project;
}

function drawValues(random) {
  const words = (most) => random.shuffled(WORDS).slice(0, random.below(most + 1));
  return {
    names: [...new Set([random.pick(WORDS), ...words(3)])],
    ports: Object.fromEntries(words(3).map((word) => [word, random.pick([22, 80, 443])])),
    hosts: words(3).map((name) => ({ name, ...(random.chance(0.5) ? { disks: [name, "data"] } : {}) })),
    size: random.below(3),
    on: random.chance(0.7),
    rev: "v1",
    secret: "s1",
  };
}

function drawModule(random, project, { resources, calls }) {
  const module = { blocks: [], outputs: [], statements: [] };
  for (const isCall of random.shuffled([...Array(resources).fill(false), ...Array(calls).fill(true)])) {
    module.blocks.push(drawBlock(random, project, module.blocks, isCall));
  }
  for (let left = random.below(3); left > 0; left--) module.outputs.push(drawOutput(random, project, module));
  return module;
}

function drawBlock(random, project, earlier, isCall, name = `b${project.names++}`) {
  const block = { name, isCall, repetition: random.pick(REPETITIONS), lines: [], lifecycle: [] };
  const source = random.pick(earlier);
  if (source && kindOf(source) && random.chance(0.2)) {
    block.repetition =
      kindOf(source) === "count" ? `count = length(${addressOf(source)})` : `for_each = ${addressOf(source)}`;
  }
  const value = () => drawValue(random, block, earlier, 2);
  if (isCall) {
    block.lines.push(`rev = ${random.pick(["var.rev", '"fixed"', own(random, block, true)])}`);
    if (random.chance(0.6)) block.lines.push("names = var.names");
    if (random.chance(0.3)) block.lines.push("size = var.size");
    if (random.chance(0.5)) block.lines.push(`extra = ${value()}`);
  } else {
    if (random.chance(0.7)) block.lines.push(`input = ${value()}`);
    if (random.chance(0.5)) block.lines.push(`triggers_replace = ${value()}`);
    while (random.chance(0.3)) block.lifecycle.push(drawLifecycle(random, block, earlier));
    block.lifecycle = [...new Map(block.lifecycle.map((line) => [line.split(" ")[0], line])).values()];
  }
  if (source && random.chance(0.15)) block.lines.push(`depends_on = [${addressOf(source)}]`);
  return block;
}

/** What tells this instance from the others. */
function own(random, block, asText = false) {
  if (block.repetition.includes("length(var.names)"))
    return random.pick(["var.names[count.index]", '"n${count.index}"']);
  if (kindOf(block) === "count") return random.pick(["count.index", "element(var.names, count.index)"]);
  if (kindOf(block) === "for_each") return asText ? "each.key" : random.pick(["each.key", "each.value"]);
  return "var.rev";
}

function reading(random, block, source) {
  const address = addressOf(source);
  const attribute = source.isCall ? "echo" : random.pick(["id", "input", "output", "triggers_replace"]);
  const whole = {
    count: [`${address}[*].${attribute}`, `try(${address}[0].${attribute}, null)`, `length(${address})`],
    for_each: [`values(${address})[*].${attribute}`, `{ for key, it in ${address} : key => it.${attribute} }`],
  }[kindOf(source)] ?? [`${address}.${attribute}`];
  if (block && kindOf(source) && source.repetition === block.repetition && random.chance(0.8)) {
    return `${address}[${kindOf(source) === "count" ? "count.index" : "each.key"}].${attribute}`;
  }
  const wrong = [
    `${address}.${attribute}`,
    `${address}[1].${attribute}`,
    `${address}[*].${attribute}`,
    `${address}.nope`,
  ];
  return random.pick(random.chance(0.04) ? wrong : whole);
}

function drawValue(random, block, earlier, depth) {
  const inner = () => drawValue(random, block, earlier, depth - 1);
  const choices = [
    () => (block ? own(random, block) : "var.names"),
    () => (block ? own(random, block) : "var.size"),
    () =>
      random.pick([
        "var.rev",
        "var.names",
        "var.ports",
        "var.hosts",
        "var.extra",
        "local.label",
        "var.on ? var.rev : null",
      ]),
    () =>
      random.pick(["var.secret", "toset(var.names)", "jsonencode(var.ports)", 'join("\\n", var.names)', "var.size"]),
  ];
  if (earlier.length > 0) choices.push(...Array(4).fill(() => reading(random, block, random.pick(earlier))));
  if (depth > 0)
    choices.push(
      () => `[${inner()}, ${inner()}]`,
      () => `{ name = ${inner()}, more = ${inner()} }`,
    );
  return random.pick(choices)();
}

function drawLifecycle(random, block, earlier) {
  const rule = (kind, condition) => `${kind} {\ncondition = ${condition}\nerror_message = "Not so."\n}`;
  const trigger = random.pick(earlier.filter((source) => !source.isCall));
  const key = { count: "[count.index]", for_each: "[each.key]" }[kindOf(block)] ?? "";
  const paired = trigger?.repetition === block.repetition ? key + random.pick(["", ".id", ".input", ".output"]) : "";
  return random.pick([
    "create_before_destroy = true",
    "create_before_destroy = true",
    `ignore_changes = ${random.pick(["[input]", "[triggers_replace]", "all", "[input.name]", "[input[0]]", '[input["elm"]]'])}`,
    trigger ? `replace_triggered_by = [${addressOf(trigger)}${paired}]` : "ignore_changes = [input]",
    random.chance(0.3) ? "prevent_destroy = true" : rule("precondition", 'var.rev != "v3"'),
    rule("postcondition", random.pick(['self.id != ""', 'self.output != "v2"', 'self.input != "elm"'])),
  ]);
}

function drawOutput(random, project, module) {
  const value = drawValue(random, null, module.blocks, 1);
  return { name: `o${project.names++}`, value, sensitive: random.chance(value.includes("secret") ? 0.9 : 0.3) };
}

export function editValues(random, { values }) {
  const fresh = random.pick(WORDS.filter((word) => !values.names.includes(word))) ?? "yew";
  const at = random.below(values.names.length);
  random.pick([
    () => values.names.length > 1 && values.names.splice(at, 1),
    () => values.names.length > 1 && values.names.shift(),
    () => values.names.splice(at, 0, fresh),
    () => values.names.splice(at, 1, fresh),
    () => (values.names = random.shuffled(values.names)),
    () => Object.assign(values, (({ ports, hosts }) => ({ ports, hosts }))(drawValues(random))),
    () => Object.assign(values, { size: random.below(4), on: !values.on }),
    () => Object.assign(values, { rev: random.pick(["v2", "v2", "v3"]), secret: random.pick(["s1", "s2"]) }),
  ])();
}

export function editConfiguration(random, project) {
  const module = random.chance(0.75) ? project.root : project.child;
  const at = random.below(module.blocks.length);
  const block = module.blocks[at];
  const address = addressOf(block);
  const key = () => random.pick(["", "[0]", "[1]", `["${random.pick(project.values.names)}"]`]);
  const moved = (from, to) => module.statements.push(`moved {\nfrom = ${from}\nto = ${to}\n}`);
  const redrawFrom = (start) => {
    for (let later = start; later < module.blocks.length; later++) {
      const { isCall, name, repetition, lines, lifecycle } = module.blocks[later];
      if (later === start || [repetition, ...lines, ...lifecycle].join().includes(address)) {
        module.blocks[later] = drawBlock(random, project, module.blocks.slice(0, later), isCall, name);
      }
    }
    module.outputs = module.outputs.map(({ name }) => ({ ...drawOutput(random, project, module), name }));
  };
  random.pick([
    () => redrawFrom(at),
    () => {
      redrawFrom(at);
      if (kindOf(block) !== kindOf(module.blocks[at])) moved(address + key(), address + key());
    },
    () => {
      const name = `b${project.names++}`;
      const renamed = JSON.parse(JSON.stringify(module).replaceAll(new RegExp(`\\b${block.name}\\b`, "g"), name));
      Object.assign(module, { blocks: renamed.blocks, outputs: renamed.outputs });
      const suffix = () => (random.chance(0.75) ? "" : key());
      if (random.chance(0.75)) moved(address + suffix(), addressOf(module.blocks[at]) + suffix());
    },
    () => {
      if (module.blocks.length === 1) return;
      module.blocks.splice(at, 1);
      redrawFrom(at);
      const forget = `removed {\nfrom = ${address}\nlifecycle {\ndestroy = ${random.chance(0.3)}\n}\n}`;
      if (random.chance(0.5)) module.statements.push(forget);
    },
    () => module.blocks.push(drawBlock(random, project, module.blocks, module === project.root && random.chance(0.2))),
    () => (random.chance(0.5) ? module.outputs.pop() : module.outputs.push(drawOutput(random, project, module))),
  ])();
}
