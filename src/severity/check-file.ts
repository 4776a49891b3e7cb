import { z } from "zod";
import { UserError } from "../common/errors.js";
import { checkedTable } from "../learn/bayes/bif.js";
import { checkAcyclic } from "../learn/bayes/network.js";
import type { SeverityFile } from "./model-file.js";

// Postgres's JSON holds neither a NUL nor half of a surrogate pair.
const text = z.string().refine((value) => !/[\0\p{Surrogate}]/u.test(value));
const isDistinct = (values: unknown[]): boolean => new Set(values).size === values.length;

const FILE = z.object({
  card: z.object({
    kind: z.literal("severity"),
    simulated: z.boolean(),
    auc: z.number().nullable(),
    objections: z.array(text),
    target: text,
    assumed: z.array(text),
    training: z
      .object({
        crashes: z.int(),
        sampleRates: z.array(z.number()),
        structures: z.array(z.object({ name: text })).min(1),
      })
      .nullable(),
  }),
  network: z.array(
    z.object({
      name: text,
      states: z.array(text).min(1).refine(isDistinct),
      parents: z.array(z.int().min(0)).refine(isDistinct),
      table: z.array(z.number()),
      strengths: z.array(z.number().min(0)).optional(),
    }),
  ),
  codings: z.array(z.object({ pooled: z.array(z.string()), edges: z.array(z.number()).nullable() })),
});

/** A right checksum shows that a file is whole, and not that whoever wrote it wrote a model. */
export function checkSeverityFile(file: SeverityFile): void {
  const fault = FILE.safeParse(file).error?.issues[0].path.join(".") ?? faultAcrossParts(file);
  if (fault) throw new UserError(`The severity model has no valid ${fault}; mend the file, or export it again.`);
  for (const variable of file.network) checkedTable(variable, file.network);
  checkAcyclic(file.network);
}

function faultAcrossParts({ card, network, codings, cases }: SeverityFile): string | undefined {
  const names = network.map(({ name }) => name);
  if (!names.includes(card.target)) return "card.target";
  if (!isDistinct(names) || network.some(({ parents }) => parents.some((parent) => parent >= network.length)))
    return "network";
  return codings.length === cases.length && cases.length <= network.length ? undefined : "cases";
}
