import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { asScratchError, takeScratch } from "../scratch-folder.js";

/** A queue that is kept in a scratch file. */
export class Spool<Item> {
  private readonly sizes: number[] = [];
  private shifted = 0;
  private reader?: number;
  private readonly file = takeScratch();
  readonly path = this.file.path;

  push(item: Item): void {
    const bytes = serialize(item);
    try {
      appendFileSync(this.path, bytes);
    } catch (error) {
      throw asScratchError(error);
    }
    this.sizes.push(bytes.length);
  }

  shift(): Item | undefined {
    if (this.shifted === this.sizes.length) return undefined;
    const bytes = Buffer.allocUnsafeSlow(this.sizes[this.shifted++]);
    this.reader ??= openSync(this.path, "r");
    if (readSync(this.reader, bytes) < bytes.length) throw new Error(`${this.path} was cut short.`);
    return deserialize(bytes) as Item;
  }

  remove(): void {
    if (this.reader !== undefined) closeSync(this.reader);
    this.file.release();
  }
}
