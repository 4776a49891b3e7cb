import type { JunctionTree, Link, Marginals } from "./junction-tree.js";
import { UNOBSERVED, type Evidence } from "./network.js";

/** The tree as it hangs from one target's clique. */
interface Route {
  /** Leaves first, and the target's clique last. */
  order: number[];
  /** For each clique, its link toward the target. For the last, its entries' states of the target. */
  exits: Link[];
  /** For each variable, the clique nearest the target that holds it. */
  nearest: Int32Array;
}

/**
 * Exact posteriors. The cliques already hold their marginals, so a query visits only those between the evidence and
 * the target, and in them only the entries that agree with the evidence.
 */
export class Inference {
  private readonly routes = new Map<number, Route>();
  /** For each link, how the evidence behind it changes the odds of each entry. */
  private readonly messages: Float64Array[];
  private readonly isActive: Uint8Array;
  private readonly entries: Int32Array;
  private readonly weights: Float64Array;

  constructor(readonly tree: JunctionTree) {
    const largest = Math.max(...tree.cliques.map(({ size }) => size));
    this.messages = tree.linkSizes.map((size) => new Float64Array(size));
    this.isActive = new Uint8Array(tree.cliques.length);
    this.entries = new Int32Array(largest);
    this.weights = new Float64Array(largest);
  }

  /** Null if the evidence is impossible. */
  posterior(marginals: Marginals, target: number, evidence: Evidence): Float64Array | null {
    const { order, exits, nearest } = this.routeTo(target);
    const { isActive, messages } = this;
    isActive.fill(0);
    for (let variable = 0; variable < nearest.length; variable++) {
      if (evidence[variable] !== UNOBSERVED) isActive[nearest[variable]] = 1;
    }
    for (let step = 0; step < order.length - 1; step++) {
      const clique = order[step];
      if (!isActive[clique]) continue;
      const exit = exits[clique];
      const message = messages[exit.id];
      const prior = marginals.links[exit.id];
      const total = this.sumOut(marginals, clique, exit, evidence, message);
      if (!(total > 0)) return null;
      // Scaled by the total, so that nothing underflows.
      for (let cell = 0; cell < message.length; cell++)
        if (message[cell] > 0) message[cell] = message[cell] / total / prior[cell];
      isActive[exit.to] = 1;
    }
    const root = order[order.length - 1];
    const answer = new Float64Array(this.tree.nodes[target].states.length);
    const total = this.sumOut(marginals, root, exits[root], evidence, answer);
    for (let state = 0; state < answer.length; state++) answer[state] /= total;
    return total > 0 ? answer : null;
  }

  /** Adds a clique's entries into `out`, and gives their total. */
  private sumOut(marginals: Marginals, clique: number, exit: Link, evidence: Evidence, out: Float64Array): number {
    const { entries } = this;
    const count = this.listAgreeing(clique, evidence);
    // The last message is multiplied in as the entries are added up, so most cliques take one pass.
    let table = marginals.cliques[clique];
    let last: Link | undefined;
    for (const link of this.tree.cliques[clique].links) {
      if (link === exit || !this.isActive[link.to]) continue;
      if (last) table = this.multiply(table, last, count);
      last = link;
    }
    out.fill(0);
    if (last) this.addProducts(out, exit, table, last, count);
    else for (let at = 0; at < count; at++) out[exit.entries[entries[at]]] += table[entries[at]];
    let total = 0;
    for (let cell = 0; cell < out.length; cell++) total += out[cell];
    return total;
  }

  /** A table times a link's message, at the first `count` of `entries`. */
  private multiply(table: Float64Array, { id, entries: cells }: Link, count: number): Float64Array {
    const { entries, weights } = this;
    const message = this.messages[id];
    for (let at = 0; at < count; at++) weights[entries[at]] = table[entries[at]] * message[cells[entries[at]]];
    return weights;
  }

  /** Adds the same products into the cells of `out` that `exit` gives them. */
  private addProducts(out: Float64Array, exit: Link, table: Float64Array, link: Link, count: number): void {
    const { entries } = this;
    const [message, cells, outCells] = [this.messages[link.id], link.entries, exit.entries];
    for (let at = 0; at < count; at++) {
      const entry = entries[at];
      out[outCells[entry]] += table[entry] * message[cells[entry]];
    }
  }

  /** Writes to `entries` those of a clique that agree with the evidence, and gives how many. */
  private listAgreeing(clique: number, evidence: Evidence): number {
    const { entries, tree } = this;
    const { variables } = tree.cliques[clique];
    let [count, stride] = [1, 1];
    entries[0] = 0;
    for (let place = variables.length - 1; place >= 0; place--) {
      const states = tree.nodes[variables[place]].states.length;
      const observed = evidence[variables[place]];
      if (observed === UNOBSERVED) {
        for (let at = count; at < count * states; at++) entries[at] = entries[at - count] + stride;
        count *= states;
      } else for (let at = 0; at < count; at++) entries[at] += observed * stride;
      stride *= states;
    }
    return count;
  }

  private routeTo(target: number): Route {
    const known = this.routes.get(target);
    if (known) return known;
    const { cliques, homes, nodes } = this.tree;
    const order = [homes[target]];
    const exits: Link[] = [];
    exits[homes[target]] = { id: -1, to: -1, entries: this.tree.projection(homes[target], [target]) };
    for (const clique of order) {
      for (const { id, to } of cliques[clique].links.filter((link) => link !== exits[clique])) {
        exits[to] = cliques[to].links.find((link) => link.id === id)!;
        order.push(to);
      }
    }
    const route = { order: order.reverse(), exits, nearest: new Int32Array(nodes.length) };
    for (const clique of route.order)
      for (const variable of cliques[clique].variables) route.nearest[variable] = clique;
    this.routes.set(target, route);
    return route;
  }
}
