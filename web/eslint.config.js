import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: { ...globals.browser, BUILD: "readonly" } } },
  { files: ["worker/**"], languageOptions: { globals: { ...globals.serviceworker, OFFLINE: "readonly" } } },
  { files: ["build/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
