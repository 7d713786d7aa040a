// How the work that tries several plans grows with the list: converting a block, and comparing it both ways.

import { sessionAfter } from "../unit/lib/session.js";
import { median, names, WORKLOADS } from "./workloads.js";

const SIZES = [300, 3000];
const TURNS = 5;
const JOBS = {
  convert: (session) => session.conversion(session.repairs().counted[0]),
  compare: (session) => session.compareRepetitions(),
};

function timeOf(job, { files, values }, size) {
  const [applied, edited] = [names(size), names(size).slice(1)].map((list) => ({ "terraform.tfvars": values(list) }));
  const session = sessionAfter({ ...files, ...applied }, edited);
  session.replan();
  const start = performance.now();
  const { obstacle } = job(session);
  const elapsed = performance.now() - start;
  session.free();
  if (obstacle) throw new Error(obstacle.template);
  return elapsed;
}

export function measureRepairs() {
  return ["counted list", "counted module"].flatMap((workload) =>
    Object.entries(JOBS).map(([name, job]) => {
      const rounds = Array.from({ length: TURNS }, () => SIZES.map((size) => timeOf(job, WORKLOADS[workload], size)));
      const [small, large] = SIZES.map((_, at) => median(rounds.map((round) => round[at])));
      const times = { "300, ms": Math.round(small), "3,000, ms": Math.round(large) };
      return { workload, job: name, ...times, "time ratio": Number((large / small).toFixed(1)) };
    }),
  );
}
