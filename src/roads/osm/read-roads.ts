import { iso1A2Code } from "@rapideditor/country-coder";
import { UserError } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import { lengthOf } from "../geometry.js";
import { latitudeOf, longitudeOf, METRES_A_UNIT, metresAcross, southOf, TILE, tileAt, westOf } from "../grid.js";
import { packRoad, type Road } from "../road.js";
import { TileCutter } from "../tile-lines.js";
import { Block, type Way } from "./blocks.js";
import { BuiltUp } from "./built-up.js";
import { isResidential, rankOf, ROAD_KEYS, roadsOf } from "./classify.js";
import { NodeTable } from "./node-table.js";
import type { BlockPlace, PbfFile } from "./pbf-file.js";

/** Of all of a file's roads together. Their places are held in memory, which this keeps below 2 GB. */
const MOST_ROAD_POINTS = 60_000_000;
const SEGMENTS_A_PART = 500_000;
/** Two degrees. A longer segment has a misplaced node. */
const LONGEST_SEGMENT = 100 * TILE;

export interface MapTotals {
  urbanKm: number;
  extraurbanKm: number;
  highwayKm: number;
  /** Of all those, the roads whose limit is not guessed. */
  statedLimitKm: number;
}

/** Reads the roads of a file in four passes, so that only the places of their nodes are held in memory. */
export class RoadReader {
  readonly totals: MapTotals = { urbanKm: 0, extraurbanKm: 0, highwayKm: 0, statedLimitKm: 0 };
  private readonly nodes = new NodeTable();
  private readonly builtUp = new BuiltUp();
  private readonly countries = new Map<number, string | null>();
  private readonly nodeBlocks: BlockPlace[] = [];
  private readonly roadBlocks: BlockPlace[] = [];

  constructor(
    private readonly file: PbfFile,
    private readonly progress: Progress,
    private readonly mostPoints = MOST_ROAD_POINTS,
  ) {}

  /** The map in parts, each a list of tiles' numbers and packed lines. A tile may be in several parts. */
  async *parts(): AsyncGenerator<[number, Uint8Array][]> {
    await this.findRoads();
    const placeNodes = (block: Block): void => block.forEachNode(this.nodes.place.bind(this.nodes));
    for await (const placed of this.pass("Placing roads", this.nodeBlocks, placeNodes)) void placed;
    for await (const ways of this.pass("Finding towns", this.roadBlocks, roadsIn)) {
      for (const way of ways)
        if (isResidential(way.tags)) this.forEachSegment(way, this.builtUp.addStreet.bind(this.builtUp));
    }
    const cutter = new TileCutter();
    for await (const ways of this.pass("Storing roads", this.roadBlocks, roadsIn)) {
      for (const way of ways) this.cut(way, cutter);
      if (cutter.size >= SEGMENTS_A_PART) yield cutter.take();
    }
    yield cutter.take();
  }

  private async findRoads(): Promise<void> {
    const { file, nodes, mostPoints } = this;
    const survey = (block: Block): [boolean, Way[]] => [block.hasNodes, roadsIn(block)];
    let index = 0;
    for await (const [hasNodes, ways] of this.pass("Finding roads", file.blocks, survey)) {
      const place = file.blocks[index++];
      if (hasNodes) this.nodeBlocks.push(place);
      if (ways.length > 0) this.roadBlocks.push(place);
      for (const way of ways) for (const id of way.nodes) nodes.want(id);
      if (nodes.count <= mostPoints) continue;
      throw new UserError(
        `The roads of ${file.path} have over ${mostPoints.toLocaleString("en")} points; import its regions as separate files, which will join up.`,
      );
    }
    nodes.seal();
  }

  private cut(way: Way, cutter: TileCutter): void {
    let known: { country: string | null; isBuiltUp: boolean; roads: Road[]; codes: number[] } | undefined;
    this.forEachSegment(way, (x, y, toX, toY) => {
      const country = this.countryOf(tileAt(x, y));
      const isBuiltUp = this.builtUp.has((x + toX) / 2, (y + toY) / 2);
      if (known?.isBuiltUp !== isBuiltUp || known.country !== country) {
        const roads = roadsOf(way.tags, { country, isBuiltUp });
        known = { country, isBuiltUp, roads, codes: roads.map(packRoad) };
      }
      cutter.add(x, y, toX, toY, known.codes[0], known.codes[1]);
      this.count(known.roads[0], lengthOf((toX - x) * metresAcross(y), (toY - y) * METRES_A_UNIT) / 1000);
    });
  }

  private count({ type, isGuessed }: Road, km: number): void {
    if (type !== "unknown") this.totals[`${type}Km`] += km;
    if (!isGuessed) this.totals.statedLimitKm += km;
  }

  private countryOf(tile: number): string | null {
    if (!this.countries.has(tile)) {
      this.countries.set(
        tile,
        iso1A2Code([longitudeOf(westOf(tile) + TILE / 2), latitudeOf(southOf(tile) + TILE / 2)]),
      );
    }
    return this.countries.get(tile)!;
  }

  private forEachSegment({ nodes }: Way, visit: (x: number, y: number, toX: number, toY: number) => void): void {
    this.nodes.forEachSegment(nodes, (x, y, toX, toY) => {
      if (Math.abs(toX - x) + Math.abs(toY - y) <= LONGEST_SEGMENT) visit(x, y, toX, toY);
    });
  }

  private async *pass<Found>(
    stage: string,
    places: BlockPlace[],
    read: (block: Block) => Found,
  ): AsyncGenerator<Found> {
    let done = 0;
    for await (const found of this.file.read(places, (bytes) => read(new Block(bytes)))) {
      yield found;
      this.progress(stage, ++done, places.length);
    }
  }
}

function roadsIn(block: Block): Way[] {
  return block.ways(ROAD_KEYS).filter(({ tags }) => rankOf(tags));
}
