// The form of a type's id. Azure's and Google's providers spell it out when they are asked to import a wrong one.

import { azureIdIn } from "./samples.js";

const snakeCase = (text) => text.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export async function learnId(subject) {
  const read = { azurerm: azureTemplate, google: googleTemplate }[subject.plugin.provider.name];
  const id = subject.block.attributes?.id;
  if (!read || !id) return;
  // Google's last and loosest form takes anything without a slash.
  const errors = await subject.plugin.importErrors(subject.name, "/no//such//id/".repeat(4));
  const template = read(errors.map(({ text }) => text).join("\n"), subject);
  if (template) id.template = template;
}

function azureTemplate(complaint, subject) {
  const example = azureIdIn(complaint);
  if (!example) return undefined;
  subject.samples.choose("id", [example, example]);
  const has = (name) => subject.block.attributes[name]?.type === "string";
  const steps = example.split("/");
  const hole = (step, index) => {
    if (steps[index - 1] === "subscriptions") return "{setting:subscription_id}";
    if (steps[index - 1] === "resourceGroups" && index < steps.length - 1) {
      return has("resource_group_name") ? "{resource_group_name}" : "example";
    }
    if (!/Name$|Id$|Value$|^example-/.test(step)) return step;
    if (index === steps.length - 1) return has("name") ? "{name}" : "{uuid}";
    return has(snakeCase(step)) ? `{${snakeCase(step)}}` : "example";
  };
  return steps.map(hole).join("/");
}

function googleTemplate(complaint, subject) {
  const [, format] = /accepted formats: \[\^?(\S+?)\$?[ \]](?!\+)/.exec(complaint) ?? [];
  if (!format) return undefined;
  const hole = (_, name) => (subject.block.attributes[name]?.type === "string" ? `{${name}}` : "{digits:12}");
  const template = format.replace(/\(\?P<(\w+)>[^)]*\)/g, hole);
  return /^[\w{}:/.-]+$/.test(template) ? template : undefined;
}
