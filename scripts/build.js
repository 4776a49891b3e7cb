// Makes dist/: the Prisma client, the compiled TypeScript, the WebAssembly kernels and the explorer's files.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, rmSync } from "node:fs";

// Prisma downloads a schema engine unless this names a file. Generating the client never runs it.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
const run = (script, ...args) =>
  execFileSync(process.execPath, [`node_modules/${script}`, ...args], { env, stdio: ["ignore", 2, 2] });

rmSync("dist", { recursive: true, force: true });
run("prisma/build/index.js", "generate", "--no-hints");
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

cpSync("src/api/explorer/index.html", "dist/api/explorer/index.html");
for (const path of [
  "react/umd/react.production.min.js",
  "react-dom/umd/react-dom.production.min.js",
  "graphiql/graphiql.min.js",
  "graphiql/graphiql.min.css",
]) {
  cpSync(`node_modules/${path}`, `dist/api/explorer/${path.split("/").at(-1)}`);
}
chmodSync("dist/cli/main.js", 0o755);
