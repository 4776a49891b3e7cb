import { TILE } from "./grid.js";

const CELLS = 32;
const cellOf = (units: number): number => Math.max(0, Math.min(CELLS - 1, Math.floor(units / (TILE / CELLS))));

const NO_STARTS = new Int32Array(CELLS * CELLS + 1);

/** Which of a tile's segments touch each cell of a grid. For a few hundred segments that is faster than a tree. */
export class SegmentIndex {
  /** Cell n's segments are those of `members` from `starts[n]` to `starts[n + 1]`. */
  private readonly starts: Int32Array;
  private readonly members: Int32Array;

  /** A segment has `stride` numbers, and the first four are the x and y of its ends. */
  constructor(segments: Float32Array, stride: number) {
    const forEachMember = (visit: (cell: number, segment: number) => void): void => {
      for (let at = 0; at < segments.length; at += stride) {
        const west = cellOf(Math.min(segments[at], segments[at + 2]));
        const east = cellOf(Math.max(segments[at], segments[at + 2]));
        const north = cellOf(Math.max(segments[at + 1], segments[at + 3]));
        for (let row = cellOf(Math.min(segments[at + 1], segments[at + 3])); row <= north; row++) {
          for (let column = west; column <= east; column++) visit(row * CELLS + column, at / stride);
        }
      }
    };
    const starts = (this.starts = segments.length > 0 ? NO_STARTS.slice() : NO_STARTS);
    forEachMember((cell) => starts[cell]++);
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const members = (this.members = new Int32Array(starts[CELLS * CELLS]));
    forEachMember((cell, segment) => (members[--starts[cell]] = segment));
  }

  /** It may visit a segment twice, or one that is further off. */
  forEachNear(x: number, y: number, across: number, up: number, visit: (segment: number) => void): void {
    const { starts, members } = this;
    const west = cellOf(x - across);
    const east = cellOf(x + across);
    for (let row = cellOf(y - up), north = cellOf(y + up); row <= north; row++) {
      for (let at = starts[row * CELLS + west]; at < starts[row * CELLS + east + 1]; at++) visit(members[at]);
    }
  }
}
