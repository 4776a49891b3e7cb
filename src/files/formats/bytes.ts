import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { UserError } from "../../common/errors.js";
import { FREE_GZIP_BYTES, MAX_GZIP_RATIO, MEGABYTE } from "../limits.js";
import { systemCause } from "../wording.js";

const SIGNATURES = { gzip: "\x1f\x8b", zip: "PK\x03\x04", xls: "\xd0\xcf\x11\xe0", parquet: "PAR1" };

export interface InputFile {
  path: string;
  size: number;
  /** Told by the first bytes, since endings are often wrong. Undefined for plain text. */
  packing?: keyof typeof SIGNATURES;
}

export async function openFile(path: string): Promise<InputFile> {
  try {
    const status = await stat(path);
    if (status.isDirectory()) throw new UserError(`${path} is a folder; name the files in it instead.`);
    if (!status.isFile()) throw new UserError(`${path} is a pipe or a device; save its data to a file and name that.`);
    const start = (await buffer(createReadStream(path, { end: 3 }))).toString("latin1");
    const packings = Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[];
    return { path, size: status.size, packing: packings.find((packing) => start.startsWith(SIGNATURES[packing])) };
  } catch (error) {
    throw explained(path, error);
  }
}

/** A file's bytes, unpacked if it is gzipped. */
export async function* readBytes({ path, size, packing }: InputFile, chunkSize: number): AsyncGenerator<Buffer> {
  const stored = createReadStream(path, { highWaterMark: chunkSize });
  const stream = packing === "gzip" ? pipeline(stored, createGunzip({ chunkSize }), () => undefined) : stored;
  const limit = Math.max(FREE_GZIP_BYTES, size * MAX_GZIP_RATIO);
  let total = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      if ((total += chunk.length) > limit) {
        throw new UserError(
          `${path} unpacks to over ${Math.floor(limit / MEGABYTE)} MB, at least ${MAX_GZIP_RATIO} times its size; if that is right, unpack it first.`,
        );
      }
      yield chunk;
    }
  } catch (error) {
    throw explained(path, error);
  }
}

export function damaged(path: string, format: string): UserError {
  return new UserError(`${path} is cut short, damaged or not ${format}; copy or export it again.`);
}

export function empty(path: string): UserError {
  return new UserError(`${path} is empty; export it again, with a header row.`);
}

function explained(path: string, error: unknown): unknown {
  if ((error as NodeJS.ErrnoException).code?.startsWith("Z_")) return damaged(path, "a gzip file");
  const cause = systemCause(error);
  return cause ? new UserError(`Cannot read ${path}, as ${cause}; check the path and its permissions.`) : error;
}
