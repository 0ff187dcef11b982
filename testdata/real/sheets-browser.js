// Opens an export of the test art in Chromium, for the engines that run there.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { bakeArt } from "./sheets-art.js";
import { bake, collectErrors, launchChromium, repository, serveFolders } from "./support.js";

/** Returns a page that has run an engine's script, with the export under assets/. */
export async function openExport(t, format, script) {
  const folder = bakeArt(t, { "index.html": `<!doctype html><body><script src="modules/${script}"></script>` });
  bake(folder, "export", "--format", format, "-o", "assets");
  const url = await serveFolders(t, { "/": folder, "/modules/": path.join(repository, "testdata/real/node_modules") });
  const browser = await launchChromium("--use-angle=swiftshader", "--enable-unsafe-swiftshader");
  t.after(() => browser.close());
  const page = await browser.newPage();
  const problems = collectErrors(page);
  // Engines only warn of a missing or repeated frame. The GPU driver's notes on speed are no fault.
  page.on("console", (message) => message.type() === "warning" && !message.text().includes("GL Driver") && problems.push(message.text()));
  await page.goto(url);
  const readJSON = (name) => JSON.parse(fs.readFileSync(path.join(folder, "assets", name), "utf8"));
  return { page, readJSON, assertQuiet: () => assert.deepEqual(problems, []) };
}
