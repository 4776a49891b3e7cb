// A model is a zip of one ONNX file for each road user, such as car.onnx, and model.json.
import { promisify } from "node:util";
import { unzip, zipSync, type Unzipped, type UnzipOptions } from "fflate";
import { z } from "zod";
import type { Feature } from "../learn/dataset.js";
import { attempt, damagedModel } from "../learn/onnx/read.js";
import { ATTRIBUTE_NAMED, isQuantity } from "./attributes/catalogue.js";
import { RANKING_METHODS, roadsCard } from "./card.js";

const INDEX = "model.json";
/** Several times what the largest model that training makes unpacks to. */
const MOST_BYTES = 256 * 2 ** 20;
/** A zip holds local times, so this is the same in every zone, and so is the model's version. */
const MODIFIED = new Date(2000, 0, 1, 12);

const index = z.object({
  format: z.literal(1),
  card: roadsCard.refine(({ attributes, users }) =>
    users.every(({ scores }) => RANKING_METHODS.every((method) => scores[method].length === attributes.length)),
  ),
  /** Inputs, where null is missing, and the stars that each of the card's road users must get for them. */
  testVectors: z.array(z.object({ inputs: z.array(z.number().nullable()), stars: z.array(z.number()) })).min(1),
});

export interface RoadsFile extends Omit<z.infer<typeof index>, "format"> {
  /** For each of the card's road users. */
  onnx: Uint8Array[];
}

/** A category's number is its code. */
export function featuresOf(attributes: readonly string[]): Feature[] {
  return attributes.map((name) => {
    const attribute = ATTRIBUTE_NAMED.get(name)!;
    if (isQuantity(attribute)) return { name };
    const length = 1 + Math.max(...Object.keys(attribute.values!).map(Number));
    return { name, categories: Array.from({ length }, (_, code) => attribute.values![code] ?? "") };
  });
}

export function writeRoadsFile({ card, testVectors, onnx }: RoadsFile): Uint8Array {
  const files = Object.fromEntries(card.users.map(({ roadUser }, at) => [`${roadUser}.onnx`, onnx[at]]));
  const json = Buffer.from(JSON.stringify({ format: 1, card, testVectors }));
  return zipSync({ [INDEX]: json, ...files }, { level: 1, mtime: MODIFIED });
}

export async function readRoadsFile(bytes: Uint8Array): Promise<RoadsFile> {
  let unpacked = 0;
  const files = await promisify<Uint8Array, UnzipOptions, Unzipped>(unzip)(bytes, {
    filter: ({ originalSize }) => (unpacked += originalSize) <= MOST_BYTES,
  }).catch((error: unknown) => Promise.reject(damagedModel("it cannot be read as a zip", error)));
  if (unpacked > MOST_BYTES) throw damagedModel(`it unpacks to more than ${MOST_BYTES / 2 ** 20} MB`);
  const { card, testVectors } = attempt(`its ${INDEX} is missing or malformed`, () =>
    index.parse(JSON.parse(Buffer.from(files[INDEX]).toString())),
  );
  const absent = card.users.find(({ roadUser }) => !files[`${roadUser}.onnx`]);
  if (absent) throw damagedModel(`it has no ${absent.roadUser}.onnx`);
  return { card, testVectors, onnx: card.users.map(({ roadUser }) => files[`${roadUser}.onnx`]) };
}
