import type { Command } from "commander";
import { sumOf } from "../../common/collections.js";
import { counted } from "../../common/text.js";
import type { MapImport, StoredMap } from "../../roads/stored-maps.js";
import { action, type Output, type Run } from "../action.js";

export function addMapsCommands(program: Command): void {
  program.commands
    .find((command) => command.name() === "import")!
    .command("map <files...>")
    .description("import OpenStreetMap extracts (.osm.pbf), and match the stored trips to them")
    .option("--no-rematch", 'leave the stored trips to "telerisk maps rematch"')
    .action(action(runImport));

  const maps = program.command("maps").description("the maps that trips are matched to");
  maps.command("list").description("list the maps in use").action(action(runList));
  maps.command("remove <name>").description("remove a map, and match the trips again").action(action(runRemove));
  maps.command("rematch").description("finish matching the stored trips to the maps in use").action(action(runRematch));
}

async function runImport(run: Run<{ rematch: boolean }>): Promise<Output> {
  const { importMap } = await import("../../roads/stored-maps.js");
  const maps: MapImport[] = [];
  const outputOf = (rematch?: Output): Output => ({
    json: { maps, ...rematch?.json },
    text: [...maps.map(describeImport), ...(rematch ? [rematch.text] : [])].join("\n"),
  });
  for (const path of run.args) {
    maps.push(await importMap(await run.store(), path, { progress: run.progress }));
    run.report(outputOf());
  }
  return outputOf(run.options.rematch ? await runRematch(run) : undefined);
}

async function runList(run: Run<unknown>): Promise<Output> {
  const [{ listMaps }, { findOutdated }] = await Promise.all([
    import("../../roads/stored-maps.js"),
    import("../../workflows/rematch.js"),
  ]);
  const maps = await listMaps(await run.store());
  const outdatedTrips = sumOf(await findOutdated(await run.store()), ({ trips }) => trips);
  const lines = maps.length > 0 ? maps.map(describe) : ['There is no map; "telerisk import map FILE" adds one.'];
  if (outdatedTrips > 0)
    lines.push(`${counted(outdatedTrips, "trip")} must still be matched; run "telerisk maps rematch".`);
  return { json: { maps, outdatedTrips }, text: lines.join("\n") };
}

async function runRemove(run: Run<unknown>): Promise<Output> {
  const { removeMap } = await import("../../roads/stored-maps.js");
  await removeMap(await run.store(), run.args[0]);
  const { json, text } = await runRematch(run);
  return { json, text: `Removed ${run.args[0]}. ${text}` };
}

async function runRematch(run: Run<unknown>): Promise<Output> {
  const { rematch } = await import("../../workflows/rematch.js");
  const rematchedTrips = sumOf(await rematch(await run.store(), { progress: run.progress }), ({ trips }) => trips);
  return { json: { rematchedTrips }, text: `Matched ${counted(rematchedTrips, "stored trip")} again.` };
}

function describeImport(map: MapImport): string {
  const replacing = map.replaced.length > 0 ? ` It replaces ${map.replaced.join(", ")}.` : "";
  return map.isNew ? `${describe(map)}${replacing}` : `${map.name} is in use already.`;
}

function describe({ name, urbanKm, extraurbanKm, highwayKm, statedLimitKm }: StoredMap): string {
  const km = (value: number): string => `${Math.round(value).toLocaleString("en")} km`;
  const stated = Math.round((100 * statedLimitKm) / (urbanKm + extraurbanKm + highwayKm || 1));
  return `${name}: ${km(urbanKm)} urban, ${km(extraurbanKm)} extraurban and ${km(highwayKm)} highway, ${stated}% with a stated limit.`;
}
