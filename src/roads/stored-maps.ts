import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "../common/errors.js";
import { silently, type Progress } from "../common/progress.js";
import { BinaryCopy } from "../store/binary-copy.js";
import type { StoredMap } from "../store/generated/client.js";
import type { Database, Store, Transaction } from "../store/store.js";
import { PbfFile } from "./osm/pbf-file.js";
import { RoadReader } from "./osm/read-roads.js";

export type { StoredMap };

export interface MapImport extends StoredMap {
  /** False if this very file was in use already. */
  isNew: boolean;
  /** The names of the maps whose place it took. */
  replaced: string[];
}

/** An older map goes when a new one has roads in this share of its tiles, whatever their names. */
const COVERED_SHARE = 0.9;

export function listMaps({ prisma }: Database): Promise<StoredMap[]> {
  return prisma.storedMap.findMany({ orderBy: { name: "asc" } });
}

/** Stores a file's roads beside the other maps, all or nothing. Trips keep their old roads until they are matched again. */
export async function importMap(
  store: Store,
  path: string,
  { progress = silently, mostPoints }: { progress?: Progress; mostPoints?: number } = {},
): Promise<MapImport> {
  const file = await PbfFile.open(path);
  try {
    const hash = createHash("sha256");
    await pipeline(createReadStream(path), hash);
    const digest = hash.digest("hex");
    return await store.transaction(async (transaction) => {
      await takeTurn(transaction);
      const same = await transaction.prisma.storedMap.findUnique({ where: { digest } });
      if (same) return { ...same, isNew: false, replaced: [] };

      const [id, reader] = [randomUUID(), new RoadReader(file, progress, mostPoints)];
      if ((await writeTiles(transaction, id, reader)) === 0) {
        throw new UserError(`${path} has no roads for cars; use an extract that keeps highways and their nodes.`);
      }
      const replaced = await coveredBy(transaction, id);
      await dropMaps(transaction, replaced);
      const name = await freeName(transaction, basename(path).replace(/(?<=.)(\.osm)?\.pbf$/i, ""));
      const data = { id, name, digest, importedAt: new Date(), ...reader.totals };
      const map = await transaction.prisma.storedMap.create({ data });
      return { ...map, isNew: true, replaced: replaced.map((old) => old.name) };
    });
  } finally {
    await file.close();
  }
}

export function removeMap(store: Store, name: string): Promise<void> {
  return store.transaction(async (transaction) => {
    await takeTurn(transaction);
    const map = await transaction.prisma.storedMap.findUnique({ where: { name } });
    if (!map) throw new UserError(`There is no map ${JSON.stringify(name)}; "telerisk maps list" names them.`);
    await dropMaps(transaction, [map]);
  });
}

/** One change to the maps at a time. Matching goes on meanwhile. */
async function takeTurn({ sql }: Transaction): Promise<void> {
  await sql.query("LOCK TABLE map_tiles IN SHARE ROW EXCLUSIVE MODE");
}

/** Gives how many rows that took. */
async function writeTiles(transaction: Transaction, id: string, reader: RoadReader): Promise<number> {
  const idBytes = Buffer.from(id.replaceAll("-", ""), "hex");
  let [part, rows] = [0, 0];
  for await (const tiles of reader.parts()) {
    const copy = new BinaryCopy("map_tiles", ["tile", "map_id", "part", "lines"]);
    for (const [tile, lines] of tiles) copy.row().integer(tile).binary(idBytes).integer(part).binary(lines);
    await copy.send(transaction);
    [part, rows] = [part + 1, rows + tiles.length];
  }
  return rows;
}

async function coveredBy({ sql }: Transaction, id: string): Promise<Pick<StoredMap, "id" | "name">[]> {
  const { rows } = await sql.query<StoredMap>(
    `SELECT id, name FROM maps JOIN (SELECT DISTINCT map_id, tile FROM map_tiles) AS old ON map_id = id GROUP BY id
     HAVING avg(EXISTS (SELECT FROM map_tiles WHERE tile = old.tile AND map_id = $1)::int) >= $2 ORDER BY name`,
    [id, COVERED_SHARE],
  );
  return rows;
}

/** The last step of any change. It waits for those who hold the maps, so that no trip on the old ones is stored later. */
async function dropMaps({ prisma, sql }: Transaction, maps: readonly { id: string }[]): Promise<void> {
  const ids = maps.map(({ id }) => id);
  await prisma.mapTile.deleteMany({ where: { mapId: { in: ids } } });
  await sql.query("LOCK TABLE maps IN EXCLUSIVE MODE");
  await prisma.storedMap.deleteMany({ where: { id: { in: ids } } });
}

/** Files of two places may both be called map.osm.pbf. */
async function freeName(transaction: Transaction, wanted: string): Promise<string> {
  const taken = new Set((await listMaps(transaction)).map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  return name;
}
