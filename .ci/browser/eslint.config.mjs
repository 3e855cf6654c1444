import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker knows the names of Node and of the browser.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  {
    // ES2020 and no lookbehind, so that the report works in Safari 14.
    files: ["src/**/*.js"],
    languageOptions: { ecmaVersion: 2020 },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari before 16.4 has no lookbehind." },
      ],
    },
  },
];
