// Chromium decodes the GIF and APNG exports to the frames that were baked.

import assert from "node:assert/strict";
import test from "node:test";

import { bake, launchChromium, png, serveFolders, tempFolder } from "./support.js";

const side = 16;
const hole = [0, 0, 0, 0];

/** A full palette with no room for a hole, then holes over it, then a small change. @type {((x: number, y: number) => number[])[]} */
const pictures = [
  (x, y) => [16 * x, 16 * y, 7, 255],
  (x, y) => (x > y ? [255, x, 0, 255] : hole),
  (x, y) => (x > y && !(x === 9 && y === 3) ? [255, x, 0, 255] : hole),
];

const manifest = `
textures:
  loop: {frames: f*.png, fps: 25}
  once: {frames: f*.png, durations: [0.02, 0.5, 1], loop: false}
`;

/** Runs in the browser. @param {{url: string, type: string}} file */
async function decode({ url, type }) {
  const decoder = new ImageDecoder({ data: await (await fetch(url)).arrayBuffer(), type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const track = decoder.tracks.selectedTrack;
  const [frames, milliseconds] = [[], []];
  for (let frameIndex = 0; frameIndex < track.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
    context.drawImage(image, 0, 0);
    frames.push([...context.getImageData(0, 0, image.displayWidth, image.displayHeight).data]);
    milliseconds.push(image.duration / 1000);
    image.close();
  }
  return { frames, milliseconds, repeats: track.repetitionCount };
}

test("Chromium shows each frame exactly, with its timing", async (t) => {
  const sources = Object.fromEntries(pictures.map((pixelAt, i) => [`f${i}.png`, png(side, side, pixelAt)]));
  const folder = tempFolder(t, { ...sources, "bake.yaml": manifest, "index.html": "" });
  bake(folder, "build");
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(await serveFolders(t, { "/": folder }));

  const frames = pictures.map((pixelAt) => Array.from({ length: side * side }, (_, i) => pixelAt(i % side, Math.floor(i / side))).flat());
  for (const [format, extension] of [["gif", "gif"], ["apng", "png"]]) {
    bake(folder, "export", "--format", format, "-o", "out");
    const shown = (/** @type {string} */ name) => page.evaluate(decode, { url: `out/${name}.${extension}`, type: `image/${extension}` });
    assert.deepEqual(await shown("loop"), { frames, milliseconds: [40, 40, 40], repeats: Infinity });
    assert.deepEqual(await shown("once"), { frames, milliseconds: [20, 500, 1000], repeats: 0 });
  }
});
