import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { request } from "../api.js";
import { todayIn } from "../format.js";
import { useAction, useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql, type VariablesOf } from "../schema.js";
import { Field, Form, Select } from "../ui/controls.js";
import { Card } from "../ui/layout.js";
import { Failed, Loaded } from "../ui/states.js";
import { PLAN, type Plan } from "./plan.js";

const START = graphql(
  `
    query DraftStart {
      planInForce {
        ...Plan
      }
      models {
        version
        kind
        objections
      }
    }
  `,
  [PLAN],
);
const DRAFT = graphql(`
  mutation Draft($input: DraftPlanInput!) {
    draftPlan(input: $input) {
      id
    }
  }
`);

export function Draft(): VNode {
  const query = useQuery(START, {});
  return (
    <Card
      title="Draft a plan"
      lead="It starts from the plan in force, and keeps the terms that are not shown here. A draft changes no price."
    >
      <Loaded query={query}>
        {({ planInForce, models }) => (
          <Terms
            key={planInForce.id}
            start={planInForce}
            versions={models
              .filter(({ kind, objections }) => kind === "RISK" && !objections?.length)
              .map(({ version }) => version)}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Terms({ start, versions }: { start: Plan; versions: string[] }): VNode {
  const [riskModel, setRiskModel] = useState(start.riskModel);
  const draft = useAction(async (input: VariablesOf<typeof DRAFT>["input"]) => {
    location.hash = linkTo("plans", (await request(DRAFT, { input })).draftPlan.id);
  });
  const submit = (read: (name: string) => string): void => {
    const { unratedFactor, termMonths, quoteValidDays, onlyFeatures, ignoredFeatures, severity } = start;
    // By the text, since 8.2 / 100 is not the double nearest to 0.082.
    const share = (name: string): number => Number(`${Number(read(name)).toFixed(6)}e-2`);
    draft.run({
      ...{ unratedFactor, termMonths, quoteValidDays, onlyFeatures, ignoredFeatures, severity, riskModel },
      name: read("name"),
      startsOn: read("startsOn"),
      passThrough: Number(read("passThrough")),
      largestDiscount: share("discount"),
      largestSurcharge: share("surcharge"),
      largestRenewalChange: read("renewal") ? share("renewal") : null,
    });
  };
  const percentage = (name: string, share: number | null, required = true): VNode => (
    <input
      name={name}
      type="number"
      min={0}
      step="any"
      required={required}
      defaultValue={share === null ? "" : String(Number((share * 100).toFixed(6)))}
    />
  );
  return (
    <Form onSubmit={submit}>
      <div class="fields">
        <Field label="Name">
          <input name="name" required maxlength={200} />
        </Field>
        <Field label="Starts on">
          <input name="startsOn" type="date" required defaultValue={todayIn("UTC")} />
        </Field>
        <Select
          label="Risk model"
          value={riskModel}
          onChange={setRiskModel}
          options={[["promoted", "Follow promotions"], ...versions.map((version) => [version, version] as const)]}
        />
        <Field label="Pass-through" hint="0 ignores driving; 1 prices it in full.">
          <input
            name="passThrough"
            type="number"
            min={0}
            step="any"
            required
            defaultValue={String(start.passThrough)}
          />
        </Field>
        <Field label="Largest discount, %">{percentage("discount", start.largestDiscount)}</Field>
        <Field label="Largest surcharge, %">{percentage("surcharge", start.largestSurcharge)}</Field>
        <Field label="Limit at renewal, %" hint="Of the base premium. Empty for none.">
          {percentage("renewal", start.largestRenewalChange, false)}
        </Field>
      </div>
      <Failed failure={draft.failure} />
      <div class="actions">
        <button class="primary" aria-disabled={draft.isRunning}>
          Save draft
        </button>
      </div>
    </Form>
  );
}
