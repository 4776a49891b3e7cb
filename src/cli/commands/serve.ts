import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import { ROLES, type Role } from "../../api/auth/roles.js";
import { readSettings } from "../../common/settings.js";
import { action, type Output, type Run } from "../action.js";
import { describeDemo } from "../describe-demo.js";
import { wholeBetween } from "../options.js";

interface Address {
  host: string;
  port: number;
}

const DAY_SECONDS = 86_400;
const SECONDS_IN: Record<string, number> = { "": 1, s: 1, m: 60, h: 3_600, d: DAY_SECONDS };

export function addServeCommands(program: Command): void {
  const withAddress = (command: Command): Command =>
    command
      .option("--port <n>", "0 picks a free one", wholeBetween(0, 65_535), 4000)
      .option("--host <address>", "to listen on", "127.0.0.1");

  withAddress(program.command("demo").description("serve a simulated fleet, in a store of its own")).action(
    action(demo),
  );
  withAddress(program.command("serve").description("serve the GraphQL API")).action(action(serve));
  program
    .command("token")
    .description("print a JWT signed with the local key")
    .addOption(new Option("--role <role>", "what its holder may do").choices(ROLES).makeOptionMandatory())
    .option("--subject <id>", "who holds it; for a customer, the policyholder_id")
    .option("--expires-in <time>", "such as 90s, 15m, 12h or 30d (default: 1d)", duration)
    .action(action(token));
}

async function serve(run: Run<Address>): Promise<void> {
  const [store, { startServer }] = await Promise.all([run.store(), import("../../api/server.js")]);
  const server = await startServer(store, readSettings(), run.options);
  const url = `${server.url}/graphql`;
  await run.announceAndWait({ json: { url }, text: `Serving ${url}, with a query explorer at ${server.url}/explorer` });
  await server.close();
}

async function demo(run: Run<Address>): Promise<void> {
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
  await run.announceAndWait(
    describeDemo({ url: server.url, home: settings.home, vehicles: DEMO_FLEET.vehicles, vehicleId, tokens }),
  );
  await server.close();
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
