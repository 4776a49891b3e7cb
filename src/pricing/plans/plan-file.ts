import { readFile } from "node:fs/promises";
import { parse, stringify } from "yaml";
import { formatDay } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import type { Plan } from "./plan-table.js";

/** YAML, of which JSON is a part. */
export async function readPlanFile(path: string): Promise<unknown> {
  const text = await readFile(path, "utf8");
  try {
    return parse(text, { logLevel: "error" });
  } catch (error) {
    throw new UserError(`${path} is not YAML or JSON (${(error as Error).message.split(/:?\n/)[0]}); mend it.`);
  }
}

/** A file that drafts the same plan again. */
export function planText(plan: Plan): string {
  const { name, startsOn } = plan;
  const record = { id: undefined, draftedBy: undefined, draftedAt: undefined };
  return stringify({
    ...{ name, startsOn },
    ...plan,
    ...record,
    startsOn: startsOn === null ? undefined : formatDay(startsOn),
  }).trimEnd();
}
