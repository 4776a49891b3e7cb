// Makes dist/: the Prisma client, the compiled TypeScript, the WebAssembly kernels, the console and the explorer.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, readdirSync, rmSync } from "node:fs";
import { promisify } from "node:util";

// Prisma downloads a schema engine unless this names a file. Generating the client never runs it.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
const run = (script, ...args) => promisify(execFile)(process.execPath, [`node_modules/${script}`, ...args], { env });

async function compileTypeScript() {
  await run("prisma/build/index.js", "generate");
  await run("typescript/bin/tsc", "--noCheck");
}

async function compileKernels() {
  const { main: asc } = await import("assemblyscript/asc");
  for (const kernel of readdirSync("src/learn/kernels").filter((name) => name.endsWith(".ts"))) {
    const output = `dist/learn/kernels/${kernel.replace(/ts$/, "wasm")}`;
    const args = [`src/learn/kernels/${kernel}`, "--config", "src/learn/kernels/asconfig.json", "-o", output];
    const { error } = await asc(args, { stderr: process.stderr });
    if (error) throw error;
  }
}

rmSync("dist", { recursive: true, force: true });
await Promise.all([compileTypeScript(), compileKernels(), import("./build-console.js"), import("./schema-types.js")]);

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
