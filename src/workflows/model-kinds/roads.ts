import { counted } from "../../common/text.js";
import type { RoadsCard } from "../../ratings/card.js";
import { rankingsOf } from "../../ratings/rankings.js";
import { roadsReport, type RoadsReport } from "../../report/ratings/roads-report.js";
import type { Description, KindOfModel } from "./kind.js";

export default {
  describe,
  report: roadsReport,
  page: async (report) => (await import("../../report/ratings/page.js")).roadsPageOf(report),
  store: async (database, file) => (await import("../../ratings/roads-model.js")).storeRoadsModel(database, file),
} satisfies KindOfModel<RoadsCard, RoadsReport>;

function describe(card: RoadsCard): Description {
  const rankings = rankingsOf(card);
  const users = card.users.map(({ roadUser, segments, foldedBy, groups, isFit, members, heldOut }, at) => {
    return { roadUser, segments, foldedBy, groups, isFit, members, heldOut, ranking: rankings.users[at].attributes };
  });
  const lines = users.map(({ roadUser, segments, foldedBy, groups, isFit, heldOut: { ensemble, flat } }) => {
    const folds =
      foldedBy === "road" ? counted(groups, "road") : `${groups} stretches, as there are too few roads to fold by`;
    const errors = `${ensemble.rmse.toFixed(3)} stars, where guessing the mean has ${flat.rmse.toFixed(3)}`;
    return `${roadUser}: held-out error ${errors}${isFit ? "" : ", so it is not served"}; ${counted(segments, "segment")} on ${folds}`;
  });
  const foremost = rankings.overall.slice(0, 5).map(({ attribute }) => attribute);
  return {
    details: { users, leftOut: card.leftOut, ranking: rankings.overall },
    lines: [
      ...lines,
      ...card.leftOut.map(({ roadUser, reason }) => `${roadUser}: left out, as ${reason}`),
      `Most points: ${foremost.join(", ")}`,
    ],
  };
}
