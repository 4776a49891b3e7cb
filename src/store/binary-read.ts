import pg from "pg";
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
  private at = HEADER_BYTES;
  private bytes: Buffer;

  private constructor(private readonly pieces: Buffer[]) {
    this.bytes = pieces.shift()!;
  }

  /** COPY takes no parameters, so `query` must hold nothing of a user's. No field may be null. */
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
    if (this.at === this.bytes.length) [this.bytes, this.at] = [this.pieces.shift()!, 0];
    return this.bytes.readInt16BE((this.at += 2) - 2) !== END_OF_ROWS;
  }

  integer(): number {
    return this.bytes.readInt32BE((this.at += 8) - 4);
  }

  binary(): Buffer {
    const start = this.at + 4;
    this.at = start + this.bytes.readInt32BE(this.at);
    return this.bytes.subarray(start, this.at);
  }
}

/** An array of integers, to write into such a query. */
export function integers(values: readonly number[]): string {
  return `'{${values.map(Number).join()}}'::int[]`;
}
