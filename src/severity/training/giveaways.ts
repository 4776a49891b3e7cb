import { sum } from "../../learn/arithmetic.js";
import { countsOf, TARGET, type Cases } from "../../learn/bayes/estimate.js";
import type { Node } from "../../learn/bayes/network.js";

/** No condition of a crash settles half of the doubt about its severity. */
const MOST_EXPLAINED = 0.5;
/** Nor does any make one severity this sure, where this many crashes of the others would be expected. */
const SURE = 0.998;
const EXPECTED_OTHERWISE = 25;

/** Why a factor looks as if it were known only after the crash, if it does. */
export function giveawayIn(nodes: readonly Node[], cases: Cases, factor: number): string | undefined {
  const { name, states } = nodes[factor];
  const overall = countsOf(nodes, cases, [TARGET]);
  const joint = countsOf(nodes, cases, [factor, TARGET]);
  const rows = states.map((_, state) => joint.subarray(state * overall.length, (state + 1) * overall.length));
  const cure = "(leave it out with --ignore, or vouch for it with --trust)";

  const explained = 1 - sum(rows.map(doubtIn)) / doubtIn(overall);
  if (explained > MOST_EXPLAINED)
    return `${name} gives the outcome away: it explains ${Math.round(100 * explained)}% of it ${cure}`;
  for (const [state, counts] of rows.entries()) {
    const [crashes, usual] = [sum(counts), counts.indexOf(Math.max(...counts))];
    if (counts[usual] < SURE * crashes || crashes * (1 - overall[usual] / sum(overall)) < EXPECTED_OTHERWISE) continue;
    return `${name} gives the outcome away: ${counts[usual]} of the ${crashes} crashes where it is ${states[state]} are ${nodes[TARGET].states[usual]} ${cure}`;
  }
  return undefined;
}

/** Entropy times the number of crashes. */
function doubtIn(counts: Float64Array): number {
  const total = sum(counts);
  return sum(counts.map((count) => count && count * Math.log(total / count)));
}
