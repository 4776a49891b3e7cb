import { registerEnumType } from "type-graphql";
import { SLOTS } from "../../telemetry/days/cells.js";
import { ROAD_TYPES } from "../../telemetry/trip.js";

/** An enum whose names are our own values in capitals. */
export function enumOf(name: string, values: readonly string[], description: string): object {
  const members = Object.fromEntries(values.map((value) => [value.toUpperCase().replaceAll("-", "_"), value]));
  registerEnumType(members, { name, description });
  return members;
}

export const RoadTypeEnum = enumOf("RoadType", ROAD_TYPES, "A kind of road.");

export const SlotEnum = enumOf("Slot", SLOTS, "A part of the local day. They start at 0, 6, 9, 12, 17 and 20 o'clock.");

export const RecipeEnum = enumOf("TrainingRecipe", ["pricing", "paper"], "Ours, or the accident-risk paper's.");

export const LabelsEnum = enumOf(
  "TrainingLabels",
  ["forward", "same-window"],
  "Claims after the driving, or during it.",
);
