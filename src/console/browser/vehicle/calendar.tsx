import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { addDays, counted, day, number } from "../format.js";
import { Chart, COLOUR } from "../ui/chart.js";

interface Year {
  days: { date: string; distanceKm: number }[];
  from: string;
  to: string;
}

const WEEKDAYS = ["Mon", "", "Wed", "", "Fri", "", "Sun"];
const LABEL_WIDTH = 32;

/** A column for each week. On a phone the year is folded in two. */
export function Calendar({ days, from, to }: Year): VNode {
  const distances = new Map(days.map(({ date, distanceKm }) => [date, distanceKm]));
  // One long journey must not wash out all the other days.
  const far = [...distances.values()].sort((a, b) => a - b)[Math.floor(days.length * 0.95)] || 1;
  const firstWeekday = (new Date(from).getUTCDay() + 6) % 7;
  const dates: string[] = [];
  for (let date = from; date <= to; date = addDays(date, 1)) dates.push(date);

  const draw = (width: number): Plot.PlotOptions => {
    const [folds, weeks] = width < 600 ? [2, 27] : [1, 53];
    const cells = dates.map((date, index) => {
      const week = Math.floor((index + firstWeekday) / 7);
      const top = Math.floor(week / weeks) * 9;
      return { date, km: distances.get(date), x: week % weeks, y: top + 1 + ((index + firstWeekday) % 7), top };
    });
    type Cell = (typeof cells)[number];
    const side = (width - LABEL_WIDTH) / weeks;
    const rows = Array.from({ length: folds * 9 - 1 }, (_, row) => row);
    const square = { x: "x", y: "y", inset: side > 14 ? 1.5 : 0.75, r: side / 6 };
    const describe = ({ date, km }: Cell): string =>
      `${day(date)}: ${km === undefined ? "no driving" : `${number(km, 1)} km`}`;
    return {
      ...{
        height: rows.length * side,
        margin: 0,
        marginTop: 0,
        marginRight: 0,
        marginLeft: LABEL_WIDTH,
        padding: 0,
        round: false,
      },
      x: { axis: null, domain: Array.from({ length: weeks }, (_, week) => week) },
      y: { domain: rows, label: null, tickSize: 0, tickFormat: (row: number) => WEEKDAYS[(row % 9) - 1] ?? "" },
      opacity: { type: "linear", domain: [0, far], range: [0.15, 1], clamp: true },
      marks: [
        Plot.cell(cells, { ...square, fill: COLOUR.wash, title: describe, tip: true }),
        Plot.cell(
          cells.filter(({ km }) => km !== undefined),
          { ...square, fill: COLOUR.main, fillOpacity: "km" },
        ),
        Plot.text(
          cells.filter(({ date, x }) => date.endsWith("-01") && x < weeks - 1),
          {
            ...{ x: "x", y: "top", frameAnchor: "left", textAnchor: "start", dx: -side / 2 + 1 },
            text: ({ date }: Cell) => new Date(date).toLocaleDateString("en", { month: "short", timeZone: "UTC" }),
          },
        ),
      ],
    };
  };
  return (
    <Chart
      label={`A calendar from ${day(from)} to ${day(to)}, with driving on ${counted(days.length, "day")}`}
      draw={draw}
    />
  );
}
