import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/", "build*/", "reports/", ".cache/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["qa/report/board/*.js"], languageOptions: { globals: { ...globals.browser, THREE: "readonly" } } },
  // A browser test hands functions to its page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
