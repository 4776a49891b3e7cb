import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { FastifyInstance } from "fastify";
import { packageFile } from "../common/package-file.js";
import { remembering } from "../common/remembering.js";

const POLICY = [
  "default-src 'none'",
  ...["script-src", "style-src", "font-src", "img-src", "connect-src"].map((kind) => `${kind} 'self'`),
  ...["base-uri", "form-action", "frame-ancestors", "trusted-types"].map((kind) => `${kind} 'none'`),
  "require-trusted-types-for 'script'",
].join("; ");

const HEADERS = {
  "content-security-policy": POLICY,
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-cache",
  vary: "accept-encoding",
};

const TYPES = {
  "index.html": "text/html; charset=utf-8",
  "main.js": "text/javascript; charset=utf-8",
  "main.css": "text/css; charset=utf-8",
  "inter.woff2": "font/woff2",
  "icon.svg": "image/svg+xml",
};

/** The console's static files, which need no token. */
export function addConsoleRoutes(app: FastifyInstance): void {
  const load = remembering(async (name: string) => {
    const plain = await readFile(packageFile(`dist/console/public/${name}`));
    const tag = `W/"${createHash("sha256").update(plain).digest("base64url")}"`;
    return { plain, packed: await promisify(gzip)(plain), tag };
  });

  for (const [name, type] of Object.entries(TYPES)) {
    app.get(name === "index.html" ? "/console" : `/console/${name}`, async ({ headers }, reply) => {
      const { plain, packed, tag } = await load(name);
      reply.headers({ ...HEADERS, etag: tag });
      if (headers["if-none-match"] === tag) return reply.code(304).send();
      reply.type(type);
      return /\bgzip\b/.test(String(headers["accept-encoding"]))
        ? reply.header("content-encoding", "gzip").send(packed)
        : reply.send(plain);
    });
  }
  // The page's addresses are relative, so that it works under a proxy's prefix.
  app.get("/console/", (_request, reply) => reply.redirect("../console"));
}
