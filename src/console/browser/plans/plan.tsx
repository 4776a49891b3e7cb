import type { VNode } from "preact";
import { change, words } from "../format.js";
import { graphql, type ResultOf } from "../schema.js";
import { Tag } from "../ui/states.js";

export const PLAN = graphql(`
  fragment Plan on Plan {
    id
    name
    status
    startsOn
    riskModel
    passThrough
    largestDiscount
    largestSurcharge
    largestRenewalChange
    unratedFactor
    termMonths
    quoteValidDays
    onlyFeatures
    ignoredFeatures
    severity {
      model
      costs {
        state
        cost
      }
      darkness {
        factor
        light
        dark
      }
      road {
        factor
        urban
        extraurban
        highway
      }
      speed {
        factor
        bands {
          fromKmh
          state
        }
      }
    }
  }
`);

export type Plan = ResultOf<typeof PLAN>;

export function PlanStatus({ status }: Plan): VNode {
  return <Tag tone={status === "IN_FORCE" ? "good" : status === "SCHEDULED" ? "warn" : "plain"}>{words(status)}</Tag>;
}

export function boundsOf({ largestDiscount, largestSurcharge }: Plan): string {
  return `${change(-largestDiscount)} to ${change(largestSurcharge)}`.replaceAll(".0%", "%");
}
