import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { request } from "../api.js";
import { day, interval, number } from "../format.js";
import { useAction } from "../hooks.js";
import { ChangeBands, MOVEMENT, Movers } from "../models/movement.js";
import { graphql, type ResultOf } from "../schema.js";
import { AXIS, Chart, COLOUR, GRID } from "../ui/chart.js";
import { Card, Stat, Stats } from "../ui/layout.js";
import { Failed, Simulated, Waiting } from "../ui/states.js";
import { LossRatios, PAST_CLAIMS } from "./loss-ratios.js";

const TRY = graphql(
  `
    query TryPlan($id: ID!) {
      tryPlan(id: $id) {
        asOf
        simulated
        payLess
        payMore
        paySame
        atLargestDiscount
        atLargestSurcharge
        replaces {
          name
        }
        all {
          before
          after
        }
        supportedPassThrough {
          value
          low
          high
        }
        factors {
          from
          to
          before
          after
        }
        movement {
          ...Movement
        }
        pastClaims {
          ...PastClaims
        }
      }
    }
  `,
  [MOVEMENT, PAST_CLAIMS],
);

type Outcome = ResultOf<typeof TRY>["tryPlan"];

export function Trial({ id }: { id: string }): VNode {
  const trial = useAction(async () => (await request(TRY, { id })).tryPlan);
  const { result } = trial;
  return (
    <>
      <Card
        title="Trial on the book"
        lead={
          result
            ? `Against the plan ${result.replaces.name}, on the driving before ${day(result.asOf)}.`
            : "Who would pay more or less, and how past claims would have been covered. It changes nothing."
        }
        actions={
          <>
            <Simulated when={result?.simulated} />
            <button aria-disabled={trial.isRunning} onClick={() => trial.run()}>
              Try on the book
            </button>
          </>
        }
      >
        {trial.isRunning && <Waiting>Pricing the whole book. A large one takes minutes.</Waiting>}
        <Failed failure={trial.failure} />
        {result && (
          <div role="status">
            <Totals {...result} />
          </div>
        )}
      </Card>
      {result && (
        <>
          <Card half title="Who moves" lead="Vehicles, by the change in their factor.">
            <ChangeBands {...result.movement} />
          </Card>
          <Card half title="The largest moves">
            <Movers {...result.movement} />
          </Card>
          <Factors {...result} />
          <LossRatios claims={result.pastClaims} />
        </>
      )}
    </>
  );
}

function Totals({ payLess, payMore, paySame, all, supportedPassThrough: supported }: Outcome): VNode {
  const [before, after] = [Number(all.before), Number(all.after)];
  return (
    <Stats>
      <Stat name="Pay less" note={`${number(paySame)} pay the same`}>
        {number(payLess)}
      </Stat>
      <Stat name="Pay more">{number(payMore)}</Stat>
      <Stat name="Total premium" note={before > 0 ? `Now ${number(before)}` : "No base premiums are stored"}>
        {number(before > 0 ? after : null)}
      </Stat>
      <Stat
        name="Supported pass-through"
        note={
          supported
            ? `${interval(supported, (end) => number(end, 2))}, by held-out claims`
            : "No held-out claims settle it"
        }
      >
        {number(supported?.value, 2)}
      </Stat>
    </Stats>
  );
}

function Factors({ factors, atLargestDiscount, atLargestSurcharge }: Outcome): VNode {
  type Step = Outcome["factors"][number];
  const middle = ({ from, to }: Step): number => (from + to) / 2;
  const describe = ({ from, to, before, after }: Step): string =>
    `${number(from, 3)} to ${number(to, 3)}: ${number(before)} before, ${number(after)} after`;
  return (
    <Card
      title="Spread of factors"
      lead={`${number(atLargestDiscount)} would be held at the largest discount, and ${number(atLargestSurcharge)} at the largest surcharge.`}
    >
      <Chart
        label="A histogram of the rated vehicles' factors, before and after"
        legend={[
          ["Before", COLOUR.muted],
          ["With this plan", COLOUR.main],
        ]}
        draw={(width) => ({
          x: { ...AXIS, label: null, ticks: width / 90 },
          y: GRID,
          marks: [
            Plot.rectY(factors, {
              x1: "from",
              x2: middle,
              y: "before",
              fill: COLOUR.muted,
              insetLeft: width > 600 ? 3 : 1,
              ry2: 2,
            }),
            Plot.rectY(factors, {
              x1: middle,
              x2: "to",
              y: "after",
              fill: COLOUR.main,
              insetRight: width > 600 ? 3 : 1,
              ry2: 2,
              title: describe,
              tip: true,
            }),
          ],
        })}
      />
    </Card>
  );
}
