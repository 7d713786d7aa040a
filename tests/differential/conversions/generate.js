// A counted project as people write one, with edits to its list and the plan that each should give once converted.
// The plans follow from how the project is put together, and not from anything that the engine does.

const NAMES = ["ash", "elm", "fir", "oak", "yew", "bay", "web-1", "web-2", "db.main", "Ana Lee"];

/** What an item is, and the attributes that replace and that update its object. */
const ITEMS = [
  { make: (name) => name, forcing: (item) => item },
  { make: (_, at) => 8000 + 7 * at, forcing: (item) => item },
  {
    make: (name, at) => ({ name, size: at % 2 }),
    forcing: (item) => `${item}.name`,
    updating: "size",
  },
  {
    make: (name, at) => ({ description: `For ${name}`, port: 20 + at }),
    forcing: (item) => `${item}.port`,
    updating: "description",
  },
  {
    make: (name, at) => ({ note: name, port: 20 + (at >> 1), protocol: at % 2 ? "udp" : "tcp" }),
    forcing: (item) => `"\${${item}.protocol}/\${${item}.port}"`,
    updating: "note",
  },
  {
    make: (name, at) => ({ az: `z${at % 2}`, cidr: `10.0.${at}.0/24`, label: name }),
    forcing: (item) => `[${item}.cidr, ${item}.az]`,
    updating: "label",
  },
  {
    make: (name, at) => ({ meta: { name }, size: at % 2 }),
    forcing: (item) => `${item}.meta.name`,
    updating: "size",
  },
  {
    make: (name, at) => ({ name: `n${at % 5}`, type: at < 5 ? "A" : "TXT", value: name }),
    forcing: (item) => `[${item}.name, ${item}.type]`,
    updating: "value",
  },
  {
    make: (name, at) => ({ port: 20 + (at >> 1), cidrs: [`10.${at}.0.0/16`], note: name }),
    forcing: (item) => `[${item}.port, ${item}.cidrs]`,
    updating: "note",
  },
  { make: (name) => name, forcing: (item) => `md5(${item})` },
];

const json = (value) => JSON.stringify(value);

/** Where the list is written. Each gives the code that reads it, and for some items the files that hold them. */
const PLACES = [
  { list: "var.items", head: 'variable "items" {}', write: (items) => ({ values: `items = ${json(items)}` }) },
  { list: "local.items", write: (items) => ({ locals: `items = ${json(items)}` }) },
  {
    list: "var.site.items",
    head: 'variable "site" {}',
    write: (items) => ({ values: `site = ${json({ name: "shop", items })}` }),
  },
  {
    list: "local.data.items",
    write: (items) => ({
      locals: 'data = yamldecode(file("${path.root}/data.yaml"))',
      files: { "data.yaml": `items:\n${items.map((item) => `  - ${json(item)}\n`).join("")}` },
    }),
  },
  {
    list: "local.items",
    write: (items) => ({
      locals: 'items = jsondecode(file("${path.root}/data.json"))',
      files: { "data.json": `${JSON.stringify(items, null, 2)}\n` },
    }),
  },
  {
    list: "local.items",
    takes: (item) => typeof item === "string",
    head: 'variable "text" {}',
    write: (items) => ({ locals: 'items = split(",", var.text)', values: `text = ${json(items.join())}` }),
  },
];

function block(name, count, trigger, input) {
  const lines = Object.entries({ count, triggers_replace: trigger, input }).filter(([, code]) => code !== undefined);
  return `resource "terraform_data" "${name}" {\n${lines.map(([key, code]) => `  ${key} = ${code}\n`).join("")}}\n`;
}

export function generateCounted(random) {
  return random.chance(0.3) ? overDerivedList(random) : overWrittenList(random);
}

/** Ways to get from what the user writes to what is counted. `values` makes the former, and `objects` counts an item's. */
const DERIVATIONS = [
  {
    values: (names) => ({ sizes: Object.fromEntries(names.map((name) => [name, name.length])) }),
    node: ["length(var.sizes)", "keys(var.sizes)[count.index]", "values(var.sizes)[count.index]"],
    objects: () => 1,
  },
  {
    values: (names) => ({ people: names, roles: ["read", "write"] }),
    all: "setproduct(var.people, var.roles)",
    node: ["length(local.all)", '"${local.all[count.index][0]}:${local.all[count.index][1]}"'],
    objects: () => 2,
  },
  {
    values: (names) => ({ people: names, roles: ["read", "write", "own"] }),
    node: [
      "length(var.people) * length(var.roles)",
      "[var.people[floor(count.index / length(var.roles))], element(var.roles, count.index)]",
    ],
    objects: () => 3,
  },
  {
    values: (names) => ({ teams: names.map((name) => ({ name, people: ["ann", "bob"].slice(name.length % 2) })) }),
    all: "flatten([for team in var.teams : [for person in team.people : { team = team.name, person = person }]])",
    node: ["length(local.all)", "[local.all[count.index].team, local.all[count.index].person]"],
    objects: (name) => 2 - (name.length % 2),
  },
  {
    values: (names) => ({ size: names.length, names: [...names, "spare"] }),
    node: ["var.size", "var.names[count.index]"],
    objects: () => 1,
  },
  {
    values: (names) => ({ hosts: [{ name: "off", on: false }, ...names.map((name) => ({ name, on: true }))] }),
    all: "[for host in var.hosts : host.name if host.on]",
    node: ["length(local.all)", "local.all[count.index]"],
    objects: () => 1,
  },
];

function overDerivedList(random) {
  const { values, all, node, objects } = random.pick(DERIVATIONS);
  const shuffled = random.shuffled(NAMES);
  const names = shuffled.slice(0, 3 + random.below(3));
  const follower = random.pick([undefined, node[0], "length(terraform_data.node)"]);
  const code = [
    ...Object.keys(values(names)).map((name) => `variable "${name}" {}\n`),
    all && `locals {\n  all = ${all}\n}\n`,
    block("node", ...node),
    follower && block("record", follower, undefined, "terraform_data.node[count.index].id"),
  ];
  const written = (names) => ({ "terraform.tfvars.json": json(values(names)) });
  const edit = (names, plan) => ({ apply: (project) => ({ ...project, ...written(names) }), plan });
  const own = (name) => objects(name) * (follower ? 2 : 1);
  const at = random.below(names.length - 1);
  return {
    address: "terraform_data.node",
    files: { "main.tf": code.filter(Boolean).join("\n"), ...written(names) },
    edits: [
      edit(names.toSpliced(at, 1), [0, 0, own(names[at])]),
      edit(names.toSpliced(at, 0, shuffled.at(-1)), [own(shuffled.at(-1)), 0, 0]),
    ],
  };
}

function overWrittenList(random) {
  const kind = random.pick(ITEMS);
  const names = random.shuffled(NAMES);
  const items = names.slice(0, 3 + random.below(3)).map(kind.make);
  const place = random.pick(PLACES.filter(({ takes }) => takes?.(items[0]) ?? true));
  const inModule = random.chance(0.25);
  const list = inModule ? "var.list" : place.list;
  const read = (code, index = "count.index") =>
    random.chance(0.6) ? `${code}[${index}]` : `element(${code}, ${index})`;

  const item = read(list);
  const parts = [kind.forcing(item)];
  const [hasParallel, isDealt, usesNumber] = [0.3, 0.25, 0.25].map((odds) => random.chance(odds));
  if (hasParallel) parts.push(read("var.ips"));
  if (isDealt) parts.push('element(["za", "zb"], count.index)');
  if (usesNumber) parts.push(random.pick(['cidrsubnet("10.0.0.0/16", 8, count.index)', '"n${count.index + 1}"']));
  const length = `length(${list})`;
  const counts = [
    length,
    length,
    `var.on ? ${length} : 0`,
    "local.size",
    ...(hasParallel ? [`min(${length}, length(var.ips))`] : []),
  ];
  const count = random.pick(counts);

  // Each follower adds objects of the item's own.
  const followers = [
    [1, block("record", random.pick([count, "length(terraform_data.node)"]), read("terraform_data.node.*.id"))],
    [1, block("alarm", count, "terraform_data.node[count.index].id", '"on"')],
    [2, block("disk", `${length} * 2`, "[terraform_data.node[floor(count.index / 2)].id, count.index % 2]")],
    [
      1,
      `module "dns" {\n  source = "${inModule ? ".." : "."}/dns"\n  count = ${length}\n  target = terraform_data.node[count.index].id\n}\n`,
    ],
  ].filter(() => random.chance(0.3));
  const own = followers.reduce((sum, [objects]) => sum + objects, 1);
  const hasBalancer = random.chance(0.3);
  const body = [
    'variable "on" {\n  default = true\n}\n',
    hasParallel && 'variable "ips" {}\n',
    `locals {\n  size = ${length}\n}\n`,
    block("node", count, `[${parts.join(", ")}]`, kind.updating && `${item}.${kind.updating}`),
    ...followers.map(([, code]) => code),
    hasBalancer && block("balancer", undefined, undefined, "terraform_data.node[*].id"),
    random.chance(0.3) && 'output "first" {\n  value = terraform_data.node[0].id\n}\n',
  ];
  const code = body.filter(Boolean).join("\n");

  const ips = items.map((_, at) => `10.9.0.${at + 1}`);
  const passed = `  list = ${place.list}\n${hasParallel ? "  ips = var.ips\n" : ""}`;
  const call = `${hasParallel ? 'variable "ips" {}\n' : ""}module "site" {\n  source = "./site"\n${passed}}\n`;
  /** The files that hold the lists, which no conversion rewrites. */
  const lists = (items, ips) => {
    const { values = "", locals = "", files } = place.write(items);
    const second = hasParallel ? `ips = ${json(ips)}\n` : "";
    return {
      "lists.tf": `${place.head ?? ""}\nlocals {\n  ${locals}\n}\n`,
      "terraform.tfvars": `${values}\n${second}`,
      ...files,
    };
  };
  const files = {
    ...(inModule ? { "main.tf": call, "site/main.tf": `variable "list" {}\n${code}` } : { "main.tf": code }),
    "dns/main.tf": `variable "target" {}\n${block("entry", undefined, "var.target")}`,
    ...lists(items, ips),
  };

  const at = random.below(items.length - 1);
  const balancer = Number(hasBalancer);
  const edits = [{ files: lists(items.toSpliced(at, 1), ips.toSpliced(at, 1)), plan: [0, balancer, own] }];
  // With a map of old indexes, an item that is typed in is meant to fail until it has a number.
  if (!isDealt && !usesNumber && random.chance(0.5)) {
    const added = items.toSpliced(at, 0, kind.make(names.at(-1), 9));
    edits.push({ files: lists(added, ips.toSpliced(at, 0, "10.9.0.99")), plan: [own, balancer, 0] });
  } else if (kind.updating) {
    const changed = { ...items[at], [kind.updating]: kind.updating === "size" ? 5 : "Reworded" };
    edits.push({ files: lists(items.with(at, changed), ips), plan: [0, 1, 0] });
  }
  return {
    address: `${inModule ? "module.site." : ""}terraform_data.node`,
    files,
    edits: edits.map(({ files, plan }) => ({ apply: (project) => ({ ...project, ...files }), plan })),
  };
}
