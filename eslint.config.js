import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// A folder of src/ imports only from its own row and those above.
const LAYERS = [
  ["common"],
  ["learn"],
  ["store", "files"],
  ["fleet", "models"],
  ["roads"],
  ["telemetry"],
  ["style"],
  ["ingest", "features"],
  ["safety", "ratings"],
  ["risk", "severity"],
  ["pricing", "simulate"],
  ["workflows", "report"],
  ["api", "cli", "jobs", "console"],
];

const zones = LAYERS.slice(0, -1).map((row, index) => ({
  target: row.map((folder) => `src/${folder}`),
  from: LAYERS.slice(index + 1).flatMap((below) => below.map((folder) => `src/${folder}`)),
  message: "A folder imports only from its own layer and those above it.",
}));

const BROWSER = "src/console/browser";
const clients = [
  { target: BROWSER, from: "src", except: ["./console/browser"] },
  { target: "examples", from: "src" },
].map((zone) => ({ ...zone, message: "A client knows the server only by its API." }));

export default defineConfig(
  { ignores: ["dist", "src/store/generated", ".telerisk", ".postgres", "**/graphql-env.d.ts"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { "no-undef": "off", eqeqeq: ["error", "always", { null: "ignore" }] } },
  {
    files: ["src/**/*.{ts,tsx}", "examples/*.ts"],
    ignores: ["src/learn/kernels/**"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts", ".tsx"] },
      "import-x/resolver-next": [createNodeResolver({ extensionAlias: { ".js": [".ts", ".tsx", ".js"] } })],
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { zones: [...zones, ...clients] }],
    },
  },
);
