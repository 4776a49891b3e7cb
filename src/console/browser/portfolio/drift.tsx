import type { VNode } from "preact";
import { day, interval, number, words } from "../format.js";
import { usePolling, useQuery } from "../hooks.js";
import { graphql, type EnumOf, type ResultOf } from "../schema.js";
import { Bars } from "../ui/bars.js";
import { Card } from "../ui/layout.js";
import { Empty, Loaded, Tag, type Tone } from "../ui/states.js";

const DRIFT = graphql(`
  query Drift {
    monitoring {
      asOf
      driftLevel
      whyNoClaims
      drift {
        name
        psi
        level
      }
      claims {
        overall {
          actual
          expected
          ratio {
            value
            low
            high
          }
        }
      }
    }
  }
`);

const TONES: Record<EnumOf<"DriftLevel">, Tone> = {
  STABLE: "good",
  INCONCLUSIVE: "plain",
  MODERATE: "warn",
  MAJOR: "bad",
};
const MAJOR_PSI = 0.25;
const INPUTS_SHOWN = 3;

export function Drift(): VNode {
  const query = useQuery(DRIFT, {});
  const report = query.data?.monitoring;
  usePolling(query, report ? null : 15_000);
  const level = report?.driftLevel;
  return (
    <Card
      half
      title="Drift"
      lead={report && `The stability index since training, on ${day(report.asOf)}. Under 0.10 is stable.`}
      actions={level && <Tag tone={TONES[level]}>{words(level)}</Tag>}
    >
      <Loaded query={query}>
        {({ monitoring }) =>
          monitoring ? (
            <Findings {...monitoring} />
          ) : (
            <Empty title="No report on this model yet">A running worker makes one each day.</Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function Findings({ drift, claims, whyNoClaims }: NonNullable<ResultOf<typeof DRIFT>["monitoring"]>): VNode {
  const worst = drift.slice(1).sort((a, b) => b.psi - a.psi);
  const bars = [...drift.slice(0, 1), ...worst.slice(0, INPUTS_SHOWN)].map(({ name, psi, level }, index) => ({
    name: index === 0 ? "Risk" : words(name),
    to: psi,
    figure: number(psi, 3),
    tone: level === "MODERATE" || level === "MAJOR" ? ("up" as const) : ("muted" as const),
  }));
  const overall = claims?.overall;
  return (
    <>
      <Bars bars={bars} highest={MAJOR_PSI} />
      <p class="note">
        {overall
          ? `Claims since training: ${number(overall.actual)}, against ${number(overall.expected, 1)} expected. ` +
            `The ratio is ${number(overall.ratio.value, 2)} (${interval(overall.ratio, (end) => number(end, 2))}).`
          : whyNoClaims}
      </p>
    </>
  );
}
