import { fileURLToPath } from "node:url";

/** The absolute path of a file that ships with the package, whether this code runs from src/ or dist/. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}
