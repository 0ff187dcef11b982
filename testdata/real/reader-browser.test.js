// Tests core/js/bake.js in Chromium, which has its own inflate and draws the bitmaps.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { open } from "../../core/js/bake.js";
import { ktx2, onePage, png, zip } from "./reader-build.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const frozen = read("testdata/frozen/format1.zip");

test("the reader in a browser", async (t) => {
  const executablePath = process.env.CHROMIUM || execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const files = {
    "/": { contentType: "text/html", body: /```html\n(.*?)```/s.exec(read("docs/javascript.md"))[1] },
    "/core/js/bake.js": { contentType: "text/javascript", body: read("core/js/bake.js") },
    "/dist/swamp.zip": { body: frozen },
  };
  await page.route("**", (route) => route.fulfill(files[new URL(route.request().url()).pathname] ?? { status: 404 }));
  await page.goto("http://localhost/");

  await t.test("the manual's example draws a frame", async () => {
    const coin = await (await open(frozen)).texture("coin");
    const { width, height, data } = await coin.readImage(3);
    await page.waitForFunction(
      ({ width, height, want }) => {
        const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, width, height);
        return data.every((value, i) => value === want[i] || want[i | 3] === 0 && value === 0);
      },
      { width, height, want: [...data] },
    );
  });

  /** Returns the one pixel of an archive, as read and as drawn over black. */
  const readAndDraw = (entries) =>
    page.evaluate(async (bytes) => {
      const { open } = await import("./core/js/bake.js");
      const { page } = (await (await open(new Blob([Uint8Array.from(bytes)]))).texture("dot")).frame(0);
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.fillRect(0, 0, 1, 1);
      context.drawImage(await page.readBitmap(), 0, 0);
      return { read: [...(await page.readImage()).data], drawn: [...context.getImageData(0, 0, 1, 1).data] };
    }, [...zip(entries, { deflate: true })]);

  const pixel = [51, 26, 4, 51];
  const rawZstdFrame = Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, 4, (4 << 3) | 1, 0, 0, ...pixel);
  for (const [format, file] of Object.entries({ png: png(1, 1, [[0, ...pixel]]), ktx2: ktx2(1, 1, [rawZstdFrame]) })) {
    await t.test(`${format} pixels are exact, and draw right with either kind of alpha`, async () => {
      const entries = onePage(format, 1, 1, file);
      assert.deepEqual(await readAndDraw(entries), { read: pixel, drawn: [10, 5, 1, 255] });
      entries["textures.json"].atlases[0].premultiplied = true;
      assert.deepEqual(await readAndDraw(entries), { read: pixel, drawn: [51, 26, 4, 255] });
    });
  }

  await t.test("a damaged page gives the reader's own error", async () => {
    await assert.rejects(readAndDraw(onePage("png", 1, 1, png(2, 1, []))), /page\.png: the PNG's size is not its page's/);
  });
});
