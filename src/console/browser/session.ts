import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { EnumOf } from "./schema.js";
import { SharedValue } from "./shared-value.js";

const KEY = "telerisk token";

/** The tab's storage lets a reload stay signed in. A browser may forbid it. */
function inStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const session = new SharedValue({ token: inStorage((storage) => storage.getItem(KEY)), wasRefused: false });

export function signIn(pasted: string): void {
  const token = pasted.replace(/^\s*Bearer\s/i, "").replace(/\s/g, "");
  if (!/^[\w.-]+$/.test(token)) return signOut(true);
  inStorage((storage) => storage.setItem(KEY, token));
  session.set({ token, wasRefused: false });
}

export function signOut(wasRefused = false): void {
  inStorage((storage) => storage.removeItem(KEY));
  session.set({ token: null, wasRefused });
}

export type Role = EnumOf<"Role">;

export const Roles = createContext<readonly Role[]>([]);

/** Only to offer what is allowed. The server decides. */
export function useIs(...roles: Role[]): boolean {
  return useContext(Roles).some((role) => roles.includes(role));
}
