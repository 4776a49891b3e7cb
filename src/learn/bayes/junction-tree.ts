import { UserError } from "../../common/errors.js";
import { bestCliquesOf, costOf } from "./cliques.js";
import { combinations, type Network, type Node } from "./network.js";

/** About 200 MB, and a tenth of a second for the slowest query. */
const GREATEST_COST = 2 ** 25;
const MOST_VARIABLES = 1_000;

/** One end of the link between two cliques. */
export interface Link {
  /** Both ends have the same. */
  id: number;
  to: number;
  /** For each entry of this end's clique, the entry of the shared variables' table that it falls in. */
  entries: Int32Array;
}

export interface Table {
  /** The last changes fastest. */
  variables: number[];
  size: number;
  links: Link[];
}

/** The joint probabilities, with no evidence, of each clique and of the variables that each link shares. */
export interface Marginals {
  cliques: Float64Array[];
  links: Float64Array[];
}

/** A network's graph, compiled. It serves any probabilities on that graph. */
export class JunctionTree {
  readonly cliques: Table[];
  /** For each variable, the smallest clique that holds it. */
  readonly homes: number[];
  readonly linkSizes: number[] = [];
  /** What a query may have to visit. */
  readonly cost: number;

  constructor(readonly nodes: readonly Node[]) {
    const cliques = nodes.length > MOST_VARIABLES ? undefined : bestCliquesOf(nodes);
    this.cost = cliques ? costOf(nodes, cliques) : Infinity;
    if (!cliques || this.cost > GREATEST_COST) {
      throw new UserError(
        `The network is too dense for exact answers (at most ${MOST_VARIABLES} variables, and ${GREATEST_COST} entries when compiled); remove arrows or states.`,
      );
    }
    this.cliques = cliques.map(({ variables }) => ({ variables, size: combinations(nodes, variables), links: [] }));
    cliques.slice(0, -1).forEach(({ variables, parent }, id) => {
      const shared = variables.filter((variable) => cliques[parent].variables.includes(variable));
      this.linkSizes.push(combinations(nodes, shared));
      this.cliques[id].links.push({ id, to: parent, entries: this.projection(id, shared) });
      this.cliques[parent].links.push({ id, to: id, entries: this.projection(parent, shared) });
    });
    this.homes = nodes.map((_, variable) => this.smallestWith([variable]));
  }

  /** Hugin's two passes. Link n joins clique n to its parent, which comes later. */
  marginalsOf(network: Network): Marginals {
    const cliques = this.cliques.map(({ size }) => new Float64Array(size).fill(1));
    network.forEach(({ parents, table }, variable) => {
      const home = this.smallestWith([...parents, variable]);
      this.projection(home, [...parents, variable]).forEach((cell, entry) => (cliques[home][entry] *= table[cell]));
    });
    const links = this.linkSizes.map((size) => new Float64Array(size).fill(1));
    const pass = (id: number, isUpward: boolean): void => {
      const up = this.cliques[id].links.find((link) => link.id === id)!;
      const down = this.cliques[up.to].links.find((link) => link.id === id)!;
      const [out, back] = isUpward ? [up, down] : [down, up];
      const [old, fresh] = [links[id], new Float64Array(links[id].length)];
      out.entries.forEach((cell, entry) => (fresh[cell] += cliques[back.to][entry]));
      back.entries.forEach((cell, entry) => (cliques[out.to][entry] *= old[cell] && fresh[cell] / old[cell]));
      links[id] = fresh;
    };
    for (let id = 0; id < links.length; id++) pass(id, true);
    for (let id = links.length - 1; id >= 0; id--) pass(id, false);
    return { cliques, links };
  }

  /** For each entry of a clique, the entry that it falls in of a table of some of its variables. */
  projection(clique: number, onto: readonly number[]): Int32Array {
    const entries = new Int32Array(this.cliques[clique].size);
    let filled = 1;
    for (const variable of this.cliques[clique].variables.toReversed()) {
      const place = onto.indexOf(variable);
      const stride = place < 0 ? 0 : combinations(this.nodes, onto.slice(place + 1));
      const end = filled * this.nodes[variable].states.length;
      for (let entry = filled; entry < end; entry++) entries[entry] = entries[entry - filled] + stride;
      filled = end;
    }
    return entries;
  }

  private smallestWith(wanted: readonly number[]): number {
    let best = -1;
    this.cliques.forEach(({ variables, size }, index) => {
      if ((best < 0 || size < this.cliques[best].size) && wanted.every((one) => variables.includes(one))) best = index;
    });
    return best;
  }
}
