import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const CHROMIUM = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";

function find(setting, names, elsewhere) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[setting] ?? [...onPath, elsewhere].find((path) => existsSync(path));
  if (!found) throw new Error(`The browser tests need ${names[0]}. Install it, or set ${setting} to its path.`);
  return found;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: find("CHROMIUM", CHROMIUM, MAC_CHROME),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

/** A Puppeteer browser: Playwright drives only its own build of Firefox. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath: find("FIREFOX", ["firefox", "firefox-esr"], MAC_FIREFOX) });
}
