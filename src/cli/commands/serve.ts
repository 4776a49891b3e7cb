import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import { ROLES, type Role } from "../../api/auth/roles.js";
import type { Server } from "../../api/server.js";
import { readSettings } from "../../common/settings.js";
import { action, type Output, type Run } from "../action.js";
import { describeDemo } from "../describe-demo.js";
import { wholeBetween } from "../options.js";

interface Serving {
  host: string;
  port: number;
  worker: boolean;
}

const DAY_SECONDS = 86_400;
const SECONDS_IN: Record<string, number> = { "": 1, s: 1, m: 60, h: 3_600, d: DAY_SECONDS };

export function addServeCommands(program: Command): void {
  const withServing = (command: Command): Command =>
    command
      .option("--port <n>", "0 picks a free one", wholeBetween(0, 65_535), 4000)
      .option("--host <address>", "to listen on", "127.0.0.1")
      .option("--no-worker", 'leave jobs to "telerisk worker"');

  withServing(program.command("demo").description("serve a simulated fleet, in a store of its own")).action(
    action(demo),
  );
  withServing(program.command("serve").description("serve the GraphQL API")).action(action(serve));
  program
    .command("token")
    .description("print a JWT signed with the local key")
    .addOption(new Option("--role <role>", "what its holder may do").choices(ROLES).makeOptionMandatory())
    .option("--subject <id>", "who holds it; for a customer, the policyholder_id")
    .option("--expires-in <time>", "such as 90s, 15m, 12h or 30d (default: 1d)", duration)
    .action(action(token));
}

async function serve(run: Run<Serving>): Promise<void> {
  const [store, { startServer }] = await Promise.all([run.store(), import("../../api/server.js")]);
  const server = await startServer(store, readSettings(), run.options);
  const url = `${server.url}/graphql`;
  await serveUntilStopped(run, server, {
    json: { url },
    text: `Serving ${url}, with a query explorer at ${server.url}/explorer`,
  });
}

async function demo(run: Run<Serving>): Promise<void> {
  const { KEY_FILE, localKey, signToken } = await import("../../api/auth/local-key.js");
  const { DEMO_FLEET, prepareDemo } = await import("../../workflows/demo.js");
  const { startServer } = await import("../../api/server.js");

  // Never the real store: a simulated fleet there would end up in real prices.
  const usual = readSettings();
  const settings = { ...usual, home: join(usual.home, "demo"), databaseUrl: undefined, jwksUrl: undefined };
  localKey(usual.home);
  const store = await run.store(settings);
  copyFileSync(join(usual.home, KEY_FILE), join(settings.home, KEY_FILE));

  const { vehicleId, policyholderId } = await prepareDemo(store, join(settings.home, "fleet"), run.progress);
  const server = await startServer(store, settings, run.options);
  const tokens = {} as Record<Role, string>;
  for (const role of ROLES)
    tokens[role] = await signToken(settings, role, role === "customer" ? policyholderId : undefined, DAY_SECONDS);
  await serveUntilStopped(
    run,
    server,
    describeDemo({ url: server.url, home: settings.home, vehicles: DEMO_FLEET.vehicles, vehicleId, tokens }),
  );
}

async function serveUntilStopped(run: Run<Serving>, server: Server, announcement: Output): Promise<void> {
  const stopped = run.announceAndWait(announcement);
  // Loaded after the announcement, so that it does not delay the start.
  const working =
    run.options.worker && import("../../jobs/worker.js").then(async ({ work }) => work(await run.store(), stopped));
  await Promise.all([stopped.then(() => server.close()), working]);
}

async function token(run: Run<{ role: Role; subject?: string; expiresIn?: number }>): Promise<Output> {
  const { role, subject, expiresIn = DAY_SECONDS } = run.options;
  if (role === "customer" && !subject) run.refuseUsage("a customer's token needs --subject, their policyholder_id");
  const { signToken } = await import("../../api/auth/local-key.js");
  const signed = await signToken(readSettings(), role, subject, expiresIn);
  return { json: { token: signed }, text: signed };
}

function duration(text: string): number {
  const [, count, unit] = /^(\d{1,9})([smhd]?)$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError("It must be a whole number and s, m, h or d.");
  return Number(count) * SECONDS_IN[unit];
}
