import { packageFile } from "../dist/common/package-file.js";

/** Runs one of the peers' scripts, installing the peers first if need be, and gives what it printed. */
export async function runPeer(site, script, ...args) {
  const python = (await site.run("bash", packageFile("bench/peers/setup"))).stdout.trim();
  return (await site.run(python, packageFile(`bench/peers/${script}`), ...args.map(String))).stdout;
}

export function numberIn(text, pattern) {
  return Number(pattern.exec(text)[1].replaceAll(",", ""));
}
