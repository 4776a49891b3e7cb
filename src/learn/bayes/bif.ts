// The Bayesian Interchange Format, as bnlearn, pgmpy and pyAgrum write it.
import { UserError } from "../../common/errors.js";
import { sum } from "../arithmetic.js";
import { checkAcyclic, combinations, normalised, type Network, type Variable } from "./network.js";

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\]|\\.)*"|[{}()[\];,|]|[^\s{}()[\];,|"]+|"/g;
/** Rows are often written to two or three places. */
const ROW_TOLERANCE = 0.011;
const LARGEST_TABLE = 2 ** 22;

export function readBif(text: string): Network {
  const tokens = new Tokens(text);
  const network: Network = [];
  while (tokens.next !== undefined) {
    const block = tokens.take("network", "variable", "probability");
    if (block === "variable") network.push(readVariable(tokens, network));
    else if (block === "probability") readTable(tokens, network);
    else tokens.listUntil("}");
  }
  if (network.length === 0) tokens.fail("there is no variable");
  for (const variable of network) variable.table = checkedTable(variable, network);
  checkAcyclic(network);
  return network;
}

function readVariable(tokens: Tokens, network: Network): Variable {
  const name = tokens.listUntil("{").join(" ");
  let states: string[] = [];
  while (tokens.take("type", "property", "}") !== "}") {
    if (tokens.last === "type") {
      tokens.listUntil("{");
      states = tokens.listUntil("}");
    }
    tokens.listUntil(";");
  }
  if (network.some((other) => other.name === name)) tokens.fail(`${name} is declared twice`);
  if (states.length === 0 || new Set(states).size < states.length) tokens.fail(`${name} has no states, or one twice`);
  return { name, states, parents: [], table: [] };
}

function readTable(tokens: Tokens, network: Network): void {
  const placeOf = (names: string[], name: string): number =>
    names.includes(name) ? names.indexOf(name) : tokens.fail(`${name} is not declared`);
  tokens.take("(");
  const family = tokens.listUntil(")").map((name) =>
    placeOf(
      network.map((variable) => variable.name),
      name,
    ),
  );
  const [variable, parents] = [network[family[0]], family.slice(1)];
  if (!variable || variable.table.length > 0 || new Set(family).size < family.length)
    tokens.fail("a table, or a variable in it, is empty or given twice");
  const [rows, width] = [combinations(network, parents), variable.states.length];
  if (rows * width > LARGEST_TABLE) tokens.fail(`the table of ${variable.name} is too dense for exact answers`);
  const table = new Array<number>(rows * width).fill(NaN);
  const numbers = (count: number): number[] => {
    const values = tokens.listUntil(";").map(Number);
    return values.length === count
      ? values
      : tokens.fail(`${variable.name} has ${values.length} probabilities where ${count} belong`);
  };

  let defaults: number[] = [];
  tokens.take("{");
  while (tokens.take("(", "table", "default", "property", "}") !== "}") {
    if (tokens.last === "property") tokens.listUntil(";");
    else if (tokens.last === "default") defaults = numbers(width);
    // In a whole table, the variable's own state changes slowest.
    else if (tokens.last === "table")
      numbers(table.length).forEach((value, at) => (table[(at % rows) * width + Math.floor(at / rows)] = value));
    else {
      const states = tokens.listUntil(")");
      if (states.length !== parents.length) tokens.fail(`${variable.name} needs a state for each parent`);
      const row = parents.reduce(
        (at, parent, place) => at * network[parent].states.length + placeOf(network[parent].states, states[place]),
        0,
      );
      numbers(width).forEach((value, state) => (table[row * width + state] = value));
    }
  }
  Object.assign(variable, {
    parents,
    table: table.map((value, at) => (Number.isNaN(value) ? (defaults[at % width] ?? NaN) : value)),
  });
}

/** Its rows, made to add up to exactly 1. */
export function checkedTable({ name, states, parents, table }: Variable, network: Network): number[] {
  const width = states.length;
  let isSound = table.length === combinations(network, parents) * width && table.every((value) => value >= 0);
  for (let row = 0; isSound && row < table.length; row += width)
    isSound = Math.abs(sum(table.slice(row, row + width)) - 1) <= ROW_TOLERANCE;
  if (!isSound)
    throw new UserError(
      `The table of ${name} lacks a row, or has one that is not probabilities adding up to 1; mend it.`,
    );
  return normalised(table, width);
}

export function writeBif(network: Network): string {
  const word = (name: string): string => (/^[\w.+<>=-]+$/.test(name) ? name : JSON.stringify(name));
  const lines = ["network telerisk {", "}"];
  for (const { name, states } of network) {
    lines.push(
      `variable ${word(name)} {`,
      `  type discrete [ ${states.length} ] { ${states.map(word).join(", ")} };`,
      "}",
    );
  }
  for (const { name, states, parents, table } of network) {
    const given = parents.length > 0 ? ` | ${parents.map((parent) => word(network[parent].name)).join(", ")}` : "";
    lines.push(`probability ( ${word(name)}${given} ) {`);
    const rows = parents.reduce<string[][]>(
      (heads, parent) => heads.flatMap((head) => network[parent].states.map((state) => [...head, word(state)])),
      [[]],
    );
    rows.forEach((head, row) => {
      const probabilities = table.slice(row * states.length, (row + 1) * states.length).join(", ");
      lines.push(`  ${head.length > 0 ? `(${head.join(", ")})` : "table"} ${probabilities};`);
    });
    lines.push("}");
  }
  return `${lines.join("\n")}\n`;
}

class Tokens {
  private readonly matches: RegExpExecArray[];
  private place = 0;

  constructor(private readonly text: string) {
    this.matches = [...text.matchAll(TOKEN)].filter(([token]) => !/^\/[/*]/.test(token));
  }

  get next(): string | undefined {
    return this.matches[this.place]?.[0];
  }

  get last(): string {
    return this.matches[this.place - 1][0];
  }

  take(...expected: string[]): string {
    if (!expected.includes(this.next!)) this.fail(`${expected.map((token) => `"${token}"`).join(" or ")} was expected`);
    return this.matches[this.place++][0];
  }

  /** The words before `end`, which is taken too. */
  listUntil(end: string): string[] {
    const words: string[] = [];
    for (; this.next !== undefined && this.next !== end; this.place++) {
      if (this.next !== "," && this.next !== "|")
        words.push(this.next.replace(/^"(.*)"$/s, "$1").replace(/\\(["\\])/g, "$1"));
    }
    this.take(end);
    return words;
  }

  fail(cause: string): never {
    const line = this.text.slice(0, this.matches[this.place]?.index).split("\n").length;
    throw new UserError(`The network cannot be read, as ${cause} near line ${line}; mend the BIF file.`);
  }
}
