// Makes dist/: the Prisma client, the compiled TypeScript and the WebAssembly kernels.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";

// Prisma downloads a schema engine unless this names a file. Generating the client never runs it.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
const run = (script, ...args) =>
  execFileSync(process.execPath, [`node_modules/${script}`, ...args], { env, stdio: ["ignore", 2, 2] });

rmSync("dist", { recursive: true, force: true });
if (existsSync("prisma/schema.prisma")) run("prisma/build/index.js", "generate", "--no-hints");
run("typescript/bin/tsc", "--noCheck");

for (const kernel of readdirSync("src/learn/kernels").filter((name) => name.endsWith(".ts"))) {
  const output = `dist/learn/kernels/${kernel.replace(/ts$/, "wasm")}`;
  run(
    "assemblyscript/bin/asc.js",
    `src/learn/kernels/${kernel}`,
    "--config",
    "src/learn/kernels/asconfig.json",
    "-o",
    output,
  );
}
