import { createScenario, textOf } from "../../../www/src/model/index.ts";
import { sharedScenario, shareRequest } from "../../../www/src/share/index.ts";
import { files } from "./scenarios.js";
import { Session, sessionBetween } from "./session.js";

export function scenarioOf(contents, { env = {}, args = [], ...options } = {}) {
  const pairs = Object.entries(env).map(([name, value]) => ({ name, value }));
  const given = args.map(([flag, value]) => ({ flag, value }));
  return createScenario({ files: files(contents), options: { env: pairs, args: given, ...options } });
}

/** The scenario after these lines in the page's terminal. */
export function afterTyping(scenario, ...lines) {
  for (const line of lines) {
    const reply = sessionBetween(scenario.applied, scenario).enter(line, { hidden: [], readOnly: [] });
    if (reply.exitCode !== 0) throw new Error(`${line}: ${JSON.stringify(reply.printed)}`);
    if (reply.changesBaseline) scenario = { ...scenario, applied: reply.baseline ?? null };
  }
  return scenario;
}

export const applied = (scenario) => afterTyping(scenario, "terraform apply -auto-approve");

export function share(scenario, options) {
  const shared = new Session().share(shareRequest(scenario, options));
  return { ...shared, scenario: sharedScenario(scenario, shared) };
}

export const headline = (scenario) => sessionBetween(scenario.applied, scenario).summary().headline;
export const allText = (map) => [...map].map(([path, content]) => `${path}\n${textOf(content)}`).join("\n");
