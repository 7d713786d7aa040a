// A conformance case without answers: files and data sources are applied, then changed behind Terraform's back.

/** Each has two instances at first. `var.size` takes the second away. */
const REPETITIONS = [
  { line: "", keys: [""], own: '""' },
  { line: "", keys: [""], own: '""' },
  { line: "count = var.size", keys: [0, 1], own: "count.index" },
  { line: 'for_each = toset(slice(["a", "b", "c"], 0, var.size))', keys: ["a", "b"], own: "each.key" },
];
const ATTRIBUTES = {
  local_file: ["content", "id", "filename"],
  "data.local_file": ["content", "id"],
  terraform_data: ["output", "input"],
  null_resource: ["triggers.text"],
  module: ["result"],
};
const VARIABLES =
  'variable "size" { default = 2 }\nvariable "text" { default = "one" }\nvariable "at" { default = "" }';

const addressOf = ({ type, name }) => `${type}.${name}`;
const instanceOf = (block, key) => addressOf(block) + (key === "" ? "" : `[${JSON.stringify(key)}]`);

/** One attribute of one instance, or of all. */
function reading(random, block, source, attribute = random.pick(ATTRIBUTES[source.type])) {
  const { line, keys, own } = source.repetition;
  if (!line) return `${addressOf(source)}.${attribute}`;
  if (block?.repetition === source.repetition && random.chance(0.6)) return `${addressOf(source)}[${own}].${attribute}`;
  if (attribute === "filename" || random.chance(0.5)) return `${instanceOf(source, keys[0])}.${attribute}`;
  return `join("+", [for it in ${addressOf(source)} : it.${attribute}])`;
}

function drawBlock(random, earlier, types) {
  const files = earlier.filter(({ type }) => type === "local_file");
  const type = files.length > 0 ? random.pick(types) : "local_file";
  const block = { type, name: `b${earlier.length}`, repetition: random.pick(REPETITIONS) };
  const source = random.pick(earlier);
  const text = source && random.chance(0.75) ? reading(random, block, source) : random.pick(["var.text", '"fixed"']);
  const place = `\${var.at}${block.name}\${${block.repetition.own}}`;
  const body = {
    local_file: () => `filename = "${place}.txt"\ncontent = ${text}`,
    "data.local_file": () => `filename = ${reading(random, block, random.pick(files), "filename")}`,
    terraform_data: () =>
      `${random.pick(["input", "input", "triggers_replace"])} = ${text}`.replace(/^t/, 'input = ""\nt'),
    null_resource: () => `triggers = { text = ${text} }`,
    module: () => `source = "./child"\nat = "${place}-"\ntext = ${text}`,
  }[type]();
  const waits = source && random.chance(0.2) ? `depends_on = [${addressOf(random.pick(earlier))}]` : "";
  const kind = { module: "module", "data.local_file": 'data "local_file"' }[type] ?? `resource "${type}"`;
  return {
    ...block,
    text: [`${kind} "${block.name}" {`, block.repetition.line, body, waits, "}"].filter(Boolean).join("\n"),
  };
}

function drawModule(random, count, types) {
  const blocks = [];
  while (blocks.length < count) blocks.push(drawBlock(random, blocks, types));
  const outputs = blocks.map(
    (_, at) => `output "result" { value = ${reading(random, null, random.pick(blocks.slice(0, at + 1)))} }`,
  );
  // Nothing reads a later block, so any number of them can go from the end.
  const write = (kept) => [VARIABLES, ...blocks.slice(0, kept).map(({ text }) => text), outputs[kept - 1]].join("\n");
  return { blocks, write };
}

/** Every resource instance of the first apply. */
function instancesOf(blocks, child) {
  return blocks.flatMap((block) =>
    block.repetition.keys.flatMap((key) => {
      const [address, file] = [instanceOf(block, key), `${block.name}${key}`];
      if (block.type !== "module") return [{ type: block.type, address, file: `${file}.txt` }];
      return instancesOf(child).map((inner) => ({
        ...inner,
        address: `${address}.${inner.address}`,
        file: `${file}-${inner.file}`,
      }));
    }),
  );
}

export function generateDrift(random) {
  const resources = ["local_file", "data.local_file", "data.local_file", "terraform_data", "null_resource"];
  const child = drawModule(random, 1 + random.below(3), resources);
  const root = drawModule(random, 2 + random.below(3), [...resources, "module", "module"]);
  const instances = instancesOf(root.blocks, child.blocks);
  const sections = [];
  const write = (path, text) => sections.push({ path, lines: text.split("\n") });
  const run = (command) => sections.push({ command, lines: [] });
  const any = (wanted = () => true) => random.pick(instances.filter(wanted)).address;

  write("main.tf", root.write(root.blocks.length));
  write("child/main.tf", child.write(child.blocks.length));
  run("terraform apply -auto-approve");
  const files = instances.filter(({ type }) => type === "local_file").map(({ file }) => file);
  for (const file of random.shuffled(files).slice(0, random.below(4))) {
    if (random.chance(0.7)) run(`rm ${file}`);
    else write(file, "edited");
  }
  if (random.chance(0.2)) run(`terraform taint '${any(({ type }) => !type.startsWith("data."))}'`);
  if (random.chance(0.2)) run(`terraform state rm '${any()}'`);
  if (random.chance(0.25)) write("main.tf", root.write(root.blocks.length - 1));
  if (random.chance(0.4)) write("terraform.tfvars", random.pick(['text = "two"', "size = 1", "size = 3"]));

  const target = () => `'-target=${random.chance(0.5) ? any() : addressOf(random.pick(root.blocks))}'`;
  const mode = random.pick(["", "", "", "-refresh-only", "-destroy", "-refresh=false"]);
  run(["terraform plan -out=p", mode, random.chance(0.35) && target()].filter(Boolean).join(" "));
  for (const command of ["show -json p", "apply p", "state list", "output -json", "plan"]) run(`terraform ${command}`);
  return { heading: ["A generated project that drifts.", ""], compare: "exact", sections };
}
