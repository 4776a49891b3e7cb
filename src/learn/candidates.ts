import { binColumns, type BinnedColumn } from "./boost/bins.js";
import type { Dataset, Feature, Outcomes } from "./dataset.js";

/** A feature that training may use, binned once for every fit. */
export interface Candidate {
  feature: Feature;
  /** Null for a base feature. */
  family: string | null;
  values: Float32Array;
  binned: BinnedColumn;
}

export async function candidatesOf(
  table: Pick<Dataset, "features" | "columns">,
  family: string | null = null,
): Promise<Candidate[]> {
  const binned = await binColumns(table);
  return table.features.map((feature, at) => ({ feature, family, values: table.columns[at], binned: binned[at] }));
}

export function binsOf(candidates: Candidate[]): BinnedColumn[] {
  return candidates.map(({ binned }) => binned);
}

/** A copy that threads read without copying it again. */
export function shareOutcomes({ claimed, exposure, group }: Outcomes): Outcomes {
  const shared = {
    claimed: new Uint8Array(new SharedArrayBuffer(claimed.byteLength)),
    exposure: new Float64Array(new SharedArrayBuffer(exposure.byteLength)),
    group: new Int32Array(new SharedArrayBuffer(group.byteLength)),
  };
  shared.claimed.set(claimed);
  shared.exposure.set(exposure);
  shared.group.set(group);
  return shared;
}
