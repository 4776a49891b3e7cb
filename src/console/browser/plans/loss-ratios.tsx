import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { day, number } from "../format.js";
import { graphql, type ResultOf } from "../schema.js";
import { AXIS, Chart, COLOUR, GRID } from "../ui/chart.js";
import { Card } from "../ui/layout.js";
import { Empty, Notice } from "../ui/states.js";

export const PAST_CLAIMS = graphql(`
  fragment PastClaims on PastClaims {
    claimsFrom
    claimsTo
    trainedOnTheseClaims
    overall {
      withPlan
      withoutPlan
    }
    byFactor {
      from
      to
      claims
      withPlan
      withoutPlan
    }
    byBasePremium {
      from
      to
      claims
      withPlan
      withoutPlan
    }
  }
`);

type PastClaims = ResultOf<typeof PAST_CLAIMS>;

export function LossRatios({ claims }: { claims: PastClaims | null }): VNode {
  if (!claims)
    return (
      <Card title="Loss ratios">
        <Empty title="Too few past claims to go by" />
      </Card>
    );
  const { claimsFrom, claimsTo } = claims;
  return (
    <Card
      title="Loss ratios"
      lead={`Each band's over the whole book's, from ${day(claimsFrom)} to ${day(claimsTo)}. Flatter is fairer.`}
    >
      {claims.trainedOnTheseClaims && (
        <Notice tone="warn">The model learnt from some of these claims, which flatters the plan.</Notice>
      )}
      <div class="pair">
        <Bands name="Band of factor" bands={claims.byFactor} claims={claims} />
        <Bands name="Band of base premium" bands={claims.byBasePremium} claims={claims} />
      </div>
    </Card>
  );
}

function Bands({ name, bands, claims }: { name: string; bands: PastClaims["byFactor"]; claims: PastClaims }): VNode {
  const { overall } = claims;
  const relative = (band: PastClaims["overall"]): number[] => [
    band.withPlan / overall.withPlan,
    band.withoutPlan / overall.withoutPlan,
  ];
  const highest = Math.max(...[...claims.byFactor, ...claims.byBasePremium].flatMap(relative));
  const points = bands.map((band, index) => {
    const [withPlan, without] = relative(band);
    const text = `${number(band.from, 2)} to ${number(band.to, 2)}: ${number(withPlan, 2)} with the plan, ${number(without, 2)} without, on ${number(band.claims)} claims`;
    return { band: index + 1, withPlan, without, text };
  });
  const line = { x: "band", strokeWidth: 2, marker: "circle" } as const;
  return (
    <Chart
      label={`${name}: ${points.map(({ text }) => text).join("; ")}`}
      legend={[
        ["Base premiums alone", COLOUR.muted],
        ["With this plan", COLOUR.main],
      ]}
      draw={() => ({
        marginBottom: 42,
        height: 230,
        x: { ...AXIS, type: "point", label: `${name}, lowest first` },
        y: { ...GRID, domain: [0, highest], nice: true },
        marks: [
          Plot.ruleY([1], { strokeDasharray: "4 3" }),
          Plot.line(points, { ...line, y: "without", stroke: COLOUR.muted }),
          Plot.line(points, { ...line, y: "withPlan", stroke: COLOUR.main }),
          Plot.tip(points, Plot.pointerX({ x: "band", y: "withPlan", title: "text" })),
        ],
      })}
    />
  );
}
