// The page's Session, from the built engine.

import { Session } from "../../../www/package/node.js";

export { Session };

const project = (files) => ({ files: new Map(Object.entries(files)), options: { env: [], args: [] } });

/** With nothing applied. */
export function sessionOf(files) {
  const session = new Session();
  session.setProject(project(files));
  return session;
}

export function sessionBetween(baseline, edited) {
  const session = new Session();
  session.setBaseline(baseline);
  session.setProject(edited);
  return session;
}

/** With `applied` applied, and then `edits` made to those files. */
export function sessionAfter(applied, edits = {}, snapshot = undefined) {
  return sessionBetween({ ...project(applied), snapshot }, project({ ...applied, ...edits }));
}

/** The English of one of the engine's messages. */
export function english({ template, arguments: values }) {
  const named = new Map(values.map(([name, value]) => [name, typeof value === "string" ? value : english(value)]));
  return template.replace(/\{(\w+)\}/g, (hole, name) => named.get(name) ?? hole);
}
