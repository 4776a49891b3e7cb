import type { VNode } from "preact";
import { counted, percent } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql, type ResultOf } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Empty, Loaded, Tag } from "../ui/states.js";
import { found, type Subject } from "../vehicle/subject.js";

const OUTCOME = graphql(`
  fragment Outcome on WhatIf {
    premiumAdjustment {
      factor
      notRated {
        code
      }
    }
  }
`);

const ADVICE = graphql(
  `
    query MyAdvice($id: ID!) {
      vehicle(id: $id) {
        safetyScore {
          __typename
          ... on SafetyScore {
            bestChange {
              advice
              gain
            }
          }
        }
        premiumAdjustment {
          factor
        }
        limits: whatIf(changes: [{ speeding: 0 }]) {
          ...Outcome
        }
        dark: whatIf(changes: [{ slot: NIGHT, driving: 0.5 }, { slot: EARLY_MORNING, driving: 0.5 }]) {
          ...Outcome
        }
        less: whatIf(changes: [{ driving: 0.8 }]) {
          ...Outcome
        }
      }
    }
  `,
  [OUTCOME],
);

const CHANGES = [
  ["limits", "Keep to the speed limit."],
  ["dark", "Drive half as much from 8\u00a0pm to 6\u00a0am."],
  ["less", "Drive a fifth less."],
] as const;

const WORTH_SAYING = 0.005;

export function Advice({ id }: Subject): VNode {
  const query = useQuery(ADVICE, { id });
  return (
    <Card
      title="What to change"
      lead="What each would be worth, had you always driven so. At a renewal a saving may be capped."
    >
      <Loaded query={query}>
        {(data) => {
          const tips = tipsFor(found(data));
          if (tips.length === 0)
            return (
              <Empty title="Nothing to suggest">
                No simple change would raise your score or lower your premium now.
              </Empty>
            );
          return (
            <ul class="rows">
              {tips.map(([advice, worth]) => (
                <li>
                  <span>{advice}</span>
                  <Tag tone="good">{worth}</Tag>
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Card>
  );
}

function tipsFor(vehicle: NonNullable<ResultOf<typeof ADVICE>["vehicle"]>): [advice: string, worth: string][] {
  const savings = CHANGES.map(([name, advice]) => {
    const { factor, notRated } = vehicle[name].premiumAdjustment;
    return { advice, share: notRated ? 0 : 1 - Number(factor) / Number(vehicle.premiumAdjustment.factor) };
  });
  const tips = savings
    .filter(({ share }) => share >= WORTH_SAYING)
    .sort((a, b) => b.share - a.share)
    .map(({ advice, share }): [string, string] => [advice, `Pay ${percent(share, 0)} less`]);
  const best = vehicle.safetyScore.__typename === "SafetyScore" ? vehicle.safetyScore.bestChange : null;
  return best && best.gain >= 0.5 ? [[best.advice, `Gain ${counted(Math.round(best.gain), "point")}`], ...tips] : tips;
}
