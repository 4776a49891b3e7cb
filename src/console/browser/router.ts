// The whole route is in the fragment, so that neither a token nor a vehicle's id reaches a log or a referrer.
import { signIn } from "./session.js";
import { SharedValue, useShared } from "./shared-value.js";

export interface Route {
  path: string[];
  options: URLSearchParams;
}

export const route = new SharedValue<Route>({ path: [], options: new URLSearchParams() });

export function linkTo(...path: string[]): string {
  return `#/${path.map(encodeURIComponent).join("/")}`;
}

export function followAddress(): void {
  readAddress();
  addEventListener("hashchange", readAddress);
}

/** Takes both `#/page?token=T` and `#token=T`. */
function readAddress(): void {
  const [, path = "", query] = /^#?(?:\/([^?]*))?\??(.*)$/s.exec(location.hash)!;
  const options = new URLSearchParams(query);
  const token = options.get("token");
  options.delete("token");
  show({ path: path.split("/").filter(Boolean).map(decoded), options });
  if (token !== null) signIn(token);
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function show(next: Route): void {
  const query = String(next.options);
  history.replaceState(null, "", linkTo(...next.path) + (query && `?${query}`));
  route.set(next);
}

/** State that a reload, a copied link and the back button keep. The empty text is its absence. */
export function useOption(name: string): [string, (value: string) => void] {
  const set = (value: string): void => {
    const options = new URLSearchParams(route.value.options);
    if (value) options.set(name, value);
    else options.delete(name);
    show({ ...route.value, options });
  };
  return [useShared(route).options.get(name) ?? "", set];
}
