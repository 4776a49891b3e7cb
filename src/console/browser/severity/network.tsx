import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { words } from "../format.js";
import { Chart, COLOUR } from "../ui/chart.js";
import { Card } from "../ui/layout.js";

import type { Evidence, Factor } from "./evidence.js";

interface Node extends Factor {
  x: number;
  y: number;
}

/** The target in the middle, since most factors touch it, and the others on a ring with each child after its parent. */
function layOut(factors: Factor[]): Node[] {
  const others = factors.filter(({ isTarget }) => !isTarget);
  const ring = new Set<Factor>();
  const visit = (factor: Factor): void => {
    if (ring.has(factor)) return;
    ring.add(factor);
    others.filter(({ parents }) => parents.includes(factor.name)).forEach(visit);
  };
  others.filter(({ parents }) => !others.some(({ name }) => parents.includes(name))).forEach(visit);
  // Down the right side and up the left, at even heights, so that no two names collide.
  const perSide = Math.ceil(ring.size / 2);
  const placed = [...ring].map((factor, index) => {
    const side = index < perSide ? 1 : -1;
    const y = side * (1 - (2 * (index % perSide) + 1) / perSide);
    return { ...factor, x: side * Math.sqrt(1 - y * y), y };
  });
  return [...placed, ...factors.filter(({ isTarget }) => isTarget).map((target) => ({ ...target, x: 0, y: 0 }))];
}

export function Network({ factors, evidence }: { factors: Factor[]; evidence: Evidence }): VNode {
  const nodes = layOut(factors);
  const arrows = nodes.flatMap((to) =>
    nodes
      .filter(({ name }) => to.parents.includes(name))
      .map((from) => ({ from, to, isSpoke: from.isTarget || to.isTarget })),
  );
  type Arrow = (typeof arrows)[number];
  const ends = {
    x1: ({ from }: Arrow) => from.x,
    y1: ({ from }: Arrow) => from.y,
    x2: ({ to }: Arrow) => to.x,
    y2: ({ to }: Arrow) => to.y,
  };
  const colourOf = ({ name, isTarget }: Node): string =>
    isTarget ? COLOUR.up : evidence.some(({ factor }) => factor === name) ? COLOUR.main : COLOUR.muted;
  const names = (side: number, isNarrow: boolean): Plot.Markish =>
    Plot.text(
      nodes.filter(({ x, isTarget }) => !isTarget && x >= 0 === side > 0),
      {
        x: "x",
        y: "y",
        dx: side * 12,
        lineWidth: isNarrow ? 7 : 20,
        text: ({ name, isAssumed }: Node) => words(name) + (isAssumed ? "*" : ""),
        ...{ textAnchor: side > 0 ? "start" : "end", fill: COLOUR.ink, fontSize: isNarrow ? 10.5 : 12 },
      },
    );
  const dependencies = factors
    .filter(({ parents }) => parents.length > 0)
    .map(({ name, parents }) => `${words(name)} on ${parents.map(words).join(" and ")}`);
  return (
    <Card title="The network" lead="An arrow is an association, and not a cause.">
      <Chart
        label={`What depends on what: ${dependencies.join("; ")}`}
        legend={[
          ["Severity", COLOUR.up],
          ["Chosen", COLOUR.main],
          ["Not known", COLOUR.muted],
        ]}
        draw={(width) => {
          const isNarrow = width < 600;
          const side = isNarrow ? 76 : Math.max(150, (width - 560) / 2);
          return {
            ...{
              height: Math.max(440, nodes.length * 20),
              marginLeft: side,
              marginRight: side,
              marginTop: 0,
              marginBottom: 0,
            },
            x: { axis: null, domain: [-1, 1] },
            y: { axis: null, domain: [-1, 1] },
            color: { type: "identity" },
            marks: [
              Plot.arrow(
                arrows.filter(({ isSpoke }) => isSpoke),
                { ...ends, inset: 14, stroke: COLOUR.muted, strokeOpacity: 0.6, strokeWidth: 1 },
              ),
              Plot.arrow(
                arrows.filter(({ isSpoke }) => !isSpoke),
                { ...ends, inset: 10, bend: -25, strokeWidth: 1.3 },
              ),
              Plot.dot(nodes, { x: "x", y: "y", r: 7, fill: colourOf }),
              names(1, isNarrow),
              names(-1, isNarrow),
            ],
          };
        }}
      />
    </Card>
  );
}
