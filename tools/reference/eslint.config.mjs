import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["**/*.mjs", "conform", "make-pool", "serve-reference", "time-reference"],
    languageOptions: { globals: globals.node },
  },
];
