import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../common/errors.js";
import { systemCause } from "./wording.js";

/** The name of a working file or folder, which `release` removes. */
export interface Scratch {
  path: string;
  release: () => void;
}

/** The process's one private folder lasts while any of these does, and until the process exits at most. */
const taken = new Set<string>();
let folder = "";
let count = 0;

const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });

export function takeScratch(): Scratch {
  if (taken.size === 0) {
    try {
      folder = mkdtempSync(join(tmpdir(), "telerisk-files-"));
    } catch (error) {
      throw asScratchError(error);
    }
    process.on("exit", removeFolder);
  }
  const path = join(folder, `file_${++count}`);
  taken.add(path);
  function release(): void {
    if (!taken.delete(path)) return;
    rmSync(path, { recursive: true, force: true });
    if (taken.size > 0) return;
    process.off("exit", removeFolder);
    removeFolder();
  }
  return { path, release };
}

/** The system's refusal of a scratch file in the user's terms. Any other error is left as it is. */
export function asScratchError(error: unknown): unknown {
  const cause = systemCause(error);
  if (!cause) return error;
  return new UserError(`Cannot keep working files in ${tmpdir()}, as ${cause}; set TMPDIR to a folder with room.`);
}
