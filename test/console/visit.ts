import axe from "axe-core";
import { expect, onTestFinished } from "vitest";
import { settled } from "./chromium.js";

export const PHONE = { viewport: { width: 360, height: 740 } };

const CONTROLS = "a[href], button, input, select, textarea, [tabindex='0']";

/** One person's tab. The test fails if the page throws, breaks its policy, asks another host, or lets a token out. */
export class Visit {
  static async open(browser, link, options = {}, prepare = undefined) {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(120_000);
    const { origin } = new URL(link);
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => /^Failed to load resource/.test(message.text()) || faults.push(message.text()));
    page.on("request", (request) => {
      const [url] = request.url().split("#");
      const isPlain = /^\/(graphql|console\/?|console\/\w+\.\w+)$/.test(url.slice(origin.length));
      if (!url.startsWith(origin) || !isPlain || request.headers().referer) faults.push(`A request for ${url}`);
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(link);
    return new Visit(page);
  }

  constructor(page) {
    this.page = page;
  }

  card(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  see(text, within = this.page) {
    return within.getByText(text).first().waitFor();
  }

  /** The large figure under a name. */
  stat(name, within = this.page) {
    return within.locator(`.stats > div:has(dt:text-is("${name}")) strong`).first();
  }

  /** By the keyboard. */
  press(name, within = this.page) {
    const named = (role) => within.getByRole(role, { name, exact: true });
    return named("button").or(named("link")).first().press("Enter");
  }

  confirm(name) {
    return this.press(name).then(() => this.press(name, this.page.getByRole("dialog")));
  }

  /** axe finds nothing, nothing is wider than the screen, and Tab reaches every control. */
  async audit() {
    const { page } = this;
    await settled(page);
    expect(page.url()).not.toContain("token");
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);

    const unreached = await page.evaluateHandle((selector) => {
      const controls = [...document.querySelectorAll(selector)].filter((control) => control.checkVisibility());
      const left = new Set(controls);
      addEventListener("focusin", ({ target }) => left.delete(target));
      controls[0].focus();
      left.delete(controls[0]);
      return left;
    }, CONTROLS);
    // A date takes a stop for each of its three parts, and one for its picker.
    const stops = await unreached.evaluate((left) => left.size + 3 * document.querySelectorAll("[type=date]").length);
    for (let stop = 0; stop < stops; stop++) await page.keyboard.press("Tab");
    expect(await unreached.evaluate((left) => [...left].map((control) => control.outerHTML))).toEqual([]);
  }
}
