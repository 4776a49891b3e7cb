import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { day, moment, number, percent, sumOf } from "../format.js";
import { refreshAll, usePolling, useQuery } from "../hooks.js";
import { STATUSES } from "../names.js";
import { linkTo, useOption } from "../router.js";
import { graphql, type ResultOf } from "../schema.js";
import { useIs } from "../session.js";
import { Bars } from "../ui/bars.js";
import { Card, Page, Stat, Stats } from "../ui/layout.js";
import { Empty, Loaded, Simulated } from "../ui/states.js";
import { Drift } from "./drift.js";
import { FRESHNESS, FreshnessNotice } from "./freshness.js";
import { FactorSpread, RiskSpread } from "./spread.js";
import { VehicleList } from "./vehicle-list.js";
import { WaitingExclusions } from "./waiting-exclusions.js";

const PORTFOLIO = graphql(
  `
    query Portfolio {
      model {
        simulated
      }
      portfolio {
        ...Freshness
        totals {
          statuses {
            status
            vehicles
          }
          meanProbability
          basePremium
          premium
        }
        probabilities {
          from
          to
          vehicles
        }
        factors {
          from
          to
          vehicles
        }
      }
    }
  `,
  [FRESHNESS],
);

type Portfolio = ResultOf<typeof PORTFOLIO>["portfolio"];

export function PortfolioPage(): VNode {
  const query = useQuery(PORTFOLIO, {});
  const { freshness, rescoring } = query.data?.portfolio ?? {};
  const mayDecide = useIs("UNDERWRITER", "ADMIN");
  usePolling(query, rescoring ? 2_000 : freshness?.isCurrent ? 300_000 : 15_000);

  // The list asks for itself, and must not stay behind the figures above it.
  const shown = useRef(freshness?.scoredAt);
  useEffect(() => {
    if (shown.current !== undefined && freshness) refreshAll();
    shown.current = freshness?.scoredAt;
  }, [freshness?.scoredAt]);

  const isEmpty = freshness?.scored === 0 && freshness.unscored === 0;
  return (
    <Page
      title="Portfolio"
      lead={freshness?.asOf && describe(freshness)}
      actions={<Simulated when={query.data?.model?.simulated} />}
    >
      <Loaded query={query} flat>
        {({ model, portfolio }) =>
          isEmpty ? (
            <Empty title="There are no vehicles yet">
              Add them with <code>telerisk import vehicles</code> and <code>telerisk import trips</code>, or look around
              a simulated fleet with <code>telerisk demo</code>.
            </Empty>
          ) : !model && portfolio.freshness.scored === 0 ? (
            <Empty title="No risk model is in use">
              Vehicles are rated once an admin has trained and promoted one, under <a href={linkTo("models")}>Models</a>
              .
            </Empty>
          ) : (
            <>
              <FreshnessNotice {...portfolio} />
              {portfolio.freshness.scored > 0 && <Figures {...portfolio} />}
            </>
          )
        }
      </Loaded>
      {mayDecide && <WaitingExclusions />}
      {!isEmpty && <VehicleList />}
    </Page>
  );
}

function describe({ asOf, scoredAt, withNewData }: Portfolio["freshness"]): string {
  const since =
    withNewData > 0
      ? ` Data has since changed for ${number(withNewData)}; a vehicle's own page is always current.`
      : "";
  return `Driving before ${day(asOf)}, scored ${moment(scoredAt)}.${since}`;
}

function Figures({ freshness, totals, probabilities, factors }: Portfolio): VNode {
  const unrated = totals.statuses.filter(({ status }) => status !== "RATED");
  const rated = freshness.scored - sumOf(unrated, ({ vehicles }) => vehicles);
  const [premium, base] = [Number(totals.premium), Number(totals.basePremium)];
  return (
    <>
      <Stats>
        <Stat name="Vehicles" note={freshness.unscored > 0 ? `${number(freshness.scored)} scored` : "All scored"}>
          {number(freshness.scored + freshness.unscored)}
        </Stat>
        <Stat name="Rated on driving" note={`${percent(rated / freshness.scored, 0)} of those scored`}>
          {number(rated)}
        </Stat>
        <Stat name="Mean risk" note="Chance of a claim in a year">
          {percent(totals.meanProbability)}
        </Stat>
        <Stat name="Total premium" note={base > 0 ? `From a base of ${number(base)}` : "No base premiums are stored"}>
          {number(base > 0 ? premium : null)}
        </Stat>
      </Stats>
      <RiskSpread steps={probabilities} />
      <FactorSpread steps={factors} />
      <NotRated counts={unrated} />
      <Drift />
    </>
  );
}

function NotRated({ counts }: { counts: Portfolio["totals"]["statuses"] }): VNode {
  const [, setStatus] = useOption("status");
  const list = (status: string): void => {
    setStatus(status);
    document.querySelector<HTMLElement>(".filters select")?.focus();
  };
  const bars = counts.map(({ status, vehicles }) => {
    const { name, why } = STATUSES[status as keyof typeof STATUSES];
    const button = (
      <button class="link" onClick={() => list(status)}>
        {name}
      </button>
    );
    return { name: button, note: why, to: vehicles, figure: number(vehicles), tone: "muted" as const };
  });
  return (
    <Card half title="Not rated, and why" lead="Choose a reason to list its vehicles.">
      {bars.length > 0 ? <Bars bars={bars} /> : <Empty title="Every scored vehicle is rated" />}
    </Card>
  );
}
