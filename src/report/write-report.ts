import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { UserError } from "../common/errors.js";
import type { StoredModel } from "../models/registry.js";
import type { Database } from "../store/store.js";
import { kindOf } from "../workflows/model-kinds/kind.js";
import { standingOf, type Standing } from "./standing.js";

/** All of a model's figures. With a path, it also writes them as JSON or an HTML page, by the ending. */
export async function writeReport(database: Database, model: StoredModel, path?: string): Promise<Standing> {
  const kind = await kindOf(model.card.kind);
  const report = await kind.report(database, await standingOf(database, model));
  if (path === undefined) return report;
  const ending = extname(path).toLowerCase();
  if (![".json", ".html", ".htm"].includes(ending)) {
    throw new UserError(`Cannot tell what kind of file ${path} should be; end its name in .html or .json.`);
  }
  await writeFile(path, ending === ".json" ? `${JSON.stringify(report, null, 2)}\n` : await kind.page(report));
  return report;
}
