import type { VNode } from "preact";
import { day, money, number, percent } from "../format.js";
import { CAPS } from "../names.js";
import { linkTo } from "../router.js";
import { graphql, type ResultOf } from "../schema.js";
import { Card, Facts, type Fact } from "../ui/layout.js";

export const PREMIUM = graphql(`
  fragment Premium on PremiumAdjustment {
    factor
    premium
    basePremium
    plan {
      id
      name
    }
    caps {
      kind
      to
    }
    steps {
      asOf
      probability
      frequency
      claimCost
      expectedLoss
      baselineLoss
      relativity
      passThrough
      balance
      uncappedFactor
    }
  }
`);

type Premium = ResultOf<typeof PREMIUM>;

export function PremiumSteps({ factor, premium, basePremium, plan, caps, steps }: Premium): VNode {
  const facts: Fact[] = [
    ...(steps
      ? factsOf(steps)
      : [["Factor", number(factor, 4), "The plan's, for a vehicle that is not rated"] satisfies Fact]),
    ...caps.map(({ kind, to }): Fact => [CAPS[kind], number(to, 4)]),
    [
      "Premium",
      money(premium),
      basePremium ? `${money(basePremium)} × ${number(factor, 4)}` : "No base premium is stored",
    ],
  ];
  return (
    <Card
      half
      title="Steps to the premium"
      lead={
        <>
          By the plan <a href={linkTo("plans", plan.id)}>{plan.name}</a>, before any cap at renewal.
        </>
      }
    >
      <Facts summed facts={facts} />
    </Card>
  );
}

function factsOf(steps: NonNullable<Premium["steps"]>): Fact[] {
  const { asOf, probability, frequency, claimCost, expectedLoss, baselineLoss, relativity, passThrough, balance } =
    steps;
  const loss = (value: number): string => (claimCost === null ? number(value, 4) : money(value));
  const cost: Fact[] = [
    ["Cost of a claim", money(claimCost), "From the severity network"],
    ["Expected loss", loss(expectedLoss), "Claims a year × cost"],
  ];
  return [
    ["Claims a year", number(frequency, 4), `From a risk of ${percent(probability)} on ${day(asOf)}`],
    ...(claimCost === null ? [] : cost),
    ["Relativity", number(relativity, 4), `Over the ${loss(baselineLoss)} that the base premium expects`],
    ["After pass-through", number(relativity ** passThrough, 4), `To the power of ${passThrough}`],
    ["After balancing", number(steps.uncappedFactor, 4), `× ${number(balance, 4)}, which keeps the book's total`],
  ];
}
