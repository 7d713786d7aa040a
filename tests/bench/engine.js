// Times `Workspace.run` in the built wasm, beside real Terraform if there is one.

import { resolve } from "node:path";
import { TerraformWorkspace } from "../conformance/lib/terraform.mjs";
import { freshEngine } from "../unit/lib/engine.js";
import { SHAPES, WORKLOADS, median, prepare, prepareShape } from "./workloads.js";

const MEGABYTE = 2 ** 20;
const times = (count, measure) => Array.from({ length: count }, measure);

/** A warm engine with the workload applied. */
async function warmed(workload, size) {
  const { Workspace, memory } = await freshEngine();
  const atStart = memory.buffer.byteLength;
  const plan = prepare(new Workspace(), workload, size);
  const runs = Math.min(2000, Math.max(15, Math.round(100_000 / size)));
  times(runs, plan);
  return { plan, runs, total: memory.buffer.byteLength, grown: memory.buffer.byteLength - atStart };
}

/** The median of each measure. They take turns, so that a slow spell of the machine weighs on all of them. */
function inTurns(turns, ...measures) {
  const rounds = times(turns, () => measures.map((measure) => measure()));
  return measures.map((_, at) => median(rounds.map((round) => round[at])));
}

function besideTerraform(prefix, size, measure) {
  if (!prefix) return inTurns(9, measure);
  const workspace = new TerraformWorkspace(resolve(prefix));
  try {
    return inTurns(9, measure, prepare(workspace, WORKLOADS["counted list"], size));
  } finally {
    workspace.free();
  }
}

export async function compareWithTerraform(prefix) {
  const rows = [];
  for (const instances of [3, 100, 1000]) {
    const { plan, runs } = await warmed(WORKLOADS["counted list"], instances);
    const [milliseconds, real] = besideTerraform(prefix, instances, () => median(times(runs, plan)));
    const beside = real ? { "Terraform, ms": Math.round(real), "times faster": Math.round(real / milliseconds) } : {};
    rows.push({ instances, "planground, ms": Number(milliseconds.toFixed(2)), ...beside });
  }
  return rows;
}

export async function measureScaling() {
  const rows = [];
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const [small, large] = [await warmed(workload, 1000), await warmed(workload, 10_000)];
    [small.milliseconds, large.milliseconds] = inTurns(21, () => median(times(9, small.plan)), large.plan);
    const rounded = (value) => Number(value.toFixed(1));
    rows.push({
      workload: name,
      "1,000, ms": rounded(small.milliseconds),
      "10,000, ms": rounded(large.milliseconds),
      "time ratio": rounded(large.milliseconds / small.milliseconds),
      "memory ratio": rounded(large.grown / small.grown),
      "10,000, MB": rounded(large.total / MEGABYTE),
    });
  }
  return rows;
}

export async function measureShapes() {
  const { Workspace } = await freshEngine();
  return Object.entries(SHAPES).map(([name, shape]) => {
    const [small, large] = inTurns(
      9,
      ...[shape.size / 10, shape.size].map((size) => prepareShape(new Workspace(), shape, size)),
    );
    const figures = { "a tenth, ms": small, "whole, ms": large, ratio: large / small };
    return {
      shape: name,
      size: shape.size,
      ...Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toFixed(1))])),
    };
  });
}

export async function measureMemoryOverTime() {
  const { Workspace, memory } = await freshEngine();
  const plan = prepare(new Workspace(), WORKLOADS["counted list"], 100);
  let replans = 0;
  return [100, 1000, 10_000].map((upTo) => {
    for (; replans < upTo; replans++) plan();
    return { replans, bytes: memory.buffer.byteLength };
  });
}
