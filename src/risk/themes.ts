import { featureNamed } from "../features/catalogue.js";
import type { Attribution } from "./attributions.js";

export enum Theme {
  HOW_MUCH = "HOW_MUCH",
  WHEN = "WHEN",
  WHERE = "WHERE",
  HOW_FAST = "HOW_FAST",
  HOW_REGULARLY = "HOW_REGULARLY",
  HOW_SMOOTHLY = "HOW_SMOOTHLY",
}

export interface ThemeAttribution {
  theme: Theme;
  label: string;
  logOdds: number;
}

const LABELS: Record<Theme, string> = {
  HOW_MUCH: "How much you drive",
  WHEN: "When you drive",
  WHERE: "Where you drive",
  HOW_FAST: "How fast you drive",
  HOW_REGULARLY: "How regularly you drive",
  HOW_SMOOTHLY: "How smoothly you drive",
};

/** Five themes, and smoothness if the model uses events, largest in size first. They add up to the same as the attributions. */
export function groupByTheme(attributions: readonly Attribution[]): ThemeAttribution[] {
  const totals = new Map(Object.values(Theme).map((theme) => [theme, { theme, label: LABELS[theme], logOdds: 0 }]));
  if (!attributions.some(({ feature }) => featureNamed(feature).event)) totals.delete(Theme.HOW_SMOOTHLY);
  for (const { feature, logOdds } of attributions) {
    const themes = themesOf(feature);
    for (const theme of themes) totals.get(theme)!.logOdds += logOdds / themes.length;
  }
  return [...totals.values()].sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
}

/** A feature of both a time and a kind of road is shared equally between them. */
function themesOf(feature: string): Theme[] {
  const { measure, statistic, slot, road, event } = featureNamed(feature);
  if (event) return [Theme.HOW_SMOOTHLY];
  if (measure.includes("speed")) return [Theme.HOW_FAST];
  if (statistic || measure.startsWith("activ") || measure === "first_to_last_days") return [Theme.HOW_REGULARLY];
  if (slot && road) return [Theme.WHEN, Theme.WHERE];
  return [slot ? Theme.WHEN : road ? Theme.WHERE : Theme.HOW_MUCH];
}
