import { sum } from "../../learn/arithmetic.js";
import type { BinnedColumn } from "../../learn/boost/bins.js";
import type { TrainingPool } from "../../learn/boost/pool.js";
import { pick } from "../../learn/dataset.js";
import { associationOf, type Association } from "../../learn/regression/association.js";
import type { Blend } from "../../learn/regression/blend.js";
import { REGRESSORS } from "../../learn/regression/settings.js";
import { trainBlend } from "../../learn/regression/train-blend.js";
import { ATTRIBUTES } from "../attributes/catalogue.js";
import type { UserCard } from "../card.js";
import { seenIn } from "../familiarity.js";
import { STARS, type RoadUser } from "../segments/segment.js";
import { errorsOf, judge } from "./judge.js";
import { groupsOf, type RatedTable } from "./rated-table.js";

/** Where the vehicle flow is cut to give it one-hot columns, in vehicles a day. */
const FLOW_BANDS = [1_000, 2_500, 5_000, 10_000, 20_000, 40_000, 80_000];

export interface Training {
  pool: TrainingPool;
  table: RatedTable;
  /** The model's inputs, as indexes of `ATTRIBUTES`, and their bins. */
  used: number[];
  columns: BinnedColumn[];
  seed: number;
}

/** `rows` are those that have stars for this road user. */
export async function trainUser(
  { pool, table, used, columns, seed }: Training,
  roadUser: RoadUser,
  rows: Int32Array,
): Promise<{ card: UserCard; blend: Blend }> {
  const target = table.stars[roadUser];
  const { group, ...folds } = groupsOf(table, rows);
  const { blend, members, heldOut } = await trainBlend(pool, {
    columns,
    outcomes: { target, group, range: STARS },
    rows,
    seed,
  });

  const classes = Uint8Array.from(pick(target, rows));
  const associations = used.map((at): Association => {
    const inputs = pick(table.inputs[at], rows);
    return associationOf(ATTRIBUTES[at].values ? inputs : inputs.map(bandOf), classes);
  });
  const [forest, boosting, symmetric] = members.map(({ gains }) =>
    Array.from(gains, (gain) => gain && gain / sum(gains)),
  );
  const card = {
    roadUser,
    segments: rows.length,
    ...folds,
    ...judge(heldOut, target),
    members: members.map(({ settings: { depth, trees, featureShare } }, at) => ({
      ...{ regressor: REGRESSORS[at], weight: blend.members[at].weight, depth, trees, featureShare },
      errors: errorsOf(heldOut.members[at], pick(target, heldOut.rows)),
    })),
    scores: {
      chi_squared: associations.map(({ chiSquared }) => chiSquared),
      mutual_information: associations.map(({ mutualInformation }) => mutualInformation),
      ...{ forest, boosting, symmetric },
    },
    seen: Object.fromEntries(ATTRIBUTES.map((one, at) => [one.name, seenIn(one, pick(table.inputs[at], rows))])),
  };
  return { card, blend };
}

function bandOf(flow: number): number {
  return Number.isNaN(flow) ? NaN : FLOW_BANDS.filter((edge) => flow >= edge).length;
}
