import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "A pack's words must stay text.",
}));

export default [
  js.configs.recommended,
  {
    files: ["web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  // Parts of these run in the page.
  { files: ["browser/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
