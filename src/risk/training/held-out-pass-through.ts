import { outcomesOf } from "../../learn/dataset.js";
import { frequencyOf } from "../../learn/exposure.js";
import type { Estimate } from "../../learn/report.js";
import type { Trained } from "../../learn/train.js";
import { supportedPassThrough } from "../pass-through.js";
import type { Row } from "./training-table.js";

/** Measured now, since the model that is served goes on to learn from these vehicles too. */
export function heldOutPassThrough({ heldOut, inputs }: Trained, rows: readonly Row[]): Estimate | null {
  const basePremiums = Array.from(heldOut.rows, (row) => Number(rows[row].period.enrolment.basePremium) || null);
  return supportedPassThrough(
    heldOut.annualProbability.map(frequencyOf),
    basePremiums,
    outcomesOf(inputs, heldOut.rows),
  );
}
