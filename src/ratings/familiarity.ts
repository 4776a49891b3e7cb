// Trees give a confident answer for a value that they never met, so a model keeps a list of those that it did.
import { ATTRIBUTES, inputOf, isQuantity, type Attribute, type Codes } from "./attributes/catalogue.js";
import type { UserCard } from "./card.js";

type Seen = UserCard["seen"];

/** Every code among the inputs, or a quantity's least and greatest; and null if any is missing. */
export function seenIn(attribute: Attribute, inputs: Float32Array): Seen[string] {
  const distinct = new Set(inputs);
  const known = [...distinct].filter((input) => !Number.isNaN(input)).sort((a, b) => a - b);
  const kept = isQuantity(attribute) && known.length > 0 ? [known[0], known.at(-1)!] : known;
  return distinct.has(NaN) ? [...kept, null] : kept;
}

function isFamiliar(attribute: Attribute, codes: Codes, seen: Seen): boolean {
  const [input, inputs = []] = [Math.fround(inputOf(attribute, codes)), seen[attribute.name]];
  if (Number.isNaN(input)) return inputs.includes(null);
  return isQuantity(attribute) ? input >= (inputs[0] ?? NaN) && input <= inputs[1]! : inputs.includes(input);
}

export function unfamiliarIn(codes: Codes, seen: Seen): string[] {
  return ATTRIBUTES.filter((attribute) => !isFamiliar(attribute, codes, seen)).map(({ name }) => name);
}
