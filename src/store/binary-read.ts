import pg from "pg";
import type { Instant } from "../common/calendar.js";
import { POSTGRES_EPOCH } from "./sql.js";
import type { Database } from "./store.js";

const HEADER_BYTES = 19;
const END_OF_ROWS = -1;
const [FIRST_PIECE_BYTES, LATER_PIECE_BYTES] = [1 << 16, 1 << 18];

/** pg hands COPY's data to this method, and then reuses the chunk. pg-copy-streams would take over the socket. */
class CopyOut extends pg.Query {
  /** Each holds whole rows. Growing one buffer instead would leave so much garbage that the heap is collected for it. */
  readonly pieces: Buffer[] = [];
  private room = Buffer.allocUnsafeSlow(FIRST_PIECE_BYTES);
  private end = 0;

  handleCopyData({ chunk }: { chunk: Buffer }): void {
    if (this.end + chunk.length > this.room.length) {
      this.closePiece();
      this.room = Buffer.allocUnsafeSlow(Math.max(LATER_PIECE_BYTES, chunk.length));
    }
    this.room.set(chunk, this.end);
    this.end += chunk.length;
  }

  closePiece(): void {
    if (this.end > 0) this.pieces.push(this.room.subarray(0, this.end));
    this.end = 0;
  }
}

/** The rows of a query in COPY's binary format, in which bytes take half the room of text and need no decoding. */
export class BinaryRows {
  private at = 0;
  private bytes!: Buffer;
  private view!: DataView;

  private constructor(private readonly pieces: Buffer[]) {
    this.openPiece(HEADER_BYTES);
  }

  /** COPY takes no parameters, so `query` must hold nothing of a user's. Only floats and texts may be null. */
  static async of({ sql }: Pick<Database, "sql">, query: string): Promise<BinaryRows> {
    const copy = new CopyOut(`COPY (${query}) TO STDOUT (FORMAT binary)`);
    await new Promise<void>((resolve, reject) =>
      sql.query(copy as unknown as string, [], (error) => (error ? reject(error) : resolve())),
    );
    copy.closePiece();
    return new BinaryRows(copy.pieces);
  }

  /** Whether there is another row, all of whose fields must then be read, in order. */
  next(): boolean {
    if (this.at === this.bytes.length) this.openPiece(0);
    return this.view.getInt16((this.at += 2) - 2) !== END_OF_ROWS;
  }

  integer(): number {
    return this.view.getInt32((this.at += 8) - 4);
  }

  float(): number | null {
    return this.isNull() ? null : this.view.getFloat64((this.at += 12) - 8);
  }

  instant(): Instant {
    return instantAt(this.view, (this.at += 12) - 8);
  }

  boolean(): boolean {
    return this.bytes[(this.at += 5) - 1] === 1;
  }

  text(): string | null {
    if (this.isNull()) return null;
    const start = this.at + 4;
    this.at = start + this.view.getInt32(this.at);
    return this.bytes.toString("utf8", start, this.at);
  }

  binary(): Buffer {
    const start = this.at + 4;
    this.at = start + this.view.getInt32(this.at);
    return this.bytes.subarray(start, this.at);
  }

  /** Passes over the field if it is. */
  private isNull(): boolean {
    const isNull = this.view.getInt32(this.at) < 0;
    if (isNull) this.at += 4;
    return isNull;
  }

  private openPiece(at: number): void {
    this.bytes = this.pieces.shift()!;
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
    this.at = at;
  }
}

/** A `timestamptz` as Postgres sends it. */
export function instantAt(view: DataView, at: number): Instant {
  return (view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4)) / 1000 + POSTGRES_EPOCH;
}

/** An array of numbers, to write into such a query. */
export function arrayOf(values: readonly unknown[], type: "int" | "float8"): string {
  return `'{${values.map(Number).join()}}'::${type}[]`;
}
