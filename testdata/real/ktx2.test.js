import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { read } from "ktx-parse";

import { open } from "../../core/js/bake.js";
import { bake, collectErrors, launchChromium, png, repository, serveFolders, tempFolder, writeFiles } from "./support.js";

// Wide enough that the first level is several zstd frames.
const [width, height] = [1024, 640];
const pixelAt = (x, y) => [x % 256, y % 256, (x >> 8) * 60 + (y >> 8) * 20, 255];

async function bakePage(t) {
  const folder = tempFolder(t, {
    "a.png": png(width, height, pixelAt),
    "a_n.png": png(width, height, () => [128, 128, 255]),
    "bake.yaml": "atlases: {default: {format: ktx2, mipmaps: true, companions: {normal: _n}}}\ntextures: {a: a.png}",
  });
  bake(folder, "build");
  const archive = await open(fs.readFileSync(path.join(folder, "dist/bake.zip")));
  return { folder, archive, page: (await archive.texture("a")).frame(0).page };
}

test("ktx-parse reads every level", async (t) => {
  const { archive, page } = await bakePage(t);
  for (const [file, vkFormat, transfer] of [[page.file(0), 43, 2], [page.companionFile("normal"), 37, 1]]) {
    const container = read(new Uint8Array(await archive.readEntry(file.entry)));
    const [descriptor] = container.dataFormatDescriptor;
    assert.deepEqual([container.vkFormat, container.pixelWidth, container.pixelHeight, container.supercompressionScheme, container.levels.length], [vkFormat, width, height, 2, 4]);
    assert.deepEqual([descriptor.transferFunction, descriptor.bytesPlane[0], descriptor.samples.map((s) => s.bitOffset)], [transfer, 4, [0, 8, 16, 24]]);
    for (const [n, level] of container.levels.entries()) {
      const inflated = execFileSync("zstd", ["-d"], { input: level.levelData, maxBuffer: Infinity });
      assert.equal(level.uncompressedByteLength, 4 * (width >> n) * (height >> n));
      assert.ok(inflated.equals(Buffer.from((await page.readFile(file, n)).data)), `level ${n} of ${file.entry}`);
    }
  }
});

test("three.js draws a page with the right pixels", async (t) => {
  const { folder, archive, page } = await bakePage(t);
  writeFiles(folder, {
    "page.ktx2": await archive.readEntry(page.file(0).entry),
    "index.html": `<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>`,
  });
  const browser = await launchChromium("--enable-unsafe-swiftshader");
  t.after(() => browser.close());
  const tab = await browser.newPage();
  const errors = collectErrors(tab);
  await tab.goto(await serveFolders(t, { "/": folder, "/three/": path.join(repository, "testdata/real/node_modules/three") }));

  const places = [[0, 0], [300, 17], [1023, 639], [511, 600]];
  const drawn = await tab.evaluate(async ([width, height, places]) => {
    const THREE = await import("three");
    const { KTX2Loader } = await import("/three/examples/jsm/loaders/KTX2Loader.js");
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(width, height);
    const map = await new KTX2Loader().detectSupport(renderer).loadAsync("page.ktx2");
    const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ map })));
    renderer.render(scene, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
    // The file's first row lies at v = 0, where readPixels starts too.
    const gl = renderer.getContext();
    const pixels = places.map(([x, y]) => {
      const pixel = new Uint8Array(4);
      gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel];
    });
    return { pixels, mipLevels: map.mipmaps.length };
  }, [width, height, places]);

  assert.equal(drawn.mipLevels, 4);
  for (const [i, [x, y]] of places.entries()) {
    // The GPU decodes sRGB and the shader encodes it again, which may round.
    assert.ok(pixelAt(x, y).every((want, c) => Math.abs(drawn.pixels[i][c] - want) <= 1), `${drawn.pixels[i]} at ${x},${y}`);
  }
  assert.deepEqual(errors, []);
});
