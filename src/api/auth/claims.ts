import type { JWTPayload } from "jose";
import { UserError } from "../../common/errors.js";
import type { Settings } from "../../common/settings.js";
import { isPlainName } from "../../common/text.js";
import { ROLES, Viewer, type Role } from "./roles.js";

export const OWN_CLAIMS: Settings["claims"] = { roles: undefined, subject: undefined, roleNames: [] };

/** Reads who holds a checked token, from wherever the settings say that the provider puts it. */
export function viewerReader({ roles, subject, roleNames }: Settings["claims"]): (payload: JWTPayload) => Viewer {
  const unknown = roleNames.find(([ours]) => !ROLES.includes(ours as Role));
  if (unknown)
    throw new UserError(`TELERISK_JWT_ROLE_NAMES names ${unknown[0]}, which is no role; use ${ROLES.join(", ")}.`);

  return (payload) => {
    const claim = roles ? claimAt(payload, roles) : [payload.role, payload.roles].flat();
    // One text may hold several, as a scope does.
    const theirs = typeof claim === "string" ? [claim, ...claim.split(" ")] : [claim].flat();
    // With names given, the provider's own "admin" is not ours.
    const ours =
      roleNames.length > 0 ? roleNames.flatMap(([role, name]) => (theirs.includes(name) ? role : [])) : theirs;
    const named = nameIn(subject ? claimAt(payload, subject) : payload.sub);
    // Staff have no policyholder's id, and their `sub` must never be taken for one.
    return named
      ? new Viewer(named, ours)
      : new Viewer(
          nameIn(payload.sub),
          ours.filter((role) => role !== "customer"),
        );
  };
}

function nameIn(claim: unknown): string | undefined {
  const name = Number.isSafeInteger(claim) ? String(claim) : claim;
  return typeof name === "string" && isPlainName(name) ? name : undefined;
}

/** Dots lead into objects, as in Keycloak's `realm_access.roles`, or are part of a name, as in Auth0's URLs. */
function claimAt(holder: unknown, path: string): unknown {
  if (typeof holder !== "object" || holder === null) return undefined;
  for (const [name, value] of Object.entries(holder)) {
    const found: unknown =
      name === path ? value : path.startsWith(`${name}.`) ? claimAt(value, path.slice(name.length + 1)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}
