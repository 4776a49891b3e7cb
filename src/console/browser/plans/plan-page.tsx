import type { VNode } from "preact";
import { request } from "../api.js";
import { counted, day, moment, percent } from "../format.js";
import { useAction, useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql } from "../schema.js";
import { useIs } from "../session.js";
import { Confirm } from "../ui/controls.js";
import { Card, Facts, Page } from "../ui/layout.js";
import { Empty, Failed, Loaded } from "../ui/states.js";
import { boundsOf, PLAN, PlanStatus, type Plan } from "./plan.js";
import { Trial } from "./trial.js";

const ONE_PLAN = graphql(
  `
    query OnePlan($id: ID!) {
      plan(id: $id) {
        ...Plan
        draftedAt
        draftedBy
      }
    }
  `,
  [PLAN],
);
const ACTIVATE = graphql(`
  mutation Activate($id: ID!) {
    activatePlan(id: $id) {
      id
    }
  }
`);

export function PlanPage({ id }: { id: string }): VNode {
  const query = useQuery(ONE_PLAN, { id });
  const activate = useAction(() => request(ACTIVATE, { id }));
  const isAdmin = useIs("ADMIN");
  const plan = query.data?.plan;
  const actions = plan && (
    <>
      <PlanStatus {...plan} />
      {isAdmin && plan.status === "INACTIVE" && (
        <Confirm primary label="Activate" question="Price by this plan?" action={activate}>
          It is balanced over the book, and sets every premium from {day(plan.startsOn)}. You can roll it back.
        </Confirm>
      )}
    </>
  );
  const lead =
    plan &&
    (plan.startsOn
      ? `Drafted ${moment(plan.draftedAt)} by ${plan.draftedBy}`
      : "It prices every day that no other plan does.");
  return (
    <Page title={plan?.name ?? `Plan ${id}`} back="plans" lead={lead} actions={actions}>
      <Failed failure={activate.failure} />
      <Loaded query={query} flat>
        {({ plan }) =>
          plan ? (
            <>
              <Terms {...plan} />
              <Trial id={id} />
            </>
          ) : (
            <Empty title="There is no such plan">Choose one from the list of plans.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Terms(plan: Plan): VNode {
  const { riskModel, severity, largestRenewalChange: renewal, onlyFeatures, ignoredFeatures } = plan;
  const features = [
    onlyFeatures && `Only ${onlyFeatures.join(", ")}`,
    ignoredFeatures.length > 0 && `Not ${ignoredFeatures.join(", ")}`,
  ];
  return (
    <Card title="Terms">
      <div class="pair">
        <Facts
          facts={[
            ["Starts", plan.startsOn ? day(plan.startsOn) : "Always"],
            ["Pass-through", plan.passThrough],
            ["Bounds", boundsOf(plan)],
            ["Limit at renewal", renewal === null ? "None" : percent(renewal)],
            ["Factor when not rated", plan.unratedFactor],
          ]}
        />
        <Facts
          facts={[
            ["Risk model", modelCell(riskModel)],
            ["Cost of a claim", severity ? modelCell(severity.model ?? "promoted") : "The same for all"],
            ["Features", features.filter(Boolean).join("; ") || "Any"],
            ["Term of cover", counted(plan.termMonths, "month")],
            ["A quote lasts", counted(plan.quoteValidDays, "day")],
          ]}
        />
      </div>
    </Card>
  );
}

function modelCell(version: string): VNode | string {
  return version === "promoted" ? "Follows promotions" : <a href={linkTo("models", version)}>{version}</a>;
}
