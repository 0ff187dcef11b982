// Phaser loads the phaser export, and draws it with WebGL.

/* global Phaser */

import assert from "node:assert/strict";
import { test } from "node:test";

import { animations, art, atlasOf, premultiplied } from "./sheets-art.js";
import { openExport } from "./sheets-browser.js";

async function start(atlases) {
  const side = 64;
  const scene = await new Promise((resolve) => {
    const loading = {
      preload() {
        this.load.setPath("assets");
        for (const atlas of atlases) {
          this.load.multiatlas(atlas, `${atlas}.json`);
          this.load.animation(`${atlas}.anims`, `${atlas}.anims.json`);
        }
      },
      create() {
        resolve(this);
      },
    };
    new Phaser.Game({ type: Phaser.WEBGL, width: side, height: side, transparent: true, audio: { noAudio: true }, scene: loading });
  });
  scene.game.loop.sleep(); // time passes only by hand

  function draw(sprite) {
    sprite.setPosition(sprite.displayOriginX, sprite.displayOriginY);
    scene.game.step(0, 0);
    const { gl } = scene.renderer;
    const { width, height } = sprite;
    const pixels = [];
    for (let y = 0; y < height; y++) {
      const row = new Uint8Array(4 * width);
      gl.readPixels(0, side - 1 - y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
      pixels.push(...row);
    }
    return { width, height, pixels };
  }

  function still(atlas, name) {
    const image = scene.add.image(0, 0, atlas, name);
    const drawn = draw(image);
    image.destroy();
    return drawn;
  }

  /** Draws an animation after each of some steps of time. */
  function play(name, steps) {
    const sprite = scene.add.sprite(0, 0).play(name);
    const drawn = steps.map((seconds) => {
      sprite.anims.update(0, seconds * 1000);
      return draw(sprite);
    });
    sprite.destroy();
    return drawn;
  }
  window.probe = { scene, still, play };
}

test("Phaser draws the export", async (t) => {
  const { page, readJSON, assertQuiet } = await openExport(t, "phaser", "phaser/dist/phaser.js");
  await page.evaluate(start, [...new Set(Object.keys(art).map(atlasOf))]);

  await t.test("the export has an animation across pages", () => {
    const pages = readJSON("paged.json").textures;
    assert.equal(pages.filter(({ frames }) => frames.some(({ filename }) => filename.startsWith("flame#"))).length, 3);
  });

  for (const [name, { frames }] of Object.entries(art).filter(([, { frames }]) => frames.length === 1)) {
    await t.test(`the still ${JSON.stringify(name)}`, async () => {
      assert.deepEqual(await page.evaluate((args) => window.probe.still(...args), [atlasOf(name), name]), premultiplied(frames[0]));
    });
  }

  for (const [name, { frames, seconds, keys }] of animations) {
    await t.test(`${name} shows each frame from its start to its end`, async () => {
      const steps = [0.001, ...seconds.flatMap((duration) => [duration - 0.002, 0.002])];
      const want = [...frames.flatMap((frame) => [frame, frame]), frames.at(keys.loop === false ? -1 : 0)];
      assert.deepEqual(await page.evaluate((args) => window.probe.play(...args), [name, steps]), want.map(premultiplied));
    });
  }

  await t.test("anchors, borders and points arrive", async () => {
    const got = await page.evaluate(() => {
      const { scene } = window.probe;
      const crate = scene.add.image(0, 0, "default", "crate");
      const panel = scene.add.nineslice(0, 0, "default", "panel", 40, 40);
      return {
        anchor: [crate.originX, crate.originY],
        borders: [panel.leftWidth, panel.topHeight, panel.rightWidth, panel.bottomHeight],
        muzzle: scene.anims.get("walk").frames[2].frame.customData.points.muzzle,
      };
    });
    assert.deepEqual(got, { anchor: [0.25, 1], borders: [1, 2, 3, 4], muzzle: { x: 3, y: 4, angle: 90 } });
  });

  await t.test("the normal map lies under its frame", async () => {
    const got = await page.evaluate(() => {
      const { texture, sourceIndex, cutX, cutY, width, height } = window.probe.scene.textures.getFrame("lit", "lamp");
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(texture.dataSource[sourceIndex].image, -cutX, -cutY);
      return [...context.getImageData(0, 0, width, height).data];
    });
    assert.deepEqual(got, art.lamp.normal.pixels);
  });
  assertQuiet();
});
