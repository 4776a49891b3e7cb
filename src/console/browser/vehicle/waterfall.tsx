import type { VNode } from "preact";
import { counted, percent, roughly, signed, sumOf } from "../format.js";
import { graphql, type ResultOf } from "../schema.js";
import { Bars, toneOf, type Bar } from "../ui/bars.js";
import { Card } from "../ui/layout.js";
import { Empty } from "../ui/states.js";

export const RISK = graphql(`
  fragment Risk on RiskAssessment {
    probability
    percentile
    baseLogOdds
    attributions {
      label
      logOdds
      value
      unit
    }
  }
`);

type Risk = ResultOf<typeof RISK>;

const SHOWN = 6;

const probabilityOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export function Waterfall({ risk }: { risk: Risk | null }): VNode {
  return (
    <Card title="What makes up the risk" lead="Each step starts where the last ends, in percentage points.">
      {risk ? <Bars bars={stepsOf(risk)} /> : <Empty title="There is no risk to explain" />}
    </Card>
  );
}

/** Attributions add up in log-odds, so the steps end exactly at the probability. */
function stepsOf({ baseLogOdds, attributions, probability }: Risk): Bar[] {
  const parts = attributions.slice(0, SHOWN).map(({ label, logOdds, value, unit }) => ({
    name: label,
    note: value === null ? "No such driving" : `${roughly(value)} ${unit ?? ""}`,
    logOdds,
  }));
  const rest = attributions.slice(SHOWN);
  if (rest.length > 0)
    parts.push({ name: counted(rest.length, "other feature"), note: "", logOdds: sumOf(rest, (each) => each.logOdds) });

  let reached = baseLogOdds;
  const steps = parts.map(({ name, note, logOdds }) => {
    const [from, to] = [probabilityOf(reached), probabilityOf((reached += logOdds))];
    return { name, note, from, to, figure: signed((to - from) * 100, 1), tone: toneOf(logOdds) };
  });
  const start = probabilityOf(baseLogOdds);
  return [
    { name: "The model's starting point", to: start, figure: percent(start), tone: "muted" },
    ...steps,
    { name: <strong>This vehicle</strong>, to: probability, figure: percent(probability) },
  ];
}
