import type { VNode } from "preact";
import { words } from "../format.js";
import { useQuery } from "../hooks.js";
import { useOption } from "../router.js";
import { graphql } from "../schema.js";
import { Select } from "../ui/controls.js";
import { Card, Page } from "../ui/layout.js";
import { Empty, Loaded, Simulated } from "../ui/states.js";
import { Answer } from "./answer.js";
import { readEvidence, withState, type Evidence, type Factor } from "./evidence.js";
import { Influences } from "./influences.js";
import { Network } from "./network.js";
import { Scenarios } from "./scenarios.js";

const NETWORK = graphql(`
  query Network {
    model(kind: SEVERITY) {
      simulated
    }
    severityFactors {
      name
      states
      parents
      isTarget
      isAssumed
    }
    severityInfluences(first: 0) {
      __typename
      ... on InfluenceRanking {
        outcome
      }
    }
  }
`);

export function SeverityPage(): VNode {
  const query = useQuery(NETWORK, {});
  return (
    <Page
      title="Crash severity"
      lead="If a crash happens in these conditions, how bad is it likely to be?"
      actions={<Simulated when={query.data?.model?.simulated} />}
    >
      <Loaded query={query} flat>
        {({ severityFactors, severityInfluences: ranking }) =>
          ranking.__typename === "InfluenceRanking" ? (
            <Explorer factors={severityFactors} outcome={ranking.outcome} />
          ) : (
            <Empty title="No severity network is in use">
              Learn one from a file of crashes with <code>telerisk train severity</code>, and promote it.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Explorer({ factors, outcome }: { factors: Factor[]; outcome: string }): VNode {
  const [given, setGiven] = useOption("given");
  const evidence = readEvidence(given, factors);
  const setEvidence = (next: Evidence): void =>
    setGiven(String(new URLSearchParams(next.map(({ factor, state }) => [factor, state]))));
  const choose = (factor: string, state: string): void => setEvidence(withState(evidence, factor, state));
  return (
    <>
      <Answer evidence={evidence} outcome={outcome} />
      <Card
        half
        title="Conditions"
        lead="Choose what is known of the crash."
        actions={
          <button class="link" aria-disabled={evidence.length === 0} onClick={() => setEvidence([])}>
            Clear all
          </button>
        }
      >
        <div class="fields compact">
          {factors
            .filter(({ isTarget }) => !isTarget)
            .map(({ name, states, isAssumed }) => (
              <Select
                label={words(name) + (isAssumed ? "*" : "")}
                value={evidence.find(({ factor }) => factor === name)?.state ?? ""}
                options={[["", "Any"], ...states.map((state) => [state, words(state)] as const)]}
                onChange={(state) => choose(name, state)}
              />
            ))}
        </div>
        {factors.some(({ isAssumed }) => isAssumed) && (
          <p class="note">* Its effect was assumed, and not learnt from crashes.</p>
        )}
      </Card>
      <Influences evidence={evidence} outcome={outcome} choose={choose} />
      <Scenarios evidence={evidence} outcome={outcome} />
      <Network factors={factors} evidence={evidence} />
    </>
  );
}
