import { mean } from "../arithmetic.js";
import type { Dice } from "../dice.js";
import { logit, sigmoid } from "../exposure.js";
import { normalised, type Network } from "./network.js";

const Z_95 = 1.96;
/** Keeps a draw, and so its log-odds, off the ends. */
const TINY = 1e-12;

/** A network that the cases could as well have come from: each learnt row is drawn from its Dirichlet distribution. */
export function drawNetwork(network: Network, dice: Dice): Network {
  return network.map((variable) => {
    const { table, strengths, states } = variable;
    if (!strengths) return variable;
    // Half a case more, as in Jeffreys's prior, or a state with no cases would be drawn as impossible.
    const drawn = table.map((share, at) => TINY + dice.gamma(0.5 + share * strengths[Math.floor(at / states.length)]));
    return { ...variable, table: normalised(drawn, states.length) };
  });
}

/** A 95% interval around a probability, from the spread of its log-odds over drawn networks. */
export function intervalAround(probability: number, draws: readonly number[]): { low: number; high: number } {
  const logOdds = draws.map((draw) => logit(Math.min(Math.max(draw, TINY), 1 - TINY)));
  const centre = mean(logOdds);
  const margin =
    Z_95 * Math.sqrt((mean(logOdds.map((one) => (one - centre) ** 2)) * draws.length) / (draws.length - 1));
  return { low: sigmoid(logit(probability) - margin), high: sigmoid(logit(probability) + margin) };
}
