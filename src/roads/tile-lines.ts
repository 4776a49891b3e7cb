import { PbfReader, PbfWriter } from "pbf";
import { southOf, TILE, tileAt } from "./grid.js";

/** A length of road within one tile. */
export interface Line {
  /** The packed road, in the order of the points and against it. */
  forward: number;
  backward: number;
  /** Each point's x and y from the tile's south-west corner. */
  points: number[];
}

// A tile is stored as its lines, each as varints: its two roads, its count of coordinates, and their differences.

function packLines(lines: readonly Line[]): Uint8Array {
  const writer = new PbfWriter();
  for (const { forward, backward, points } of lines) {
    for (const value of [forward, backward, points.length]) writer.writeVarint(value);
    points.forEach((value, index) => writer.writeSVarint(index < 2 ? value : value - points[index - 2]));
  }
  return writer.finish();
}

export function unpackLines(bytes: Uint8Array): Line[] {
  const reader = new PbfReader(bytes);
  const lines: Line[] = [];
  while (reader.pos < reader.length) {
    const line: Line = { forward: reader.readVarint(), backward: reader.readVarint(), points: [] };
    for (let index = 0, count = reader.readVarint(); index < count; index++) {
      line.points.push(reader.readSVarint() + (index < 2 ? 0 : line.points[index - 2]));
    }
    lines.push(line);
  }
  return lines;
}

/** Cuts roads at the tiles' borders, so that both tiles have the point at which a road crosses. */
export class TileCutter {
  private tiles = new Map<number, Line[]>();
  /** How many segments wait to be taken. */
  size = 0;

  add(fromX: number, fromY: number, toX: number, toY: number, forward: number, backward: number): void {
    let [x, y] = [fromX, fromY];
    for (const share of [...crossings(fromX, toX), ...crossings(fromY, toY), 1].sort((a, b) => a - b)) {
      const [nextX, nextY] = [Math.round(fromX + share * (toX - fromX)), Math.round(fromY + share * (toY - fromY))];
      if (nextX !== x || nextY !== y) this.addWithinTile(x, y, nextX, nextY, forward, backward);
      [x, y] = [nextX, nextY];
    }
  }

  /** Each tile's number and packed lines, of all that was added since the last call. */
  take(): [number, Uint8Array][] {
    const { tiles } = this;
    [this.tiles, this.size] = [new Map<number, Line[]>(), 0];
    return [...tiles].map(([tile, lines]) => [tile, packLines(lines)]);
  }

  private addWithinTile(x: number, y: number, toX: number, toY: number, forward: number, backward: number): void {
    const tile = tileAt((x + toX) / 2, (y + toY) / 2);
    const [west, south] = [Math.floor((x + toX) / 2 / TILE) * TILE, southOf(tile)];
    if (!this.tiles.has(tile)) this.tiles.set(tile, []);
    const lines = this.tiles.get(tile)!;
    const last = lines.at(-1);
    const goesOn = last?.points.at(-2) === x - west && last.points.at(-1) === y - south;
    if (goesOn && last.forward === forward && last.backward === backward) last.points.push(toX - west, toY - south);
    else lines.push({ forward, backward, points: [x - west, y - south, toX - west, toY - south] });
    this.size++;
  }
}

/** The shares of the way from one coordinate to another at which it passes a border. */
function crossings(from: number, to: number): number[] {
  const shares: number[] = [];
  for (let border = (Math.floor(Math.min(from, to) / TILE) + 1) * TILE; border < Math.max(from, to); border += TILE) {
    shares.push((border - from) / (to - from));
  }
  return shares;
}
