import { UserError } from "../../common/errors.js";
import { headerKey, type ReadOptions } from "../../files/columns.js";
import { readTable } from "../../files/read-table.js";
import { codeColumn, numberIn, type CodedColumn } from "../states.js";

export const TARGET_NAME = "severity";
export const DAMAGE_ONLY = "damage_only";

const FEWEST_CRASHES = 100;
const FEWEST_OF_A_SEVERITY = 10;
const MOST_SEVERITIES = 12;
const MOST_FACTORS = 200;

export interface CrashFileOptions extends ReadOptions {
  target: string;
  /** The target's value for a crash in which nobody was hurt. With it, there are just two severities. */
  damageOnly?: string;
  ignore?: string[];
}

export interface Factor extends CodedColumn {
  name: string;
}

export interface CrashFile {
  /** The target, and then the factors. */
  variables: Factor[];
  skipped: number;
  leftOut: { column: string; reason: string }[];
  /** It has a column named `simulated`. */
  simulated: boolean;
}

export async function readCrashes(path: string, options: CrashFileOptions): Promise<CrashFile> {
  const table = await readTable(path, { ...options, expect: [options.target], allAsText: true });
  const columns = table.columns as { name: string; texts: (string | null)[] }[];
  const outcome = columns.find((column) => column === table.find(options.target))!;
  const known = <Cell>(cells: Cell[]): Cell[] => cells.filter((_, row) => outcome.texts[row] !== null);
  const severities = known(outcome.texts) as string[];
  if (severities.length < FEWEST_CRASHES) {
    throw new UserError(
      `${path} has ${severities.length} crashes with a severity, and training needs ${FEWEST_CRASHES}; add more.`,
    );
  }
  if (columns.length - 1 > MOST_FACTORS)
    throw new UserError(`${path} has over ${MOST_FACTORS} factors; leave some out with --ignore.`);

  const file: CrashFile = {
    variables: [{ name: TARGET_NAME, ...codeSeverity(severities, outcome.name, options.damageOnly) }],
    skipped: table.rowCount - severities.length,
    leftOut: [],
    simulated: table.find("simulated") !== undefined,
  };
  for (const { name, texts } of columns.filter((column) => column !== outcome)) {
    if (headerKey(name) === TARGET_NAME) {
      throw new UserError(
        `The target will be called ${TARGET_NAME}, and so is another column of ${path}; pass --ignore for it, or rename it.`,
      );
    }
    const coded = codeColumn(known(texts));
    if (coded.states.length === 1) file.leftOut.push({ column: name, reason: "it has only one value" });
    else if (coded.pooled.length > severities.length / 2)
      file.leftOut.push({ column: name, reason: "nearly every crash has its own value" });
    else file.variables.push({ name, ...coded });
  }
  if (file.variables.length === 1)
    throw new UserError(`${path} has no column to learn from besides ${outcome.name}; add the crashes' conditions.`);
  return file;
}

function codeSeverity(texts: string[], column: string, damageOnly: string | undefined): CodedColumn {
  const own = codeColumn(texts);
  const values = `its values include ${own.states
    .slice(0, MOST_SEVERITIES)
    .map((state) => JSON.stringify(state))
    .join(", ")}`;
  const plain = (text: string): string | number => numberIn(text) ?? text.trim().toLowerCase();
  const coded =
    damageOnly === undefined
      ? own
      : codeColumn(texts.map((text) => (plain(text) === plain(damageOnly) ? DAMAGE_ONLY : "injury")));
  if (coded.edges || coded.states.length > MOST_SEVERITIES) {
    throw new UserError(
      `${column} has over ${MOST_SEVERITIES} values; name the column of severities with --target, or pass --damage-only.`,
    );
  }
  const isCommon = (_: string, state: number): boolean =>
    coded.column.filter((one) => one === state).length >= FEWEST_OF_A_SEVERITY;
  if (coded.states.filter(isCommon).length >= 2) return coded;
  throw new UserError(
    `Training needs ${FEWEST_OF_A_SEVERITY} crashes of each of two severities in ${column}, and ${values}; check --target and --damage-only.`,
  );
}
