import { xOf, yOf } from "../grid.js";

/** The places of the nodes that roads use, in 16 bytes each. First `want` them all, then `seal`, then `place` them. */
export class NodeTable {
  private ids = new Float64Array(2 ** 16);
  /** The x and y of each id, with -1 until it is placed. */
  private places = new Int32Array();
  private cursor = 0;
  count = 0;

  want(id: number): void {
    if (this.count === this.ids.length) {
      const larger = new Float64Array(2 * this.count);
      larger.set(this.ids);
      this.ids = larger;
    }
    this.ids[this.count++] = id;
  }

  seal(): void {
    const ids = this.ids.subarray(0, this.count).sort();
    let distinct = 0;
    for (let index = 0; index < ids.length; index++) if (ids[index] !== ids[index + 1]) ids[distinct++] = ids[index];
    this.ids = ids.subarray(0, distinct);
    this.places = new Int32Array(2 * distinct).fill(-1);
  }

  place(id: number, latitude: number, longitude: number): void {
    const index = this.seek(id);
    if (this.ids[index] !== id || !(Math.abs(latitude) < 90 && Math.abs(longitude) <= 180)) return;
    this.places[2 * index] = xOf(longitude);
    this.places[2 * index + 1] = yOf(latitude);
  }

  /** An extract may lack the nodes beyond its edge, and no segment leads to those. */
  forEachSegment(nodes: readonly number[], visit: (x: number, y: number, toX: number, toY: number) => void): void {
    let x = -1;
    let y = -1;
    for (const id of nodes) {
      const at = 2 * this.seek(id);
      if (x >= 0 && this.places[at] >= 0) visit(x, y, this.places[at], this.places[at + 1]);
      x = this.places[at];
      y = this.places[at + 1];
    }
  }

  /** The index of the first id that is not below this one. Ids mostly come in order, so it is near the last. */
  private seek(id: number): number {
    const { ids } = this;
    let low = this.cursor;
    if (ids[low] < id) low++;
    if (ids[low] < id || (low > 0 && ids[low - 1] >= id)) {
      low = 0;
      for (let high = ids.length; low < high;) {
        const middle = (low + high) >>> 1;
        if (ids[middle] < id) low = middle + 1;
        else high = middle;
      }
    }
    return (this.cursor = low);
  }
}
