import { join } from "node:path";
import { describe } from "vitest";

const folder = process.env.TELERISK_DATASETS;

export const dataset = (name) => join(folder, name);

/** A suite on public data that is not in the repository. */
export function describeRealData(name, suite) {
  if (!folder) process.stderr.write(`SKIPPED: "${name}" needs real data; set TELERISK_DATASETS to its folder.\n`);
  describe.skipIf(!folder)(`real data: ${name}`, suite);
}
