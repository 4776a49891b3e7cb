import type { ComponentChildren, VNode } from "preact";

export interface Bar {
  name: ComponentChildren;
  note?: string;
  /** By default, 0. */
  from?: number;
  to: number;
  /** Drawn as a whisker. */
  interval?: { low: number; high: number } | null;
  figure: string;
  tone?: "up" | "down" | "muted";
}

/** Bars with names and figures. They are text, and not a plot, so that long names wrap and can be read aloud. */
export function Bars({ bars, highest = 0 }: { bars: Bar[]; highest?: number }): VNode {
  const ends = bars.flatMap(({ from = 0, to, interval }) => [from, to, interval ? interval.high * 1.05 : to]);
  const lowest = Math.min(0, ...ends);
  const width = Math.max(highest, ...ends) - lowest || 1;
  const between = (a: number, b: number): Record<string, string> => ({
    left: `${((Math.min(a, b) - lowest) / width) * 100}%`,
    width: `${(Math.abs(b - a) / width) * 100}%`,
  });
  return (
    <ul class="bars">
      {bars.map(({ name, note, from = 0, to, interval, figure, tone }) => (
        <li>
          <span>
            {name}
            {note && <small>{note}</small>}
          </span>
          <span class="track">
            {to !== from && <i class={tone} style={between(from, to)} />}
            {interval && <b style={between(interval.low, interval.high)} />}
          </span>
          <span class="figure">{figure}</span>
        </li>
      ))}
    </ul>
  );
}

export const toneOf = (change: number): Bar["tone"] => (change > 0 ? "up" : "down");
