import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["static/dist/", "static/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { ignores: ["static/src/**"], languageOptions: { globals: globals.node } },
];
