import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["fightlog/pages/static/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-shadow": "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
];
