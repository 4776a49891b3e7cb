import { readFile } from "node:fs/promises";
import { parse } from "yaml";
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import { packageFile } from "../../common/package-file.js";
import { headerKey } from "../../files/columns.js";
import { TARGET } from "../../learn/bayes/estimate.js";
import { checkAcyclic, normalised, type Node, type Variable } from "../../learn/bayes/network.js";
import { DAMAGE_ONLY, TARGET_NAME } from "./crash-file.js";

const STRUCTURE = z.strictObject({
  factors: z.record(z.string(), z.array(z.coerce.string()).nullable()),
  assumptions: z
    .record(
      z.string(),
      z.record(z.string(), z.strictObject({ share: z.number().positive(), injury_odds: z.number().positive() })),
    )
    .default({}),
});

/** An expert's network. `structures/paper.yaml` is an example, and explains the format. */
export type Structure = z.infer<typeof STRUCTURE> & { source: string };

/** `source` is a file, or "paper". */
export async function readStructure(source: string): Promise<Structure> {
  const text = await readFile(source === "paper" ? packageFile("structures/paper.yaml") : source, "utf8");
  try {
    return { ...STRUCTURE.parse(parse(text, { logLevel: "error" })), source };
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? `${issue.message} at "${issue.path.join(".")}"` : (error as Error).message.split("\n")[0];
    throw new UserError(
      `The structure ${source} cannot be read (${cause}); the package's structures/paper.yaml shows the format.`,
    );
  }
}

export function mentions({ factors, assumptions }: Structure, name: string): boolean {
  const names = [
    ...Object.keys(factors),
    ...Object.values(factors).flatMap((parents) => parents ?? []),
    ...Object.keys(assumptions),
  ];
  return [TARGET_NAME, ...names].some((other) => headerKey(other) === headerKey(name));
}

/** The variables with the structure's arrows. An assumed factor that the records have is learnt, from the target alone. */
export function arranged(variables: readonly Node[], { factors, assumptions, source }: Structure): Node[] {
  const placeOf = (name: string): number =>
    variables.findIndex((variable) => headerKey(variable.name) === headerKey(name));
  const required = (name: string): number => {
    if (placeOf(name) >= 0) return placeOf(name);
    throw new UserError(
      `The structure ${source} names ${name}, which is not a factor that varies in the crashes; remove it, or map a column with --column ${name}=THEIRS.`,
    );
  };
  const nodes: Node[] = variables.map(({ name, states }) => ({ name, states, parents: [] }));
  for (const name of Object.keys(assumptions)) if (placeOf(name) > TARGET) nodes[placeOf(name)].parents = [TARGET];
  for (const [name, parents] of Object.entries(factors)) {
    nodes[required(name)].parents = [...new Set((parents ?? []).map(required))].sort((a, b) => a - b);
  }
  checkAcyclic(nodes);
  return nodes;
}

/** Those that the records lack. Each hangs from the target alone, so it changes no answer that does not name it. */
export function assumedVariables(learnt: readonly Node[], { assumptions, source }: Structure): Variable[] {
  const missing = Object.entries(assumptions).filter(
    ([name]) => !learnt.some((node) => headerKey(node.name) === headerKey(name)),
  );
  if (missing.length > 0 && learnt[TARGET].states[0] !== DAMAGE_ONLY) {
    throw new UserError(`The assumptions of ${source} are about the odds of injury; pass --damage-only.`);
  }
  return missing.map(([name, byState]) => {
    const states = Object.values(byState);
    if (states.length < 2)
      throw new UserError(`The assumption ${name} of ${source} needs two states or more; add them.`);
    const table = [...states.map(({ share }) => share), ...states.map(({ share, injury_odds }) => share * injury_odds)];
    return { name, states: Object.keys(byState), parents: [TARGET], table: normalised(table, states.length) };
  });
}
