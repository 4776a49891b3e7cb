import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { number, percent, roughly, signed } from "../format.js";
import { graphql, type ResultOf } from "../schema.js";
import { AXIS, Chart, COLOUR, GRID } from "../ui/chart.js";
import { Card } from "../ui/layout.js";

export const CURVES = graphql(`
  fragment Curves on ModelReport {
    actualAgainstExpected {
      decile {
        actual
        expected
        ratio {
          value
          low
          high
        }
      }
    }
    lift {
      rowShare
      claimShare
    }
    mainEffects {
      label
      unit
      points {
        value
        logOdds
      }
    }
  }
`);

type Curves = ResultOf<typeof CURVES>;

const whole = (share: number): string => percent(share, 0);

export function Calibration({ actualAgainstExpected: { decile } }: Curves): VNode {
  const bands = decile.map(({ actual, expected, ratio }, index) => ({
    ...ratio,
    tenth: index + 1,
    text: `${actual} claims against ${number(expected, 1)} expected`,
  }));
  return (
    <Card half title="Calibration" lead="Actual over expected claims, with 95% intervals. The line at 1 is right.">
      <Chart
        label={`From the lowest risk to the highest: ${bands.map(({ text }) => text).join("; ")}`}
        draw={() => ({
          marginBottom: 42,
          height: 230,
          x: { ...AXIS, type: "point", label: "Tenth of predicted risk" },
          y: { ...GRID, zero: true },
          marks: [
            Plot.ruleY([1], { strokeDasharray: "4 3" }),
            Plot.ruleX(bands, {
              x: "tenth",
              y1: "low",
              y2: "high",
              stroke: COLOUR.main,
              strokeOpacity: 0.45,
              strokeWidth: 2,
            }),
            Plot.dot(bands, { x: "tenth", y: "value", r: 4, fill: COLOUR.main, title: "text", tip: true }),
          ],
        })}
      />
    </Card>
  );
}

export function Lift({ lift }: Curves): VNode {
  const describe = ({ rowShare, claimShare }: Curves["lift"][number]): string =>
    `The riskiest ${whole(rowShare)} have ${whole(claimShare)} of the claims`;
  const fifth = lift.find(({ rowShare }) => rowShare >= 0.2);
  return (
    <Card half title="Lift" lead={`${fifth ? `${describe(fifth)}. ` : ""}The diagonal is chance.`}>
      <Chart
        label="The share of claims against the share of rows, riskiest first"
        draw={() => ({
          marginBottom: 42,
          height: 230,
          x: { ...AXIS, label: "Rows, riskiest first", ticks: 5, tickFormat: whole },
          y: { ...GRID, tickFormat: whole },
          marks: [
            Plot.line(
              [
                [0, 0],
                [1, 1],
              ],
              { strokeDasharray: "4 3", strokeWidth: 1 },
            ),
            Plot.line([{ rowShare: 0, claimShare: 0 }, ...lift], {
              x: "rowShare",
              y: "claimShare",
              stroke: COLOUR.main,
              strokeWidth: 2,
              title: describe,
              tip: "x",
              z: null,
            }),
          ],
        })}
      />
    </Card>
  );
}

/** On one scale, so that their sizes can be compared. */
export function Effects({ effects }: { effects: Curves["mainEffects"] }): VNode | null {
  if (effects.length === 0) return null;
  const all = effects.flatMap(({ points }) => points.map(({ logOdds }) => logOdds));
  const domain = [Math.min(0, ...all), Math.max(0, ...all)];
  return (
    <Card
      title="What it has learnt"
      lead="How the log-odds of a claim follow each feature, averaged over the others. It shows no cause."
    >
      <div class="multiples">
        {effects.map(({ label, unit, points }) => (
          <div>
            <h3>
              {label}
              {unit && <small>{unit}</small>}
            </h3>
            <Chart
              label={`From ${signed(points.at(0)?.logOdds)} at its lowest to ${signed(points.at(-1)?.logOdds)} at its highest`}
              draw={() => ({
                height: 140,
                marginLeft: 36,
                x: { ...AXIS, label: null, ticks: 4, tickFormat: roughly },
                y: { ...GRID, ticks: 3, domain, tickFormat: roughly },
                marks: [
                  Plot.ruleY([0], { stroke: COLOUR.muted }),
                  Plot.line(points, { x: "value", y: "logOdds", stroke: COLOUR.main, strokeWidth: 2 }),
                ],
              })}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}
