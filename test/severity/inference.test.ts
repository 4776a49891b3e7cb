import fc from "fast-check";
import { expect, test } from "vitest";
import { readBif, writeBif } from "../../src/learn/bayes/bif.js";
import { Inference } from "../../src/learn/bayes/inference.js";
import { JunctionTree } from "../../src/learn/bayes/junction-tree.js";
import { normalised } from "../../src/learn/bayes/network.js";
import { Dice } from "../../src/learn/dice.js";

/** Some have parts with no link between them, and all have zeros in their tables. */
function randomNetwork(dice, size) {
  const network = [];
  for (let index = 0; index < size; index++) {
    const states = Array.from({ length: dice.between(1, 4) }, (_, state) => `state "${state}", {of} ${index}`);
    const parents = [...network.keys()].filter(() => dice.chance(0.35)).reverse();
    const length = parents.reduce((rows, parent) => rows * network[parent].states.length, states.length);
    const weights = Array.from({ length }, (_, at) =>
      at % states.length > 0 && dice.chance(0.2) ? 0 : 0.1 + dice.uniform(),
    );
    network.push({ name: `node ${index}`, states, parents, table: normalised(weights, states.length) });
  }
  return network;
}

/** Adds up the whole joint distribution. */
function byEnumeration(network, target, evidence) {
  const totals = network[target].states.map(() => 0);
  const visit = (states, probability) => {
    if (states.length === network.length) return void (totals[states[target]] += probability);
    const variable = network[states.length];
    const row = variable.parents.reduce((at, parent) => at * network[parent].states.length + states[parent], 0);
    for (const state of variable.states.keys()) {
      if ([-1, state].includes(evidence[states.length]))
        visit([...states, state], probability * variable.table[row * variable.states.length + state]);
    }
  };
  visit([], 1);
  return totals.some((total) => total > 0) ? normalised(totals, totals.length) : null;
}

test("posteriors are those of the whole joint distribution, and impossible evidence has none", () => {
  let impossible = 0;
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 8 }), (seed, size) => {
      const dice = new Dice(seed, 0);
      const network = randomNetwork(dice, size);
      const inference = new Inference(new JunctionTree(network));
      const marginals = inference.tree.marginalsOf(network);
      for (const target of network.keys()) {
        const evidence = network.map(({ states }) => (dice.chance(0.4) ? dice.between(0, states.length) : -1));
        const [answer, expected] = [
          inference.posterior(marginals, target, evidence),
          byEnumeration(network, target, evidence),
        ];
        expect(answer && [...answer]).toEqual(
          expected && expected.map((probability) => expect.closeTo(probability, 12)),
        );
        if (!expected) impossible++;
      }
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(impossible).toBeGreaterThan(5);
});

test("a network comes back from BIF as it was, whatever its names", () => {
  const network = randomNetwork(new Dice(1, 0), 7);
  expect(readBif(writeBif(network))).toEqual(
    network.map((variable) => ({ ...variable, table: variable.table.map((value) => expect.closeTo(value, 14)) })),
  );
});

const TWO = `variable a { type discrete [ 2 ] { on, off }; property "x = 1"; } // a comment
  variable b { type discrete [ 2 ] { on, off }; } /* another */ probability ( a ) { table 0.5, 0.5; }`;

test("whole tables and default rows are read", () => {
  const tableOf = (body) => readBif(`${TWO} probability ( b | a ) { ${body} }`)[1].table;
  expect(tableOf("table 0.25 0.5 0.75 0.5;")).toEqual([0.25, 0.75, 0.5, 0.5]);
  expect(tableOf("default 0.5, 0.5; (on) 0.25, 0.75;")).toEqual([0.25, 0.75, 0.5, 0.5]);
});

test.for([
  ["", /no variable/],
  [TWO, /table of b lacks a row/],
  [`${TWO} probability ( b | a ) { (on) 0.5, 0.5; }`, /table of b lacks a row/],
  [`${TWO} probability ( b ) { table 0.5, 0.6; }`, /adding up to 1/],
  [`${TWO} probability ( b | c ) { }`, /c is not declared near line 2/],
  [`${TWO} probability ( b ) { table 0.5,`, /";" was expected/],
  [
    `${TWO.replace("( a ) { table", "( a | b ) { default")} probability ( b | a ) { default 0.5, 0.5; }`,
    /back to itself/,
  ],
])("a faulty BIF file is refused with its cause (%#)", ([text, cause]) => {
  expect(() => readBif(text)).toThrow(cause);
});

test("a network too dense to compile is refused", () => {
  const side = 30;
  const grid = Array.from({ length: side * side }, (_, at) => ({
    name: `${at}`,
    states: ["a", "b"],
    parents: [...(at % side > 0 ? [at - 1] : []), ...(at >= side ? [at - side] : [])],
  }));
  expect(() => new JunctionTree(grid)).toThrow(/too dense/);
});
