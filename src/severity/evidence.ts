import { distance } from "fastest-levenshtein";
import { groupBy, sumOf } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { headerKey } from "../files/columns.js";
import type { Finding } from "../learn/bayes/mixture.js";
import type { SeverityFile } from "./model-file.js";
import { bandOf, numberIn, OTHER } from "./states.js";

/** Either one `state`, or `shares` for a mixture of states. */
export interface Clue {
  factor: string;
  state?: string | null;
  shares?: { state: string; share: number }[] | null;
}

/** Lets three shares be written as 0.33. */
const SHARE_TOLERANCE = 0.011;
const SUGGESTIONS = 3;

export function findFactor({ network }: SeverityFile, name: string): number | Problem {
  const names = network.map((variable) => variable.name);
  return (
    placeOf(name, names, headerKey) ??
    unknown(ProblemCode.UNKNOWN_FACTOR, `There is no factor ${quoted(name)}`, name, names)
  );
}

export function findState({ network, codings }: SeverityFile, variable: number, name: string): number | Problem {
  const { states } = network[variable];
  const { edges = null, pooled = [] } = codings[variable] ?? {};
  const value = numberIn(name);
  // Punctuation stays, since -1 is not 1.
  const plain = (text: string): string => String(numberIn(text) ?? text.trim().toLowerCase());
  return (
    placeOf(name, states, plain) ??
    (edges && value !== undefined ? bandOf(value, edges) : undefined) ??
    (pooled.includes(name.trim().toLowerCase()) ? states.indexOf(OTHER) : undefined) ??
    unknown(ProblemCode.UNKNOWN_STATE, `${network[variable].name} has no state ${quoted(name)}`, name, states)
  );
}

export function findingsOf(file: SeverityFile, clues: readonly Clue[]): Finding[] | Problem {
  const findings: Finding[] = [];
  for (const clue of clues) {
    const given = sharesOf(clue);
    const variable = findFactor(file, clue.factor);
    if (variable instanceof Problem) return variable;
    if (findings.some((finding) => finding.variable === variable)) {
      throw new UserError(
        `${file.network[variable].name} is given twice; give it once, with shares for a mixture of states.`,
      );
    }
    const found = given.map(({ state, share }) => ({ state: findState(file, variable, state), share }));
    const problem = found.find(({ state }) => state instanceof Problem);
    if (problem) return problem.state as Problem;
    const total = sumOf(found, ({ share }) => share);
    const byState = groupBy(
      found.filter(({ share }) => share > 0),
      ({ state }) => state as number,
    );
    findings.push({
      variable,
      shares: [...byState].map(([state, same]) => ({ state, share: sumOf(same, ({ share }) => share) / total })),
    });
  }
  return findings;
}

function sharesOf({ factor, state, shares }: Clue): { state: string; share: number }[] {
  if ((state == null) === (shares == null)) throw new UserError(`Give ${quoted(factor)} either a state or shares.`);
  if (!shares) return [{ state: state!, share: 1 }];
  if (shares.every(({ share }) => share >= 0) && Math.abs(sumOf(shares, ({ share }) => share) - 1) <= SHARE_TOLERANCE)
    return shares;
  throw new UserError(`The shares of ${quoted(factor)} must be 0 or more, and add up to 1.`);
}

/** The name itself, or else the only one that is the same in its plain form. */
function placeOf(name: string, names: readonly string[], plain: (text: string) => string): number | undefined {
  if (names.includes(name)) return names.indexOf(name);
  const wanted = plain(name);
  const alike = [...names.keys()].filter((place) => plain(names[place]) === wanted);
  return alike.length === 1 ? alike[0] : undefined;
}

function unknown(code: ProblemCode, cause: string, name: string, names: readonly string[]): Problem {
  const typed = name.slice(0, 100).toLowerCase();
  // The start of a long name is nearer to it than its edit distance says.
  const gapTo = (known: string): number =>
    Math.min(distance(typed, known.toLowerCase()), 1 + distance(typed, known.slice(0, typed.length).toLowerCase()));
  const nearest = names.toSorted((a, b) => gapTo(a) - gapTo(b)).slice(0, SUGGESTIONS);
  return new Problem(code, `${cause}; the nearest are ${nearest.map(quoted).join(", ")}.`);
}

function quoted(name: string): string {
  return JSON.stringify(name.slice(0, 100));
}
