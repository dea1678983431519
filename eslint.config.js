import globals from "globals";
import js from "@eslint/js";

export default [
  { ignores: ["**/target", "**/page/vendor"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text stays text.",
        })),
      ],
    },
  },
  {
    files: ["**/tests/**", "benches/**", "**/vendor.js", "**/example/server/**"],
    languageOptions: { globals: globals.node },
  },
];
