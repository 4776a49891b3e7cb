import type { Store } from "../store/store.js";
import type { Viewer } from "./auth/roles.js";
import type { Loaders } from "./loaders.js";

export interface Context {
  viewer: Viewer;
  loaders: Loaders;
  store: Store;
}
