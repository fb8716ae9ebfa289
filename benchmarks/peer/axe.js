// The peer, used as its documentation shows: node axe.js BROWSER FOLDER [ARGUMENT...]
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";

const [executablePath, folder, ...args] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args });
const context = await browser.newContext();
const flagged = [];
for (const name of readdirSync(folder).filter((it) => it.endsWith(".html"))) {
  const page = await context.newPage();
  await page.goto(pathToFileURL(`${folder}/${name}`).href);
  const results = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]).analyze();
  // A fragment has no title or language of its own.
  if (results.violations.some(({ id }) => !["document-title", "html-has-lang"].includes(id))) flagged.push(name);
  await page.close();
}
await browser.close();
console.log(JSON.stringify(flagged));
