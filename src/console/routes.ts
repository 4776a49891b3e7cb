import type { FastifyInstance } from "fastify";

/** The console's static files, which need no token. */
export function addConsoleRoutes(app: FastifyInstance): void {
  void app;
}
