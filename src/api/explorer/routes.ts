import { readFile } from "node:fs/promises";
import type { FastifyInstance } from "fastify";
import { packageFile } from "../../common/package-file.js";

const SCRIPTS = ["react.production.min.js", "react-dom.production.min.js", "graphiql.min.js", "start.js"];
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'none'";

/** GraphiQL, from files in the package. It needs no token to load, and no network. */
export function addExplorerRoutes(app: FastifyInstance): void {
  const serve = (url: string, file: string, type: string): unknown =>
    app.get(url, async (_request, reply) =>
      reply
        .type(`${type}; charset=utf-8`)
        .header("content-security-policy", POLICY)
        .send(await readFile(packageFile(`dist/api/explorer/${file}`))),
    );
  serve("/explorer", "index.html", "text/html");
  serve("/explorer/graphiql.min.css", "graphiql.min.css", "text/css");
  for (const script of SCRIPTS) serve(`/explorer/${script}`, script, "text/javascript");
}
