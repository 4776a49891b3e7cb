// The messages of https://wiki.openstreetmap.org/wiki/PBF_Format, by their fields' numbers. Only what is asked for is
// decoded: a country has hundreds of millions of nodes, and few of them are on roads.
import { PbfReader } from "pbf";
import { forEachField } from "./pbf-file.js";

export type Tags = Partial<Record<string, string>>;

export interface Way {
  tags: Tags;
  nodes: number[];
}

export type NodeVisitor = (id: number, latitude: number, longitude: number) => void;

const NODE = 1;
const DENSE_NODES = 2;
const WAY = 3;

const text = new TextDecoder();

export class Block {
  private table: Uint8Array = new Uint8Array();
  private readonly groups: Uint8Array[] = [];
  private granularity = 100;
  private south = 0;
  private west = 0;

  constructor(bytes: Uint8Array) {
    forEachField(bytes, (field, reader) => {
      if (field === 1) this.table = reader.readBytes();
      else if (field === 2) this.groups.push(reader.readBytes());
      else if (field === 17) this.granularity = reader.readVarint();
      else if (field === 19) this.south = reader.readVarint(true);
      else if (field === 20) this.west = reader.readVarint(true);
    });
  }

  /** A group holds one kind of thing, so its first field tells. */
  get hasNodes(): boolean {
    return this.groups.some((group) => [NODE, DENSE_NODES].includes(group[0] >> 3));
  }

  forEachNode(visit: NodeVisitor): void {
    const { south, west, granularity } = this;
    const visitScaled: NodeVisitor = (id, north, east) =>
      visit(id, (south + granularity * north) / 1e9, (west + granularity * east) / 1e9);
    this.forEach(NODE, (node) => {
      const values: number[] = [];
      forEachField(node, (field, reader) => [1, 8, 9].includes(field) && (values[field] = reader.readSVarint()));
      visitScaled(values[1], values[8], values[9]);
    });
    this.forEach(DENSE_NODES, (nodes) => {
      const lists = new Map<number, PbfReader>();
      forEachField(nodes, (field, reader) => lists.set(field, new PbfReader(reader.readBytes())));
      const [ids, norths, easts] = [1, 8, 9].map((field) => lists.get(field)!);
      for (let id = 0, north = 0, east = 0; ids && ids.pos < ids.length;) {
        visitScaled((id += ids.readSVarint()), (north += norths.readSVarint()), (east += easts.readSVarint()));
      }
    });
  }

  /** Those that have one of these keys. */
  ways(keys: readonly string[]): Way[] {
    const ways: Way[] = [];
    let strings: string[] | undefined;
    this.forEach(WAY, (way) => {
      const lists: (Uint8Array | undefined)[] = [];
      forEachField(way, (field, reader) => [2, 3, 8].includes(field) && (lists[field] = reader.readBytes()));
      const table = (strings ??= this.strings());
      const names = varints(lists[2]).map((index) => table[index]);
      if (!names.some((name) => keys.includes(name))) return;
      const tags = Object.fromEntries(varints(lists[3]).map((index, tag) => [names[tag], table[index]]));
      let id = 0;
      ways.push({ tags, nodes: varints(lists[8], true).map((difference) => (id += difference)) });
    });
    return ways;
  }

  private strings(): string[] {
    const strings: string[] = [];
    forEachField(this.table, (_, reader) => strings.push(text.decode(reader.readBytes())));
    return strings;
  }

  private forEach(kind: number, visit: (message: Uint8Array) => void): void {
    for (const group of this.groups)
      forEachField(group, (field, reader) => field === kind && visit(reader.readBytes()));
  }
}

function varints(bytes: Uint8Array | undefined, areSigned = false): number[] {
  const values: number[] = [];
  const reader = bytes && new PbfReader(bytes);
  while (reader && reader.pos < reader.length) values.push(areSigned ? reader.readSVarint() : reader.readVarint());
  return values;
}
