// Bundles the console into dist/console/public.
import { cpSync } from "node:fs";
import { build } from "esbuild";

const [SOURCE, OUTPUT] = ["src/console/browser", "dist/console/public"];
const FONT = "node_modules/@fontsource-variable/inter";

await build({
  entryPoints: [`${SOURCE}/main.tsx`, `${SOURCE}/styles/main.css`],
  entryNames: "[name]",
  outdir: OUTPUT,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  external: ["*.woff2"],
  logLevel: "warning",
});
for (const name of ["index.html", "icon.svg"]) cpSync(`${SOURCE}/${name}`, `${OUTPUT}/${name}`);
cpSync(`${FONT}/files/inter-latin-wght-normal.woff2`, `${OUTPUT}/inter.woff2`);
cpSync(`${FONT}/LICENSE`, `${OUTPUT}/inter-licence.txt`);
