// Lints the examples' JavaScript with the tools that the editor installs.

import { createRequire } from "node:module";

const require = createRequire(new URL("../tools/editor/web/package.json", import.meta.url));
const globals = require("globals");

export default [
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["*/tests/**"], languageOptions: { globals: { ...globals.node, viewer: "readonly" } } },
];
