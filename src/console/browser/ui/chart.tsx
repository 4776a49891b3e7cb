import { plot, type PlotOptions } from "@observablehq/plot";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The style sheet's, so that they follow a dark theme. */
export const COLOUR = {
  main: "var(--accent-fill)",
  up: "var(--up)",
  down: "var(--down)",
  muted: "var(--muted-fill)",
  ink: "var(--ink)",
  wash: "var(--wash)",
  paper: "var(--paper)",
};

export const GRID = { grid: true, ticks: 4, tickSize: 0, label: null };
export const AXIS = { tickSize: 0, tickPadding: 8, labelArrow: "none", labelAnchor: "center" } as const;

interface Drawing {
  /** What it shows, for those who cannot see it. */
  label: string;
  legend?: [name: string, colour: string][];
  draw: (width: number) => PlotOptions;
}

/** A plot that is drawn for its width, so that its text is the same size on a phone. */
export function Chart({ label, legend, draw }: Drawing): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.round(contentRect.width)));
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const width = holder.current!.clientWidth;
    if (width === 0) return;
    const svg = plot({ width, height: 210, marginTop: 14, marginRight: 16, marginLeft: 44, ...draw(width) });
    // The content security policy forbids Plot's own style element. Its rules are in charts.css.
    svg.querySelector("style")?.remove();
    svg.setAttribute("aria-hidden", "true");
    holder.current!.replaceChildren(svg);
  });
  return (
    <div>
      <div class="chart" role="img" aria-label={label} ref={holder} />
      <Legend items={legend} />
    </div>
  );
}

export function Legend({ items }: { items: Drawing["legend"] }): VNode | null {
  if (!items?.length) return null;
  return (
    <ul class="legend">
      {items.map(([name, colour]) => (
        <li>
          <i style={{ background: colour }} />
          {name}
        </li>
      ))}
    </ul>
  );
}
