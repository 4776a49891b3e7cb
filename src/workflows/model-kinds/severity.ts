import { counted } from "../../common/text.js";
import { withInterval } from "../../report/format.js";
import { severityReport, type SeverityReport } from "../../report/severity/severity-report.js";
import type { SeverityCard } from "../../severity/card.js";
import { bifOf, importBif, importSeverity } from "../../severity/networks.js";
import type { Description, KindOfModel } from "./kind.js";

export default {
  describe,
  report: severityReport,
  page: async (report) => (await import("../../report/severity/page.js")).severityPageOf(report),
  store: (database, file, { ending, target }) =>
    ending === ".bif" ? importBif(database, new TextDecoder().decode(file), target) : importSeverity(database, file),
  convert: (file, ending) => (ending === ".bif" ? bifOf(file) : file),
} satisfies KindOfModel<SeverityCard, SeverityReport>;

function describe({ target, assumed, training }: SeverityCard): Description {
  const details = { target, assumed, ...training };
  if (!training) return { details, lines: [`An imported network, whose target is ${target}`] };
  const { crashes, skipped, heldOut, structures, leftOut } = training;
  const lines = [
    `From ${counted(crashes, "crash", "crashes")}${skipped > 0 ? `; ${skipped} more had no severity` : ""}`,
    `Held-out AUC ${withInterval(heldOut.auc)}`,
    ...structures.map(
      ({ name, bic, auc }, index) =>
        `${index ? "Beside" : "Structure:"} ${name}, BIC ${bic.toFixed(0)}, AUC ${auc?.toFixed(3)}`,
    ),
    ...leftOut.map(({ column, reason }) => `Left out ${column}, as ${reason}`),
    ...(assumed.length > 0 ? [`Assumed, not learnt: ${assumed.join(", ")}`] : []),
  ];
  return { details, lines };
}
