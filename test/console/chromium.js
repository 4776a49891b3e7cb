import { existsSync } from "node:fs";

const PLACES = [
  "/usr/bin/chromium",
  "/usr/bin/google-chrome",
  "/usr/bin/chromium-browser",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

export function findChromium() {
  const named = process.env.TELERISK_CHROMIUM;
  const found = (named ? [named] : PLACES).find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not here; run scripts/install-chromium, or name it in TELERISK_CHROMIUM.");
  return found;
}

export async function startChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"],
  });
}

/** Waits until the page has a heading and nothing on it is loading, and gives the milliseconds since it was asked for. */
export async function settled(page) {
  const readyAt = await page.waitForFunction(
    () =>
      document.querySelector("main:has(h1):not(:has(.waiting, [aria-busy=true], .chart:empty))") && performance.now(),
  );
  return readyAt.jsonValue();
}
