import { sumOf } from "../../common/collections.js";
import { verify } from "../../workflows/verify.js";
import type { Handler } from "./kind.js";

export const handler: Handler<"rebuilding"> = {
  async run({ store, ids, progress }) {
    const { vehicles, differing } = await verify(store, { repair: true, ids, progress });
    return { vehicles, rebuilt: differing.length };
  },

  combine: (results) => ({
    vehicles: sumOf(results, ({ vehicles }) => vehicles),
    rebuilt: sumOf(results, ({ rebuilt }) => rebuilt),
  }),
};
