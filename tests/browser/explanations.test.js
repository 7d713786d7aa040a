import assert from "node:assert/strict";
import { createScenario } from "../../www/src/model/index.ts";
import { encodeFragment } from "../../www/src/share/index.ts";
import { eventually, open, test } from "./lib/harness.js";

const MAIN = `locals { names = ["alder"] }
output "first" { value = local.nmaes }
`;
const TITLE = "Reference to undeclared local value";
const EXPLANATIONS = {
  en: "No locals block of this module sets nmaes. Did you mean names?",
  fr: "Aucun bloc locals de ce module ne définit nmaes. Vouliez-vous dire names\u00a0?",
  ja: "このモジュールのどの locals ブロックにも nmaes はありません。names の間違いではありませんか？",
};

const openIn = async (locale) =>
  open(await encodeFragment(createScenario({ files: new Map([["main.tf", MAIN]]) })), { locale });

async function expectExplanation(page, language) {
  const problem = page.locator(".problem").first();
  const explanation = problem.locator(".prose").first();
  await eventually(async () => assert.equal(await explanation.textContent(), EXPLANATIONS[language]));
  assert.deepEqual(await explanation.locator("code").allTextContents(), ["locals", "nmaes", "names"]);
  const languageOf = (element) => element.closest("[lang]").lang;
  assert.equal(await explanation.evaluate(languageOf), language);
  assert.equal(await problem.getByText(TITLE).evaluate(languageOf), "en");
}

for (const language of ["fr", "ja"]) {
  test(`an error is explained in ${language}, under its English title`, async () => {
    await expectExplanation(await openIn(language), language);
  });
}

test("an explanation on the screen follows a switch of language", async () => {
  const page = await openIn("en");
  await expectExplanation(page, "en");
  await page.getByRole("combobox", { name: "Language" }).selectOption("ja");
  await expectExplanation(page, "ja");
});
