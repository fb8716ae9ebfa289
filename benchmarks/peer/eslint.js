// Each framework's accessibility plugin, with the rules that it recommends: node eslint.js FOLDER FILE...
import { readFileSync } from "node:fs";
import { Linter } from "eslint";
import angular from "@angular-eslint/eslint-plugin-template";
import angularParser from "@angular-eslint/template-parser";
import typescript from "@typescript-eslint/parser";
import jsx from "eslint-plugin-jsx-a11y";
import vue from "eslint-plugin-vuejs-accessibility";
import vueParser from "vue-eslint-parser";

const config = [
  { ...jsx.flatConfigs.recommended, files: ["**/*.{jsx,tsx}"], languageOptions: { parser: typescript } },
  {
    files: ["**/*.vue"],
    plugins: { "vuejs-accessibility": vue },
    rules: vue.configs.recommended.rules,
    languageOptions: { parser: vueParser, parserOptions: { parser: typescript, ecmaFeatures: { jsx: true } } },
  },
  {
    files: ["**/*.html"],
    plugins: { "@angular-eslint/template": angular },
    rules: angular.configs.accessibility.rules,
    languageOptions: { parser: angularParser },
  },
];
const [folder, ...paths] = process.argv.slice(2);
const linter = new Linter({ cwd: folder });
const rulesBrokenIn = (path) =>
  linter.verify(readFileSync(`${folder}/${path}`, "utf8"), config, { filename: `${folder}/${path}`, allowInlineConfig: false }).flatMap((it) => it.ruleId ?? []);
console.log(JSON.stringify(Object.fromEntries(paths.map((path) => [path, rulesBrokenIn(path)]))));
