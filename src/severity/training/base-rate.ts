import { UserError } from "../../common/errors.js";
import { sum } from "../../learn/arithmetic.js";
import { TARGET } from "../../learn/bayes/estimate.js";
import { Inference } from "../../learn/bayes/inference.js";
import { JunctionTree } from "../../learn/bayes/junction-tree.js";
import { normalised, UNOBSERVED, type Network } from "../../learn/bayes/network.js";
import { DAMAGE_ONLY } from "./crash-file.js";

const ROUNDS = 50;
const TOLERANCE = 1e-10;

/** `text` is the share of injuries, or "state=share" for every state, with commas between. */
export function readBaseRate(text: string, states: readonly string[]): number[] {
  const stated = new Map(
    text
      .split(",")
      .map((pair) => [
        pair.slice(0, pair.lastIndexOf("=")).trim().toLowerCase(),
        Number(pair.slice(pair.lastIndexOf("=") + 1)),
      ]),
  );
  const isInjuryRate = states[0] === DAMAGE_ONLY && !text.includes("=");
  const rates = isInjuryRate
    ? [1 - Number(text), Number(text)]
    : states.map((state) => stated.get(state.toLowerCase()) ?? NaN);
  if (rates.every((rate) => rate > 0) && Math.abs(sum(rates) - 1) < 1e-3) return normalised(rates, rates.length);
  const form =
    states[0] === DAMAGE_ONLY
      ? "the share of injuries, such as 0.185"
      : states.map((state) => `${state}=SHARE`).join(",");
  throw new UserError(`The base rate "${text}" is not shares above 0 that add up to 1; give ${form}.`);
}

/** Scales the odds in the target's table until, with no evidence, its states have these rates. */
export function atBaseRate(network: Network, rates: readonly number[]): Network {
  const inference = new Inference(new JunctionTree(network));
  let scaled = network;
  for (let round = 0; round < ROUNDS; round++) {
    const now = inference.posterior(
      inference.tree.marginalsOf(scaled),
      TARGET,
      network.map(() => UNOBSERVED),
    )!;
    if (rates.every((rate, state) => Math.abs(rate - now[state]) < TOLERANCE)) break;
    const table = scaled[TARGET].table.map((share, at) => (share * rates[at % rates.length]) / now[at % rates.length]);
    scaled = scaled.with(TARGET, { ...scaled[TARGET], table: normalised(table, rates.length) });
  }
  return scaled;
}
