import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../common/errors.js";
import { systemCause } from "./wording.js";

export interface ScratchFolder {
  path: string;
  remove: () => void;
}

/** A private folder that is removed when the process exits, if not before. */
export function makeScratchFolder(): ScratchFolder {
  try {
    const path = mkdtempSync(join(tmpdir(), "telerisk-files-"));
    const remove = (): void => {
      process.off("exit", remove);
      rmSync(path, { recursive: true, force: true });
    };
    process.on("exit", remove);
    return { path, remove };
  } catch (error) {
    throw asScratchError(error);
  }
}

/** The system's refusal of a scratch file in the user's terms. Any other error is left as it is. */
export function asScratchError(error: unknown): unknown {
  const cause = systemCause(error);
  if (!cause) return error;
  return new UserError(`Cannot keep working files in ${tmpdir()}, as ${cause}; set TMPDIR to a folder with room.`);
}
