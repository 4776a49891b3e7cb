import type { VNode } from "preact";
import { day, interval, NONE, number, percent } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql, type ResultOf } from "../schema.js";
import { Bars } from "../ui/bars.js";
import { Card, Stat, Stats } from "../ui/layout.js";
import { Empty, Loaded } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { Calibration, CURVES, Effects, Lift } from "./report-plots.js";

const METRICS = graphql(`
  fragment Metrics on Metrics {
    auc {
      value
      low
      high
    }
    logLoss {
      value
    }
  }
`);

const REPORT = graphql(
  `
    query Report($version: String!) {
      model(version: $version) {
        report {
          data {
            claimsFrom
            claimsTo
            all {
              vehicles
              years
            }
            heldOut {
              vehicles
            }
          }
          performance {
            annualAuc
            model {
              ...Metrics
            }
            glm {
              ...Metrics
            }
            mileage {
              ...Metrics
            }
            flat {
              ...Metrics
            }
          }
          settings {
            trees
            depth
          }
          gainByFeature {
            label
            share
          }
          ...Curves
        }
      }
    }
  `,
  [METRICS, CURVES],
);

type Report = NonNullable<NonNullable<ResultOf<typeof REPORT>["model"]>["report"]>;

const FEATURES_SHOWN = 6;

export function Report({ version }: { version: string }): VNode {
  const query = useQuery(REPORT, { version });
  return (
    <Loaded query={query} flat>
      {({ model }) => (model?.report ? <Findings {...model.report} /> : <Empty title="This model has no report" />)}
    </Loaded>
  );
}

function Findings(report: Report): VNode {
  const { data, performance, settings, gainByFeature } = report;
  const rivals = [
    { name: <strong>This model</strong>, metrics: performance.model },
    { name: "A GLM", metrics: performance.glm },
    { name: "Mileage alone", metrics: performance.mileage },
    { name: "A flat rate", metrics: performance.flat },
  ];
  const gains = gainByFeature
    .slice(0, FEATURES_SHOWN)
    .map(({ label, share }) => ({ name: label, to: share, figure: percent(share) }));
  return (
    <>
      <Stats>
        <Stat name="Annual AUC" note="A flat rate has 0.5">
          {number(performance.annualAuc, 3)}
        </Stat>
        <Stat name="Vehicles" note={`${number(data.heldOut.vehicles)} held out for these figures`}>
          {number(data.all.vehicles)}
        </Stat>
        <Stat name="Features" note={`In ${number(settings.trees)} trees of depth ${settings.depth}`}>
          {number(gainByFeature.length)}
        </Stat>
        <Stat name="Claims up to" note={`From ${day(data.claimsFrom)}`}>
          {day(data.claimsTo)}
        </Stat>
      </Stats>
      <Card
        half
        title="Against its rivals"
        lead="On the held-out vehicles, with 95% intervals. Exposure alone lifts an AUC above 0.5."
      >
        <Table
          label="Against its rivals"
          rows={rivals}
          columns={[
            { name: "Model", cell: ({ name }) => name },
            { name: "AUC", figure: true, cell: ({ metrics }) => <Estimate of={metrics?.auc} /> },
            { name: "Log loss", figure: true, cell: ({ metrics }) => number(metrics?.logLoss.value, 4) },
          ]}
        />
      </Card>
      <Card half title="What it relies on" lead="The leading features' shares of all that the trees gained.">
        {gains.length > 0 ? (
          <Bars bars={gains} />
        ) : (
          <Empty title="It is flat">No feature improved on one rate for all.</Empty>
        )}
      </Card>
      <Calibration {...report} />
      <Lift {...report} />
      <Effects effects={report.mainEffects.slice(0, FEATURES_SHOWN)} />
    </>
  );
}

export function Estimate({
  of,
  places = 3,
}: {
  of?: { value: number; low: number; high: number } | null;
  places?: number;
}): VNode {
  if (!of) return <>{NONE}</>;
  return (
    <>
      {number(of.value, places)}
      <small>{interval(of, (end) => number(end, places))}</small>
    </>
  );
}
