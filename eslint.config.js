import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const NO_MARKUP = "Users' text must never become markup: build elements instead.";

export default defineConfig(
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  // The runner strips colour codes from Terraform's output.
  { files: ["tests/conformance/lib/terraform.mjs"], rules: { "no-control-regex": "off" } },
  {
    files: ["www/**/*.{ts,tsx}"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: NO_MARKUP },
        { selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]", message: NO_MARKUP },
        { selector: "CallExpression[callee.property.name='insertAdjacentHTML']", message: NO_MARKUP },
      ],
    },
  },
);
