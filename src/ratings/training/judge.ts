import { errorWithin, mean } from "../../learn/arithmetic.js";
import { pick } from "../../learn/dataset.js";
import type { TrainedBlend } from "../../learn/regression/train-blend.js";
import { areaUnderRoc } from "../../learn/validation/ranking.js";
import type { Errors, UserCard } from "../card.js";
import { LOW_STARS, STARS } from "../segments/segment.js";

/** To be served, a model's held-out error must be below that of guessing the mean by this share. */
export const LEAST_GAIN = 0.1;

export function errorsOf(predicted: Float64Array, stars: Float32Array): Errors {
  return {
    rmse: Math.sqrt(errorWithin(STARS, predicted, stars) / stars.length),
    mae: mean(predicted.map((value, row) => Math.abs(value - stars[row]))),
    exact: mean(predicted.map((value, row) => +(Math.round(value) === stars[row]))),
  };
}

export function judge(
  { rows, flat, blend }: TrainedBlend["heldOut"],
  allStars: Float32Array,
): Pick<UserCard, "heldOut" | "isFit"> {
  const stars = pick(allStars, rows);
  const confusion = Array.from({ length: 5 }, () => [0, 0, 0, 0, 0]);
  blend.forEach((value, row) => confusion[stars[row] - 1][Math.round(value) - 1]++);
  const isLow = Uint8Array.from(stars, (count) => +(count <= LOW_STARS));
  const danger = blend.map((value) => 1 / value);
  const heldOut = {
    segments: rows.length,
    flat: errorsOf(
      blend.map(() => flat),
      stars,
    ),
    ensemble: errorsOf(blend, stars),
    auc: isLow.includes(0) && isLow.includes(1) ? areaUnderRoc(danger, isLow) : null,
    confusion,
  };
  return { heldOut, isFit: heldOut.ensemble.rmse < (1 - LEAST_GAIN) * heldOut.flat.rmse };
}
