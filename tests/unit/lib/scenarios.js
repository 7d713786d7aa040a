import { deflateSync } from "node:zlib";
import { createScenario, example, withFile } from "../../../www/src/model/index.ts";

export const files = (object) => new Map(Object.entries(object));

/** The opening example with its first name removed. */
export const countTrap = withFile(example("count"), "terraform.tfvars", 'nodes = ["birch", "cedar"]\n');

/** Uses every field of the format. */
export const everything = createScenario({
  files: new Map([
    ["main.tf", '# été 日本語 🌳\r\nvariable "a" {}\n'],
    ["modules/app/main.tf", ""],
    ["__proto__", "\ud800"],
    ["prod.tfvars", "a = 2"],
  ]),
  options: {
    env: [{ name: "TF_VAR_a", value: "1" }],
    args: [
      { flag: "var-file", value: "prod.tfvars" },
      { flag: "var", value: "a=3" },
    ],
  },
  applied: {
    files: files({ "modules/app/main.tf": "", "prod.tfvars": "a = 1", "gone.tf": "# gone\n" }),
    options: { env: [], args: [{ flag: "var", value: "a=0" }] },
    snapshot: { state: '{"version":4}', written: files({ "../out.txt": "written" }) },
  },
  tab: "variables",
  open: ["prod.tfvars"],
});

/** A link made as docs/reference/links.md says, without the product's encoder. */
export function fragmentOf(content, pack = deflateSync) {
  const data = pack(content).toString("base64url");
  return `#v1.${data.length}.${data}`;
}

/** Whole numbers below a bound, the same on every run. */
export function seeded(seed) {
  return (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
}
