import type { VNode } from "preact";
import { graphql, type ResultOf } from "../schema.js";
import { Tag } from "../ui/states.js";

export const MODEL = graphql(`
  fragment Model on Model {
    version
    kind
    createdAt
    auc
    simulated
    objections
  }
`);

export const IN_USE = graphql(`
  fragment InUse on Query {
    RISK: model(kind: RISK) {
      version
    }
    SEVERITY: model(kind: SEVERITY) {
      version
    }
    SAFETY: model(kind: SAFETY) {
      version
    }
    ROADS: model(kind: ROADS) {
      version
    }
  }
`);

export interface Placed {
  model: ResultOf<typeof MODEL>;
  inUse: ResultOf<typeof IN_USE>;
}

export const isInUse = ({ model, inUse }: Placed): boolean => inUse[model.kind]?.version === model.version;

export function Standing(placed: Placed): VNode {
  if (isInUse(placed)) return <Tag tone="good">In use</Tag>;
  return placed.model.objections?.length ? <Tag tone="bad">Unfit</Tag> : <Tag>Not in use</Tag>;
}
