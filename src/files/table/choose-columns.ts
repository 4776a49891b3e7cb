import { UserError } from "../../common/errors.js";
import { headerKey } from "../columns.js";
import type { Sheet } from "../formats/sheet.js";
import { doubledColumn, findMapped, type Mapping, missingColumn } from "../match-headers.js";
import { quote } from "../wording.js";

export interface ChosenColumn {
  name: string;
  source: number;
  /** Undefined when the cells are to decide. */
  type?: "text" | "numbers";
}

type Wishes = Record<"expect" | "asText" | "asNumbers" | "ignore", string[]>;

/** The columns to read, under our names for them. One with no header, such as a data frame's index, is left out. */
export function chooseColumns(sheet: Sheet, mappings: Mapping[], wishes: Wishes): ChosenColumn[] {
  const names = [...sheet.headers];
  for (const mapping of mappings) {
    const [source, joined] = findMapped(sheet, mapping);
    if (joined !== undefined) {
      throw new UserError(
        `The columns ${quote(mapping.theirs)} of ${sheet.path} cannot be joined here; name only one.`,
      );
    }
    names[source] = mapping.ours;
  }

  const present = new Set(names.map(headerKey));
  const absent = (wanted: string[]): string | undefined => wanted.find((name) => !present.has(headerKey(name)));
  const [unexpected, unignorable] = [absent(wishes.expect), absent(wishes.ignore)];
  if (unexpected !== undefined) throw missingColumn(sheet, unexpected);
  if (unignorable !== undefined) throw missingColumn(sheet, quote(unignorable), "correct or remove it in --ignore");

  const [ignored, texts, numbers] = [wishes.ignore, wishes.asText, wishes.asNumbers].map(
    (list) => new Set(list.map(headerKey)),
  );
  const chosen = new Map<string, ChosenColumn>();
  for (const [source, name] of names.entries()) {
    const key = headerKey(name);
    if (key === "" || ignored.has(key)) continue;
    if (chosen.has(key)) throw doubledColumn(sheet.path, chosen.get(key)!.name, name);
    chosen.set(key, { name, source, type: texts.has(key) ? "text" : numbers.has(key) ? "numbers" : undefined });
  }
  return [...chosen.values()];
}
