import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { counted, number, percent } from "../format.js";
import { AXIS, Chart, COLOUR, GRID } from "../ui/chart.js";
import { Card } from "../ui/layout.js";
import { Empty } from "../ui/states.js";

interface Step {
  from: number;
  to: number;
  vehicles: number;
}

export function RiskSpread({ steps }: { steps: Step[] }): VNode {
  return (
    <Card half title="Spread of risk" lead="Rated vehicles, by their chance of a claim in the next year.">
      <Histogram steps={steps} write={(risk) => percent(risk).replace(".0", "")} fill={() => COLOUR.main} />
    </Card>
  );
}

export function FactorSpread({ steps }: { steps: Step[] }): VNode {
  return (
    <Card
      half
      title="Spread of factors"
      lead="The same vehicles, by what multiplies their base premium. Below 1 is a discount."
    >
      <Histogram
        steps={steps}
        write={(factor) => number(factor, 3).replace(/0$/, "")}
        fill={({ from }) => (from < 1 ? COLOUR.down : COLOUR.up)}
      />
    </Card>
  );
}

function Histogram({
  steps,
  write,
  fill,
}: {
  steps: Step[];
  write: (value: number) => string;
  fill: (step: Step) => string;
}): VNode {
  if (steps.length === 0) return <Empty title="No vehicle is rated" />;
  const describe = ({ from, to, vehicles }: Step): string =>
    `${counted(vehicles, "vehicle")} from ${write(from)} to ${write(to)}`;
  const tallest = steps.reduce((most, step) => (step.vehicles > most.vehicles ? step : most));
  return (
    <Chart
      label={`A histogram from ${write(steps[0].from)} to ${write(steps.at(-1)!.to)}. Its tallest bar has ${describe(tallest)}.`}
      draw={(width) => ({
        x: { ...AXIS, label: null, ticks: width / 80, tickFormat: write },
        y: GRID,
        color: { type: "identity" },
        marks: [
          Plot.rectY(steps, {
            x1: "from",
            x2: "to",
            y: "vehicles",
            fill,
            insetRight: 1.5,
            ry2: 2,
            title: describe,
            tip: true,
          }),
        ],
      })}
    />
  );
}
