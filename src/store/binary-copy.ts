import { pipeline } from "node:stream/promises";
import { from as copyFrom } from "pg-copy-streams";
import { DAY_MS, type Day, type Instant } from "../common/calendar.js";
import { POSTGRES_EPOCH } from "./sql.js";
import type { Transaction } from "./store.js";

const HEADER = Buffer.from("PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0", "latin1");
const FLOAT8_OID = 701;
const NULL_LENGTH = -1;

/** Rows in the binary format of Postgres's COPY: for each a count of fields, then each field's length and bytes. */
export class BinaryCopy {
  private bytes = Buffer.allocUnsafeSlow(1 << 16);
  private view = new DataView(this.bytes.buffer);
  private end = HEADER.copy(this.bytes);

  constructor(
    private readonly table: string,
    private readonly columns: readonly string[],
  ) {}

  row(): this {
    const at = this.claim(2);
    this.view.setInt16(at, this.columns.length);
    return this;
  }

  integer(value: number): this {
    const at = this.field(4);
    this.view.setInt32(at, value);
    return this;
  }

  float(value: number | null): this {
    const at = this.field(value === null ? NULL_LENGTH : 8);
    if (value !== null) this.view.setFloat64(at, value);
    return this;
  }

  floats(values: Float64Array): this {
    const at = this.field(20);
    [1, 0, FLOAT8_OID, values.length, 1].forEach((word, index) => this.view.setInt32(at + 4 * index, word));
    for (const value of values) this.float(value);
    this.view.setInt32(at - 4, this.end - at);
    return this;
  }

  boolean(value: boolean): this {
    const at = this.field(1);
    this.bytes[at] = Number(value);
    return this;
  }

  day(day: Day): this {
    return this.integer(day - POSTGRES_EPOCH / DAY_MS);
  }

  instant(instant: Instant): this {
    const microseconds = (instant - POSTGRES_EPOCH) * 1000;
    const at = this.field(8);
    this.view.setInt32(at, Math.floor(microseconds / 2 ** 32));
    this.view.setUint32(at + 4, microseconds >>> 0);
    return this;
  }

  text(value: string): this {
    // Short ASCII is the rule, and copying it here is several times faster than a call into Buffer.
    const at = this.field(value.length);
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      if (code > 0x7f) {
        this.end = at - 4;
        return this.binary(Buffer.from(value));
      }
      this.bytes[at + index] = code;
    }
    return this;
  }

  binary(value: Uint8Array): this {
    const at = this.field(value.length);
    this.bytes.set(value, at);
    return this;
  }

  async send({ sql }: Transaction): Promise<void> {
    if (this.end === HEADER.length) return;
    const copy = sql.query(copyFrom(`COPY ${this.table} (${this.columns.join(", ")}) FROM STDIN (FORMAT binary)`));
    await pipeline([this.bytes.subarray(0, this.end), Buffer.from([0xff, 0xff])], copy);
  }

  private field(length: number): number {
    const at = this.claim(4 + Math.max(length, 0));
    this.view.setInt32(at, length);
    return at + 4;
  }

  /** May replace `bytes` and `view`, so call it before reading either. */
  private claim(length: number): number {
    const at = this.end;
    this.end += length;
    if (this.end > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(this.end * 2);
      this.bytes.copy(larger, 0, 0, at);
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    return at;
  }
}
