import { METRES_A_DEGREE, narrowingAt } from "./geometry.js";

// A map's coordinates are millionths of a degree: x east of the date line, and y north of the south pole.

const UNITS_A_DEGREE = 1e6;
export const METRES_A_UNIT = METRES_A_DEGREE / UNITS_A_DEGREE;
export const WORLD_WIDTH = 360 * UNITS_A_DEGREE;

/** The side of a tile, which is 2.2 km from south to north. */
export const TILE = 20_000;
const COLUMNS = WORLD_WIDTH / TILE;

export const xOf = (longitude: number): number => Math.round((longitude + 180) * UNITS_A_DEGREE);
export const yOf = (latitude: number): number => Math.round((latitude + 90) * UNITS_A_DEGREE);
export const longitudeOf = (x: number): number => x / UNITS_A_DEGREE - 180;
export const latitudeOf = (y: number): number => y / UNITS_A_DEGREE - 90;

/** The width of a unit, which stays above zero at the poles. */
export const metresAcross = (y: number): number => METRES_A_UNIT * narrowingAt(Math.min(Math.abs(latitudeOf(y)), 88));

/** The number of the tile that holds a point. `x` may lie beyond the date line. */
export function tileAt(x: number, y: number): number {
  return Math.floor(y / TILE) * COLUMNS + ((Math.floor(x / TILE) + COLUMNS) % COLUMNS);
}

export const westOf = (tile: number): number => (tile % COLUMNS) * TILE;
export const southOf = (tile: number): number => Math.floor(tile / COLUMNS) * TILE;

/** The short way round. */
export function unitsEast(fromX: number, toX: number): number {
  const east = toX - fromX;
  return east > WORLD_WIDTH / 2 ? east - WORLD_WIDTH : east < -WORLD_WIDTH / 2 ? east + WORLD_WIDTH : east;
}

/** Visits each tile that reaches within `across` and `up` of a point. */
export function forTilesNear(x: number, y: number, across: number, up: number, visit: (tile: number) => void): void {
  for (let row = Math.floor((y - up) / TILE); row * TILE <= y + up; row++) {
    for (let column = Math.floor((x - across) / TILE); column * TILE <= x + across; column++) {
      visit(tileAt(column * TILE, row * TILE));
    }
  }
}
