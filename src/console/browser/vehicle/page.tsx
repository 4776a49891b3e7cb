import type { VNode } from "preact";
import { change, day, money, number, percent, todayIn, words } from "../format.js";
import { useQuery, useSettled } from "../hooks.js";
import { useOption } from "../router.js";
import { graphql, type ResultOf } from "../schema.js";
import { useIs } from "../session.js";
import { Field } from "../ui/controls.js";
import { Page, Stat, Stats } from "../ui/layout.js";
import { Empty, Loaded, Notice, Simulated } from "../ui/states.js";
import { Driving } from "./driving.js";
import { Exclusions } from "./exclusions.js";
import { PREMIUM, PremiumSteps } from "./premium-steps.js";
import { RiskHistory } from "./risk-history.js";
import { Safety } from "./safety.js";
import { Style } from "./style.js";
import { Trips } from "./trips.js";
import { RISK, Waterfall } from "./waterfall.js";
import { WhatIf } from "./what-if.js";

const VEHICLE = graphql(
  `
    query Vehicle($id: ID!, $asOf: Date) {
      vehicle(id: $id) {
        id
        timeZone
        vehicleType
        enrolments {
          policyholderId
          enrolledOn
          withdrawnOn
        }
        risk(asOf: $asOf) {
          __typename
          ...Risk
          ... on Problem {
            message
          }
        }
        premiumAdjustment(asOf: $asOf) {
          ...Premium
          simulated
        }
      }
    }
  `,
  [RISK, PREMIUM],
);

type Vehicle = NonNullable<ResultOf<typeof VEHICLE>["vehicle"]>;

export function VehiclePage({ id }: { id: string }): VNode {
  const [typed, setTyped] = useOption("asOf");
  // While a year is being typed, the control holds such days as 0020-01-01.
  const chosen = useSettled(/^2\d{3}-\d\d-\d\d$/.test(typed) && Date.parse(typed) ? typed : "") || null;
  const query = useQuery(VEHICLE, { id, asOf: chosen });
  const vehicle = query.data?.vehicle;
  const today = vehicle ? todayIn(vehicle.timeZone) : "";
  const actions = vehicle !== null && (
    <>
      <Simulated when={vehicle?.premiumAdjustment.simulated} />
      <Field label="As of">
        <input
          type="date"
          value={typed || today}
          max={today}
          onChange={({ currentTarget }) => currentTarget.value && setTyped(currentTarget.value)}
        />
      </Field>
    </>
  );
  return (
    <Page title={id} back="portfolio" lead={vehicle && describe(vehicle)} actions={actions}>
      <Loaded query={query} flat>
        {({ vehicle }) =>
          vehicle ? (
            <Cards vehicle={vehicle} asOf={chosen ?? today} />
          ) : (
            <Empty title="There is no such vehicle">Ids are exact. Search the portfolio for a part of it.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function describe({ vehicleType, timeZone, enrolments }: Vehicle): string {
  const { policyholderId, enrolledOn, withdrawnOn } = enrolments.at(-1)!;
  return [
    vehicleType && words(vehicleType),
    policyholderId && `Held by ${policyholderId}`,
    enrolledOn && `Enrolled ${day(enrolledOn)}${withdrawnOn ? ` until ${day(withdrawnOn)}` : ""}`,
    timeZone,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Cards({
  vehicle: { id, timeZone, risk, premiumAdjustment },
  asOf,
}: {
  vehicle: Vehicle;
  asOf: string;
}): VNode {
  const subject = { id, timeZone, asOf };
  const rated = risk.__typename === "RiskAssessment" ? risk : null;
  const { factor, premium, basePremium } = premiumAdjustment;
  const mayDecide = useIs("UNDERWRITER", "ADMIN");
  return (
    <>
      {risk.__typename === "Problem" && (
        <Notice tone="warn">
          <strong>Not rated.</strong> {risk.message}
        </Notice>
      )}
      <Stats>
        <Stat name="Risk" note="Chance of a claim in a year">
          {percent(rated?.probability)}
        </Stat>
        <Stat
          name="Percentile"
          note={rated?.percentile == null ? "Among the rated vehicles" : `${rated.percentile} in 100 are safer`}
        >
          {number(rated?.percentile)}
        </Stat>
        <Stat name="Factor" note={`${change(Number(factor) - 1)} on the base`}>
          {number(factor, 4)}
        </Stat>
        <Stat name="Premium" note={basePremium ? `From a base of ${money(basePremium)}` : "No base premium is stored"}>
          {money(premium)}
        </Stat>
      </Stats>
      <Waterfall risk={rated} />
      <PremiumSteps {...premiumAdjustment} />
      <WhatIf {...subject} now={rated && { probability: rated.probability, factor, premium }} />
      <RiskHistory {...subject} />
      <Driving {...subject} />
      <Safety {...subject} />
      <Style {...subject} />
      {mayDecide && <Exclusions {...subject} />}
      <Trips {...subject} />
    </>
  );
}
