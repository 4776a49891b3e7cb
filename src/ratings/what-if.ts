import { UserError } from "../common/errors.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { ATTRIBUTES, nameOfValue, type Codes } from "./attributes/catalogue.js";
import { codesOf, settingsOf, type Setting, type Treatment } from "./attributes/changes.js";
import type { Prediction, RoadsModel } from "./roads-model.js";
import type { RoadUser } from "./segments/segment.js";

const MOST_CHANGES = 200;

export interface WhatIf {
  model: RoadsModel;
  changes: { attribute: string; from: string | null; to: string }[];
  effects: { roadUser: RoadUser; before: Prediction; after: Prediction; change: number }[];
}

export const TOO_FEW_ATTRIBUTES = new Problem(
  ProblemCode.INSUFFICIENT_DATA,
  "The segment lacks most of the attributes that the model learnt from.",
);

/** A segment's stars before and after some changes, for each road user whose model has met the new values. */
export async function whatIf(
  model: RoadsModel,
  codes: Codes,
  treatments: readonly Treatment[],
  settings: readonly Setting[],
): Promise<WhatIf | Problem> {
  const count = treatments.length + settings.length;
  if (count < 1 || count > MOST_CHANGES) {
    throw new UserError(`There are ${count} treatments and changes; give from 1 to ${MOST_CHANGES}.`);
  }
  const wanted = codesOf([...treatments.flatMap(settingsOf), ...settings]);
  if (wanted instanceof Problem) return wanted;
  const changes = ATTRIBUTES.flatMap((attribute) => {
    const [from, to] = [codes[attribute.name], wanted[attribute.name]];
    if (to === undefined || to === from) return [];
    return {
      attribute: attribute.name,
      from: from === undefined ? null : nameOfValue(attribute, from),
      to: nameOfValue(attribute, to),
    };
  });

  const [befores, afters] = await Promise.all([model.predictAll(codes), model.predictAll({ ...codes, ...wanted })]);
  if (befores.length === 0) return TOO_FEW_ATTRIBUTES;
  // Neither end of a change may be new to the model, or the difference would be an accident of how its trees branch.
  const unknownTo = (before: Prediction, after: Prediction): string[] =>
    changes.flatMap(({ attribute, from, to }) => {
      if (after.unfamiliar.includes(attribute)) return `${attribute} ${to}`;
      return before.unfamiliar.includes(attribute) ? `${attribute} ${from ?? "missing"}` : [];
    });
  const all = befores.map((before) => {
    const after = afters.find(({ roadUser }) => roadUser === before.roadUser)!;
    return { roadUser: before.roadUser, before, after, change: after.ensemble - before.ensemble };
  });
  const effects = all.filter(({ before, after }) => unknownTo(before, after).length === 0);
  if (effects.length > 0) return { model, changes, effects };
  return new Problem(
    ProblemCode.INSUFFICIENT_DATA,
    `The model learnt from no segment with ${unknownTo(all[0].before, all[0].after).join(" or ")}, so it cannot tell the effect.`,
  );
}
