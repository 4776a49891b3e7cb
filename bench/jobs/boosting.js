import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Dice } from "../../dist/learn/dice.js";
import { numberIn, runPeer } from "../python.js";

const [ROWS, COLUMNS] = [70_000, 68];

/** Skewed, correlated columns, some mostly zero, and a rare label that follows a few of them. */
function writeTable(site) {
  const dice = new Dice(1, 1);
  const lines = [[...Array.from({ length: COLUMNS }, (_, column) => `x${column}`), "label"].join()];
  for (let row = 0; row < ROWS; row++) {
    const traits = Array.from({ length: 6 }, () => dice.normal());
    const values = Array.from({ length: COLUMNS }, (_, column) =>
      column % 4 === 3 && dice.chance(0.6)
        ? 0
        : +Math.exp(0.6 * traits[column % 6] + 0.5 * dice.normal()).toPrecision(5),
    );
    const logOdds = -3 + 0.4 * traits[0] + 0.3 * traits[1] + 0.2 * traits[2] * traits[3];
    lines.push([...values, Number(dice.chance(1 / (1 + Math.exp(-logOdds))))].join());
  }
  writeFileSync(join(site.folder, "table.csv"), `${lines.join("\n")}\n`);
}

export async function* boosting(site) {
  writeTable(site);
  for (const [depth, trees, rate, firstStep] of [
    [4, 300, 0.05, 0.7],
    [10, 500, 0.01, 1],
  ]) {
    const peers = (await runPeer(site, "boosting.py", "table.csv", "label", depth, trees, rate))
      .trim()
      .split("\n")
      .map((line) => ({
        name: line.split(":")[0],
        seconds: numberIn(line, /fit ([\d.]+)/),
        auc: numberIn(line, /AUC ([\d.]+)/),
        shapRate: numberIn(line, /SHAP ([\d,]+)/),
      }));
    const [fastest] = peers.toSorted((a, b) => a.seconds - b.seconds);
    const { fitSeconds, auc, peakMb } = await site.telerisk(
      `fit table.csv --label label --depth ${depth} --trees ${trees} --rate ${rate} --out model`,
    );
    const name = `Fit 70,000 x 68, depth ${depth}, ${trees} trees (AUC ${auc.toFixed(3)}, the peer's ${fastest.auc.toFixed(3)})`;
    yield {
      name,
      unit: "s",
      ours: fitSeconds,
      peerName: fastest.name,
      peer: fastest.seconds,
      targets: [firstStep, 2],
      peakMb,
    };
    if (depth !== 4) continue;

    const explained = await site.telerisk("predict model table.csv --explain --out explained.parquet");
    const ours = explained.rows / explained.explainSeconds;
    const peer = peers.find(({ name }) => name === "xgboost").shapRate;
    yield {
      name: "Exact SHAP values, depth 4, 300 trees",
      unit: "rows/s",
      ours,
      peerName: "xgboost",
      peer,
      targets: [1, 2],
      peakMb: explained.peakMb,
    };
  }
}
