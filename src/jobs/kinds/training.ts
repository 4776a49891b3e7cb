import { trainRisk } from "../../risk/training/train-risk.js";
import { promote } from "../../workflows/promote.js";
import type { Handler } from "./kind.js";

export const handler: Handler<"training"> = {
  async run({ store, options, requestedBy, progress, finishingWith }) {
    const { version } = await trainRisk(store, { ...options, progress });
    if (!options.promote) return { modelVersion: version, promoted: false };
    const finishing = finishingWith(() => ({ modelVersion: version, promoted: true }));
    return void (await promote(finishing, version, requestedBy, progress));
  },
};
