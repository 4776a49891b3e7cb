import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { interval, NONE, percent, words } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql } from "../schema.js";
import { Bars, type Bar } from "../ui/bars.js";
import { Card } from "../ui/layout.js";
import { Loaded } from "../ui/states.js";
import { describeEvidence, POSTERIOR, type Evidence, type Question } from "./evidence.js";

const SCENARIOS = graphql(
  `
    query Scenarios($scenarios: [ScenarioInput!]!) {
      crashScenarios(scenarios: $scenarios) {
        name
        result {
          __typename
          ...Posterior
          ... on Problem {
            message
          }
        }
      }
    }
  `,
  [POSTERIOR],
);

export function Scenarios({ evidence, outcome }: Question): VNode {
  const [kept, setKept] = useState<Evidence[]>([]);
  const named = new Map([[], ...kept, evidence].map((each) => [describeEvidence(each), each]));
  const query = useQuery(SCENARIOS, { scenarios: [...named].map(([name, evidence]) => ({ name, evidence })) });
  const isNew = named.size > kept.length + 1;

  const nameOf = (name: string): VNode => {
    const others = kept.filter((each) => describeEvidence(each) !== name);
    const remove = (
      <button class="link aside" aria-label={`Remove ${name}`} onClick={() => setKept(others)}>
        Remove
      </button>
    );
    return (
      <>
        {name} {others.length < kept.length && remove}
      </>
    );
  };
  return (
    <Card
      title="Scenarios side by side"
      lead={`The chance of ${words(outcome).toLowerCase()}, with its 95% interval. Keep the chosen conditions, then choose others to set beside them.`}
      actions={
        <button aria-disabled={!isNew} onClick={() => isNew && setKept([...kept, evidence])}>
          Keep as a scenario
        </button>
      }
    >
      <Loaded query={query}>
        {({ crashScenarios }) => (
          <Bars
            bars={crashScenarios.map(({ name, result }, index): Bar => {
              if (result.__typename === "Problem")
                return { name: nameOf(name), note: result.message, to: 0, figure: NONE };
              const state = result.states.find((each) => each.state === outcome)!;
              const notes = [
                state.interval && interval(state.interval, percent),
                result.assumptions.length > 0 && "by assumption",
              ];
              return {
                name: nameOf(name),
                note: notes.filter(Boolean).join(", "),
                to: state.probability,
                interval: state.interval,
                figure: percent(state.probability),
                tone: index === 0 ? "muted" : "up",
              };
            })}
          />
        )}
      </Loaded>
    </Card>
  );
}
