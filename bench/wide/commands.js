// Times commands from start to exit, and finds those that were left out.
import { once } from "node:events";
import { packageFile } from "../../dist/common/package-file.js";

export const show = (name, seconds, note = "") => console.log(`| ${name} | ${seconds.toFixed(3)} | ${note} |`);

/** From now on, the site times each command. */
export function timed(site) {
  const lines = [];
  const run = site.telerisk.bind(site);
  return Object.assign(site, {
    async telerisk(line) {
      const result = await run(line);
      show(`\`${line}\``, result.wall, `${result.peakMb.toFixed(0)} MB`);
      lines.push(line);
      return result;
    },

    /** For one that goes on: times it until it is ready, and stops it after `work`. */
    async running(line, work = () => {}) {
      const started = performance.now();
      const { child, output, ended } = site.startTelerisk(line);
      await Promise.race([once(child.stdout, "data"), ended]);
      show(`\`${line}\`, until it is ready`, (performance.now() - started) / 1000);
      lines.push(line);
      try {
        await work(JSON.parse(output.stdout));
      } finally {
        child.kill();
        await ended;
      }
    },

    async untimed() {
      return (await commandsUnder(site, [])).filter((name) => !lines.some((line) => `${line} `.startsWith(`${name} `)));
    },
  });
}

async function commandsUnder(site, path) {
  const { stdout } = await site.run(process.execPath, packageFile("dist/cli/main.js"), ...path, "--help");
  const listed = stdout.split("\nCommands:\n")[1]?.match(/(?<=^ {2})(?!help )[\w-]+/gm);
  if (!listed) return [path.join(" ")];
  const names = [];
  for (const name of listed) names.push(...(await commandsUnder(site, [...path, name])));
  return names;
}
