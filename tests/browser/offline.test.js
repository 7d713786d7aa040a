import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeFragment } from "../../www/src/share/index.ts";
import { countTrap } from "../unit/lib/scenarios.js";
import { afterTest, eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, paste } from "./lib/playground.js";
import { offered } from "./lib/sharing.js";
import { DIST, serveSite } from "./lib/site.js";

async function visitOnce(folder) {
  const server = await serveSite(folder);
  afterTest(server.close);
  const page = await open(server.url, { serviceWorkers: "allow" });
  await eventually(async () => assert.ok(await page.evaluate(() => navigator.serviceWorker.controller !== null)));
  return { server, page };
}

test("after one visit, the page works with its server gone, parts never yet used included", async () => {
  const { server, page: first } = await visitOnce(DIST);
  await server.close();
  const page = await first.context().newPage();
  await page.goto(`${server.url}?from=chat${await encodeFragment(countTrap)}`);
  await expectPlan(page, 2, 0, 3);
  await button(page, "Remove birch").click();
  await expectPlan(page, 1, 0, 3);
  await page.getByRole("combobox", { name: "Language" }).selectOption("fr");
  assert.match(await offered(page, "Partager", "Lien"), /#v1\./);
  await page.goto(`${server.url}#lesson=for-each`);
  await button(page, "Voir la solution").click();
  await button(page, "La placer dans les éditeurs").click();
  await page.locator(".lesson-verdict .notice.success").waitFor();
});

test("a type that was used works offline, and one action fetches the rest", async () => {
  const { server, page } = await visitOnce(DIST);
  const network = (kind, more = "") => `resource "${kind}" "a" {\n  name = "a"\n${more}}\n`;
  await paste(page, "main.tf", network("docker_network"));
  await expectPlan(page, 1, 0, 0);
  await button(page, "How resources are simulated").click();
  await button(page, "Keep every type for use offline").click();
  await page.getByText("Every type now works offline.").waitFor();
  await page.keyboard.press("Escape");
  await server.close();
  await paste(
    page,
    "main.tf",
    network("docker_network") + network("azurerm_resource_group", '  location = "westeurope"\n'),
  );
  await expectPlan(page, 2, 0, 0);
});

test("a new release shows at the next load, and is then the one kept for offline use", async () => {
  const folder = mkdtempSync(join(tmpdir(), "planground-"));
  afterTest(() => rmSync(folder, { recursive: true }));
  cpSync(DIST, folder, { recursive: true });
  const { server, page } = await visitOnce(folder);
  const change = (file, from, to) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(from, to));

  for (const release of ["second", "third"]) {
    change("index.html", /<title>.*<\/title>/, `<title>${release}</title>`);
    change("sw.js", /"?id"?: ?"\w+"/, `id: "${release}"`);
    await page.reload();
    assert.equal(await page.title(), release);
    await eventually(async () => {
      const { names, settled } = await page.evaluate(async () => {
        const { installing, waiting, active } = await navigator.serviceWorker.ready;
        return { names: await caches.keys(), settled: !installing && !waiting && active.state === "activated" };
      });
      assert.ok(settled && names.length === 2 && names[1].endsWith(release), names.join());
    });
  }
  await server.close();
  await page.reload();
  await expectPlan(page);
  assert.equal(await page.title(), "third");
});
