import { sumOf } from "../../common/collections.js";
import { rematch } from "../../workflows/rematch.js";
import { verify } from "../../workflows/verify.js";
import type { Handler } from "./kind.js";

export const handler: Handler<"rebuilding"> = {
  async run({ store, ids, progress }) {
    const rematched = await rematch(store, { ids, progress });
    const { vehicles, differing } = await verify(store, { repair: true, ids, progress });
    return { vehicles, rebuilt: new Set([...rematched.map(({ id }) => id), ...differing]).size };
  },

  combine: (results) => ({
    vehicles: sumOf(results, ({ vehicles }) => vehicles),
    rebuilt: sumOf(results, ({ rebuilt }) => rebuilt),
  }),
};
