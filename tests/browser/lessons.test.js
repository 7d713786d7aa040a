import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COURSE } from "../../www/src/views/lessons/order.ts";
import { afterTest, assertAccessible, eventually, open, requests, site, test } from "./lib/harness.js";
import { button, editor, expectPlan, expectText, paste } from "./lib/playground.js";
import { dialog, notice, offered, serveCourse, VALUES } from "./lib/sharing.js";
import { DIST, serveSite } from "./lib/site.js";

const ANSWER = 'nodes = ["alder", "birch", "cedar", "dogwood", "aspen"]';
const pane = (scope) => scope.locator(".lesson");
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const solved = (scope) => scope.locator(".lesson-verdict .notice.success");
const finding = (scope, text) => scope.locator(".lesson-finding", { hasText: text }).waitFor();
const isFocused = (locator) =>
  eventually(async () => assert.ok(await locator.evaluate((node) => node.matches(":focus"))));

async function predict(page, choice) {
  await page.getByRole("radio", { name: choice }).check();
  await button(page, "Show the plan").click();
}

test("a lesson is chosen, predicted and solved, and its progress survives a reload", async () => {
  const page = await open();
  await button(page, "Lessons").click();
  await dialog(page).getByRole("link", { name: "The count trap" }).click();
  await heading(page, "Predict").waitFor();
  assert.equal(new URL(page.url()).hash, "#lesson=count-trap");
  assert.equal(await page.locator(".status, .output, .plan-line").count(), 0);

  await predict(page, "Destroy one server.");
  await isFocused(heading(page, "Not this time."));
  assert.match(await page.locator(".lesson-choice.success").textContent(), /Destroy three/);
  await expectPlan(page, 2, 0, 3);

  await paste(page, VALUES, 'nodes = ["alder", "birch", "cedar", "dogwood"]');
  await finding(page, "aspen");
  assert.equal(await solved(page).count(), 0);
  await paste(page, VALUES, ANSWER);
  await solved(page).waitFor();

  await page.reload();
  await heading(page, "Not this time.").waitFor();
  await expectText(page, VALUES, ANSWER);
  await solved(page).getByRole("button", { name: "Next lesson" }).click();
  await isFocused(heading(page, "Names as addresses: for_each"));
  await page.reload();
  await button(page, "Lessons").click();
  await dialog(page).getByText(`1 of ${COURSE.length} solved`).waitFor();
  await dialog(page)
    .getByRole("link", { name: /The count trap ?Solved/ })
    .waitFor();
  await page.keyboard.press("Escape");
  await page.goBack();
  await expectText(page, VALUES, ANSWER);
  await button(page, "Leave the lessons").click();
  await pane(page).waitFor({ state: "detached" });
  await expectPlan(page);
});

test("brackets close by themselves while a lesson waits for the prediction", async () => {
  const page = await open("#lesson=count-trap");
  await heading(page, "Predict").waitFor();
  await paste(page, "terraform.tfvars", "nodes = ");
  await page.keyboard.type("[");
  await expectText(page, "terraform.tfvars", "nodes = []");
});

test("an error is not given away before the prediction", async () => {
  const page = await open("#lesson=list-refused");
  await heading(page, "Predict").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error, .problem").count(), 0);
  await predict(page, "An error.");
  await heading(page, "You predicted it.").waitFor();
  await page.locator(".cm-lintRange-error").first().waitFor();
  await finding(page, "Invalid for_each argument");
  assert.equal(await page.locator(".fixes").count(), 0);
});

test("applying the damage solves nothing; hints and the solution come on request, and Undo restores the work", async () => {
  const page = await open("#lesson=moved");
  await button(page, "Skip").click();
  await button(page, "Apply").click();
  await expectPlan(page);
  await paste(page, VALUES, 'nodes = ["alder"]');
  await notice(page, "the plan on screen is not the one that is graded");
  await button(page, "Bring back that state").click();
  await finding(page, '["alder", "birch", "cedar"]');
  for (const number of [1, 2]) {
    await button(page, "Show a hint").click();
    await isFocused(heading(page, `Hint ${number}`));
  }
  await button(page, "Show the solution").click();
  await button(page, "Put it in the editors").click();
  await solved(page).waitFor();
  await expectPlan(page, 0, 0, 1);
  await button(page, "Undo").first().click();
  await expectText(page, VALUES, 'nodes = ["alder"]');
  await solved(page).waitFor({ state: "detached" });
});

test("a right answer is not called solved beside a plan from another state", async () => {
  const page = await open("#lesson=count-trap");
  await button(page, "Skip").click();
  await button(page, "Apply").click();
  await expectPlan(page);
  await paste(page, VALUES, ANSWER);
  await eventually(async () => assert.equal(await page.locator(".lesson-goals .lesson-mark:not(.met)").count(), 0));
  assert.equal(await solved(page).count(), 0);
  await button(page, "Bring back that state").click();
  await solved(page).waitFor();
  await expectPlan(page, 1, 0, 0);
  await button(page, "Apply").click();
  await expectPlan(page);
  assert.equal(await solved(page).count(), 1);
});

test("Reset brings back the prediction, and a shared link the lesson", async () => {
  const page = await open("#lesson=count-trap", { viewport: { width: 390, height: 800 } });
  await button(page, "Skip").click();
  await paste(page, VALUES, ANSWER);
  await solved(page).waitFor();
  const other = await open(await offered(page, "Share", "Link"));
  await button(other, "Skip").click();
  await solved(other).waitFor();

  await other.locator(".lesson-verdict").getByRole("button", { name: "Next lesson" }).click();
  await heading(other, "Names as addresses: for_each").waitFor();
  assert.equal(await other.locator(".notice", { hasText: "Solved" }).count(), 0);
  await button(page, "Reset").click();
  await page.getByRole("radio").first().waitFor();
  assert.equal(await page.locator(".status, .output").count(), 0);
});

test("a lesson on values is solved by renaming a file and moving an option", async () => {
  const page = await open("#lesson=order-of-values");
  await button(page, "Skip").click();
  await button(page, "Rename or delete files").click();
  await button(page, "Rename 10-site.auto.tfvars").click();
  await page.getByRole("textbox", { name: "New path of 10-site.auto.tfvars" }).fill("site.auto.tfvars");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await finding(page, 'is "3 in tokyo", and should be "5 in tokyo"');
  await button(page, /^Run options/).click();
  await button(page, "Move option 2 up").click();
  await solved(page).waitFor();
});

test("every lesson opens by its link, and its solution solves it", async () => {
  const page = await open();
  for (const [index, { name }] of COURSE.entries()) {
    await page.goto(`${site.url}#lesson=${name}`);
    await page.locator(".lesson-place", { hasText: ` ${index + 1} of ` }).waitFor();
    if (await button(page, "Skip").isVisible()) await button(page, "Skip").click();
    await page.locator(".lesson-finding").waitFor();
    await button(page, "Show the solution").click();
    await button(page, "Put it in the editors").click();
    await solved(page).waitFor();
    assert.equal(await page.locator(".toasts .notice.error").count(), 0, name);
  }
});

test("the first load has no lesson in it, and an unknown lesson gets a message", async () => {
  const page = await open();
  await button(page, "Lessons").waitFor();
  const scripts = requests.filter((path) => path.endsWith(".js")).map((path) => path.split("/").at(-1));
  assert.ok(scripts.length > 0);
  const holdsLessons = (file) => readFileSync(join(DIST, "assets", file), "utf8").includes("## Task");
  assert.deepEqual(scripts.filter(holdsLessons), []);
  await page.goto(`${site.url}#lesson=nonsense`);
  await notice(page, "no lesson named nonsense");
  await expectPlan(page);
});

test("a lesson follows the language, and keeps its read-only files", async () => {
  const page = await open("#lesson=sensitive-keys", { locale: "ja" });
  await heading(page, "機密扱いのキー").waitFor();
  await page.getByRole("combobox").selectOption("fr");
  await heading(page, "Des clés secrètes").waitFor();
  await finding(page, "Le plan contient une erreur");
  await page.getByRole("tab", { name: "variables.tf" }).click();
  await eventually(async () => assert.equal(await editor(page, "variables.tf").getAttribute("aria-readonly"), "true"));
});

for (const colorScheme of ["light", "dark"]) {
  test(`no accessibility violation at any stage of a lesson, ${colorScheme}`, async () => {
    const page = await open("#lesson=count-trap", { colorScheme });
    await heading(page, "Predict").waitFor();
    await assertAccessible(page);
    await predict(page, "Destroy one server.");
    await button(page, "Show a hint").click();
    await finding(page, "Destroyed");
    await assertAccessible(page);
    await paste(page, VALUES, ANSWER);
    await solved(page).waitFor();
    await assertAccessible(page);
    await button(page, "Lessons").click();
    await dialog(page).waitFor();
    await assertAccessible(page);
  });
}

test("at 360 px a lesson is solved by touch, with no sideways scroll", async () => {
  const page = await open("", { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  const assertFits = async () => {
    for (const box of await page.locator("html, .frame, .lesson-body, .dialog-body").all()) {
      assert.ok(await box.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth && clientWidth <= 360));
    }
  };
  await button(page, "Lessons").tap();
  await dialog(page).waitFor();
  await assertFits();
  await dialog(page).getByRole("link", { name: "The count trap" }).tap();
  await page.getByRole("radio", { name: "Destroy three" }).tap();
  await button(page, "Show the plan").tap();
  await finding(page, "Destroyed");
  await assertFits();
  await paste(page, VALUES, ANSWER);
  await page.locator(".toasts").getByText("Solved").waitFor();
  await assertFits();
  await assertAccessible(page);
});

test("the element takes a folder's URL, shows its words as text, and fires solved", async () => {
  const copy = mkdtempSync(join(tmpdir(), "planground-"));
  afterTest(() => rmSync(copy, { recursive: true }));
  cpSync(DIST, copy, { recursive: true });
  cpSync(new URL("../fixtures/lesson-format-1", import.meta.url), join(copy, "pools"), { recursive: true });
  const markup = '<img src=x onerror="window.ran=1"> [a](javascript:window.ran=1) ![b](https://example.org/b.png)';
  const words = join(copy, "pools/en.md");
  const hostile = readFileSync(words, "utf8").replace(/^(# |- |1\. )(.*)$/gm, `$1$2 ${markup}`);
  writeFileSync(words, hostile.replace("## Question", "<script>window.ran=1</script>\n\n## Question"));
  const host = await serveSite(copy);
  afterTest(host.close);
  writeFileSync(
    join(copy, "course.html"),
    `<!doctype html><html lang="en"><title>Course</title><script type="module" src="embed.js"></script>
    <planground-example src="pools/"></planground-example><planground-example src="absent/"></planground-example>`,
  );

  const page = await open(`${host.url}course.html`);
  await page.evaluate(() => addEventListener("solved", ({ detail }) => (window.solved ??= []).push(detail)));
  await button(page, "Skip").click();
  await button(page, "Show a hint").click();
  await paste(page, "pools.tfvars", 'pools = ["green", "blue"]');
  await finding(page, "Value for undeclared variable");
  await page.getByRole("tab", { name: "old.auto.tfvars" }).click();
  await paste(page, "old.auto.tfvars", "");
  await solved(page).waitFor();
  await eventually(async () =>
    assert.deepEqual(await page.evaluate(() => window.solved), [{ lesson: "pools/", hints: 1, sawSolution: false }]),
  );

  assert.ok((await pane(page).textContent()).includes(`Other values work. ${markup}`));
  assert.equal(await page.getByText("Addresses", { exact: true }).count(), 0);
  assert.equal(await pane(page).locator("img, script, h2, h3").count(), 0);
  assert.deepEqual(
    await pane(page)
      .locator("a")
      .evaluateAll((links) => links.map(({ href }) => href)),
    ["https://example.org/"],
  );
  assert.deepEqual(await page.evaluate(() => [window.ran, localStorage.length, location.hash]), [undefined, 0, ""]);
  await page.locator("planground-example").last().scrollIntoViewIfNeeded();
  await page.getByRole("alert").filter({ hasText: "absent/lesson.json could not be read" }).waitFor();
});

test("a lesson's link works in an element and in a frame on another origin, under the policy", async () => {
  const page = await open(
    await serveCourse(`<script type="module" src="${site.url}embed.js"></script>
      <planground-example src="${site.url}#lesson=for-each"></planground-example>
      <iframe title="Lesson" width="600" height="700" src="${site.url}frame.html#lesson=flatten"></iframe>`),
  );
  await page.evaluate(() => {
    window.solved = [];
    addEventListener("solved", ({ detail }) => window.solved.push(detail.sawSolution));
    addEventListener("message", ({ data }) => data.planground === "solved" && window.solved.push(data.lesson));
  });
  for (const scope of [page, page.frameLocator("iframe")]) {
    await button(scope, "Show the solution").click();
    await button(scope, "Put it in the editors").click();
    await solved(scope).waitFor();
    await page.locator("iframe").scrollIntoViewIfNeeded();
  }
  await eventually(async () => assert.deepEqual(await page.evaluate(() => window.solved), [true, "#lesson=flatten"]));
});
