import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { day } from "../format.js";
import { AXIS, Chart, COLOUR, GRID } from "./chart.js";

interface Series {
  name: string;
  /** Oldest first. A null breaks the line. */
  points: { asOf: string; value: number | null }[];
  write: (value: number) => string;
  highest?: number;
  height?: number;
}

/** A figure over time, on an axis from 0. It needs at least one value. */
export function Trend({ name, points, write, highest, height = 210 }: Series): VNode {
  const known = points.flatMap(({ asOf, value }) => (value === null ? [] : [{ asOf, value }]));
  const describe = ({ asOf, value }: (typeof known)[number]): string => `${write(value)} on ${day(asOf)}`;
  const shown = points.slice(points.findIndex(({ value }) => value !== null));
  const place = { x: ({ asOf }: { asOf: string }) => new Date(asOf), y: "value" };
  const top = highest ?? 1.15 * Math.max(...known.map(({ value }) => value));
  return (
    <Chart
      label={`${name}, from ${describe(known[0])} to ${describe(known.at(-1)!)}`}
      draw={(width) => ({
        height,
        x: { ...AXIS, ticks: Math.min(known.length, width / 90), tickFormat: known.length > 8 ? "%b" : "%-d %b" },
        y: { ...GRID, domain: [0, top], tickFormat: write },
        marks: [
          Plot.areaY(shown, { ...place, fill: COLOUR.main, fillOpacity: 0.1 }),
          Plot.lineY(shown, { ...place, stroke: COLOUR.main, strokeWidth: 2 }),
          Plot.dot(known.slice(-1), { ...place, fill: COLOUR.main, r: 4 }),
          Plot.tip(known, Plot.pointerX({ ...place, title: describe })),
        ],
      })}
    />
  );
}
