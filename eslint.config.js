import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

/** Refuses `const [a, b] = [x, y]` and `[a, b] = [x, y]`. A swap has no plainer form, so it stays. */
const noPacking = {
  meta: { messages: { packed: "Give each name a line of its own." } },
  create(context) {
    const textsOf = (list) => list.elements.map((element) => element && context.sourceCode.getText(element));
    const check = (node, names, values) => {
      const list = values?.type === "TSAsExpression" ? values.expression : values;
      if (names.type !== "ArrayPattern" || list?.type !== "ArrayExpression") return;
      const isSwap = names.elements.length === 2 && String(textsOf(names)) === String(textsOf(list).reverse());
      if (!isSwap) context.report({ node, messageId: "packed" });
    };
    return {
      VariableDeclarator: (node) => check(node, node.id, node.init),
      AssignmentExpression: (node) => check(node, node.left, node.right),
    };
  },
};

export default typescript.config(
  { ignores: ["dist", "test-results", "playwright-report"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    plugins: { beatwright: { rules: { "no-packing": noPacking } } },
    rules: {
      eqeqeq: "error",
      "beatwright/no-packing": "error",
      "one-var": ["error", "never"],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      // The document's tables are records keyed by id.
      "@typescript-eslint/no-dynamic-delete": "off",
    },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    files: ["src/studio/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  {
    // The same inputs must give the same run everywhere: no clock, no chance, no locale.
    files: ["src/engine/**/*.ts"],
    rules: {
      "no-restricted-globals": ["error", "Date", "performance", "Intl"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }, { property: "localeCompare" }],
    },
  },
);
