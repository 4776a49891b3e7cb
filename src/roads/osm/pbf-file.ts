import { open, type FileHandle } from "node:fs/promises";
import { promisify } from "node:util";
import { inflate } from "node:zlib";
import { PbfReader } from "pbf";
import { mapAhead } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { damaged, openFile } from "../../files/formats/bytes.js";

// The format's own limits.
const LONGEST_HEADER = 2 ** 16;
const LONGEST_BLOCK = 2 ** 25;
const KNOWN_FEATURES = ["OsmSchema-V0.6", "DenseNodes"];

/** Where a block is in its file. */
export interface BlockPlace {
  start: number;
  length: number;
}

/** Calls `read` with the number of each field of a message. A field that it does not read is skipped. */
export function forEachField(bytes: Uint8Array, read: (field: number, reader: PbfReader) => unknown): void {
  new PbfReader(bytes).readFields((field, _, reader) => void read(field, reader), null);
}

/** An OpenStreetMap PBF file, as blocks that can be read again and again. */
export class PbfFile {
  readonly blocks: BlockPlace[] = [];

  private constructor(
    readonly path: string,
    private readonly handle: FileHandle,
  ) {}

  /** Refuses a file that is cut short before any of it is unpacked. */
  static async open(path: string): Promise<PbfFile> {
    const { size } = await openFile(path);
    const file = new PbfFile(path, await open(path));
    try {
      await file.findBlocks(size);
      return file;
    } catch (error) {
      await file.close();
      throw file.explained(error);
    }
  }

  /** What `decode` makes of each block, in order. The next ones are unpacked on other threads meanwhile. */
  async *read<Decoded>(places: readonly BlockPlace[], decode: (bytes: Uint8Array) => Decoded): AsyncGenerator<Decoded> {
    try {
      for await (const bytes of mapAhead(places, 3, (place) => this.unpack(place))) yield decode(bytes);
    } catch (error) {
      throw this.explained(error);
    }
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  private async findBlocks(size: number): Promise<void> {
    let hasHeader = false;
    for (let start = 0; start < size || !hasHeader;) {
      const headerLength = (await this.bytesAt({ start, length: 4 })).readUInt32BE();
      if (headerLength > LONGEST_HEADER) throw new RangeError();
      let type = "";
      const place = { start: start + 4 + headerLength, length: 0 };
      forEachField(await this.bytesAt({ start: start + 4, length: headerLength }), (field, reader) => {
        if (field === 1) type = reader.readString();
        if (field === 3) place.length = reader.readVarint();
      });
      start = place.start + place.length;
      if (place.length > LONGEST_BLOCK || start > size) throw new RangeError();
      if (type === "OSMHeader") this.checkFeatures(await this.unpack(place));
      else if (type === "OSMData" && hasHeader) this.blocks.push(place);
      else throw new RangeError();
      hasHeader = true;
    }
  }

  private checkFeatures(header: Uint8Array): void {
    forEachField(header, (field, reader) => {
      const feature = field === 4 ? reader.readString() : KNOWN_FEATURES[0];
      if (KNOWN_FEATURES.includes(feature)) return;
      throw new UserError(`${this.path} needs ${JSON.stringify(feature)}; use an ordinary extract, with no history.`);
    });
  }

  private async unpack(place: BlockPlace): Promise<Uint8Array> {
    const contents = new Map<number, Uint8Array>();
    forEachField(await this.bytesAt(place), (field, reader) => field === 2 || contents.set(field, reader.readBytes()));
    if (contents.has(1)) return contents.get(1)!;
    if (contents.has(3))
      return promisify(inflate)(contents.get(3)!, { maxOutputLength: LONGEST_BLOCK, chunkSize: 2 ** 20 });
    throw new UserError(`${this.path} is not packed with zlib; "osmium cat" writes it again so that it is.`);
  }

  private async bytesAt({ start, length }: BlockPlace): Promise<Buffer> {
    const { buffer, bytesRead } = await this.handle.read(Buffer.allocUnsafe(length), 0, length, start);
    if (bytesRead < length) throw new RangeError();
    return buffer;
  }

  private explained(error: unknown): UserError {
    return error instanceof UserError ? error : damaged(this.path, "an OpenStreetMap PBF file (.osm.pbf)");
  }
}
