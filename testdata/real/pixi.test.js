// PixiJS loads the pixi export, and draws it with WebGL.

/* global PIXI */

import assert from "node:assert/strict";
import { test } from "node:test";

import { animations, art, atlasOf, premultiplied } from "./sheets-art.js";
import { openExport } from "./sheets-browser.js";

async function start(atlases) {
  const renderer = await PIXI.autoDetectRenderer({ preference: "webgl" });
  const sheets = {};
  for (const atlas of atlases) sheets[atlas] = await PIXI.Assets.load(`assets/${atlas}.json`);

  // This is the manual's example.
  function animatedSprite(sheet, name) {
    const { data, textures } = [sheet, ...sheet.linkedSheets].find((page) => Object.hasOwn(page.animations, name));
    const frames = data.animations[name].map((frame) => ({ texture: textures[frame], time: data.frames[frame].duration }));
    return Object.assign(new PIXI.AnimatedSprite(frames), { loop: data.loops[name] });
  }

  function draw(sprite) {
    const { resolution } = sprite.texture.source;
    sprite.position.set(sprite.anchor.x * sprite.width, sprite.anchor.y * sprite.height);
    const target = PIXI.RenderTexture.create({ width: sprite.width, height: sprite.height, resolution });
    renderer.render({ container: new PIXI.Container({ children: [sprite] }), target });
    const { width, height, pixels } = renderer.extract.pixels(target);
    return { width, height, pixels: [...pixels] };
  }

  /** Draws an animation after each of some steps of time. */
  function play(atlas, name, steps) {
    const sprite = Object.assign(animatedSprite(sheets[atlas], name), { autoUpdate: false });
    sprite.play();
    return steps.map((seconds) => {
      sprite.update({ deltaTime: seconds * 60 });
      return draw(sprite);
    });
  }
  window.probe = { sheets, draw, play };
}

test("PixiJS draws the export", async (t) => {
  const { page, readJSON, assertQuiet } = await openExport(t, "pixi", "pixi.js/dist/pixi.js");
  await page.evaluate(start, [...new Set(Object.keys(art).map(atlasOf))]);

  await t.test("the export has rotated frames and several pages", () => {
    assert.equal(Object.values(readJSON("turned.json").frames).filter((frame) => frame.rotated && frame.trimmed).length, 1);
    assert.deepEqual(readJSON("paged.json").meta.related_multi_packs, ["paged.1.json", "paged.2.json"]);
  });

  for (const [name, { frames }] of Object.entries(art).filter(([, { frames }]) => frames.length === 1)) {
    await t.test(`the still ${JSON.stringify(name)}`, async () => {
      assert.deepEqual(await page.evaluate((name) => window.probe.draw(PIXI.Sprite.from(name)), name), premultiplied(frames[0]));
    });
  }

  for (const [name, { frames, seconds, keys }] of animations) {
    await t.test(`${name} shows each frame from its start to its end`, async () => {
      const steps = [0.001, ...seconds.flatMap((duration) => [duration - 0.002, 0.002])];
      const want = [...frames.flatMap((frame) => [frame, frame]), frames.at(keys.loop === false ? -1 : 0)];
      assert.deepEqual(await page.evaluate((args) => window.probe.play(...args), [atlasOf(name), name, steps]), want.map(premultiplied));
    });
  }

  await t.test("anchors, borders and points arrive", async () => {
    const got = await page.evaluate(() => {
      const { anchor } = PIXI.Sprite.from("crate");
      const panel = new PIXI.NineSliceSprite({ texture: PIXI.Texture.from("panel") });
      const { data } = window.probe.sheets.default;
      return {
        anchor: [anchor.x, anchor.y],
        borders: [panel.leftWidth, panel.topHeight, panel.rightWidth, panel.bottomHeight],
        muzzle: data.frames[data.animations.walk[2]].points.muzzle,
      };
    });
    assert.deepEqual(got, { anchor: [0.25, 1], borders: [1, 2, 3, 4], muzzle: { x: 3, y: 4, angle: 90 } });
  });

  await t.test("a scaled texture keeps the art's size and borders", async () => {
    const got = await page.evaluate(() => {
      const button = new PIXI.NineSliceSprite({ texture: PIXI.Texture.from("button") });
      return [button.width, button.height, button.leftWidth, button.topHeight, button.rightWidth, button.bottomHeight];
    });
    assert.deepEqual(got, [16, 16, 2, 4, 6, 8]);
  });
  assertQuiet();
});
