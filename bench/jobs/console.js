import { once } from "node:events";
import { settled, startChromium } from "../../test/console/chromium.js";

const [VEHICLES, DRIVEN] = [100_000, 2_000];
const RUNS = 5;

/** Only their number matters to the pages, so the other vehicles are copies with a score and no trips. */
export const fillBook = (copies) => `
  INSERT INTO vehicles (id, time_zone, vehicle_type)
  SELECT id || '-' || copy, time_zone, vehicle_type FROM vehicles, generate_series(1, ${copies}) AS copy;
  CREATE TEMPORARY TABLE copies AS
  SELECT copy.key, original.key AS original FROM vehicles AS copy JOIN vehicles AS original ON original.id = regexp_replace(copy.id, '-\\d+$', '');
  INSERT INTO enrolments (vehicle_key, ordinal, policyholder_id, enrolled_on, start_is_inferred, base_premium)
  SELECT key, ordinal, 'holder-' || key, enrolled_on, false, base_premium FROM copies JOIN enrolments ON vehicle_key = original;
  INSERT INTO scores (vehicle_key, status, probability, data_version, as_of, model_version, job_id, factor, base_premium, premium, tariff_id)
  SELECT key, status, probability * (1 - random() / 50), 0, as_of, model_version, job_id, factor, base_premium, premium, tariff_id
  FROM copies JOIN scores ON vehicle_key = original`;

export async function loadBook(site) {
  await site.newDatabase();
  await site.telerisk(
    `simulate --vehicles ${DRIVEN} --days 730 --signal 1.6 --claim-rate 5 --events --points 15 --point-vehicles 20 --crashes 14000 --out fleet`,
  );
  await site.importFleet("fleet", ["vehicles", "trips", "points", "events", "claims"]);
  await site.telerisk(
    "train severity fleet/crashes.csv --target worst_injury --damage-only none --structure paper --promote",
  );
  await site.telerisk("train safety --min-drivers 30 --promote");
  await site.telerisk("train risk --promote");
  const [{ Store }, { readSettings }, { rescoreWithoutJob }] = await Promise.all(
    ["store/store", "common/settings", "workflows/rescore"].map((name) => import(`../../dist/${name}.js`)),
  );
  const store = await Store.open({ ...readSettings(), databaseUrl: site.url });
  await rescoreWithoutJob(store).finally(() => store.close());
  await site.sql(fillBook(VEHICLES / DRIVEN - 1));
  await site.sql("VACUUM ANALYZE");
}

/** From the address to the last card, in a new tab with nothing cached: the median, and the first on a new server. */
export async function* consolePages(site) {
  await loadBook(site);
  const { rows: cars } = await site.sql(
    `SELECT id, policyholder_id AS holder, model_version AS model FROM vehicles JOIN enrolments ON vehicle_key = key JOIN scores USING (vehicle_key)
     WHERE status = 'RATED' ORDER BY key LIMIT ${2 * RUNS}`,
  );
  const tokenFor = async (who) => (await site.telerisk(`token --role ${who}`)).token;
  const admin = await tokenFor("admin");
  const staff = (path) => () => `${path}${path.includes("?") ? "&" : "?"}token=${admin}`;
  const pages = {
    portfolio: staff("portfolio"),
    "portfolio, searched and sorted": staff("portfolio?search=001234-4&sort=PREMIUM"),
    // Another vehicle each time, so that no score is cached.
    vehicle: (run) => `vehicles/${cars[run].id}?token=${admin}`,
    severity: staff("severity"),
    models: staff("models"),
    "a model's report": staff(`models/${cars[0].model}`),
    plans: staff("plans"),
    driver: async (run) => `driver?token=${await tokenFor(`customer --subject ${cars[RUNS + run].holder}`)}`,
  };

  const server = site.startTelerisk("serve --port 0 --no-worker");
  const browser = await startChromium();
  try {
    await once(server.child.stdout, "data");
    const address = JSON.parse(server.output.stdout).url.replace(/graphql$/, "console");
    for (const [name, pathOf] of Object.entries(pages)) {
      const times = [];
      for (let run = 0; run < RUNS; run++) times.push(await secondsToOpen(browser, `${address}#/${await pathOf(run)}`));
      const ours = times.toSorted((a, b) => a - b)[Math.floor(RUNS / 2)];
      yield {
        name: `Console: ${name} (first ${times[0].toFixed(2)} s)`,
        unit: "s",
        ours,
        peerName: "allowed",
        peer: 1,
        targets: [1, 1],
      };
    }
  } finally {
    await browser.close();
    server.child.kill();
    await server.ended;
  }
}

async function secondsToOpen(browser, link) {
  const page = await browser.newPage();
  await page.goto(link, { waitUntil: "commit" });
  const readyAt = await settled(page);
  if (await page.getByRole("alert").count()) throw new Error(await page.getByRole("alert").first().textContent());
  await page.close();
  return readyAt / 1000;
}
