// Godot 3 imports the godot3 export as a project would, and loads its resources.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { art, bakeArt, premultiplied } from "./sheets-art.js";
import { bake } from "./support.js";

function godot(folder, ...args) {
  const home = path.join(folder, ".home"); // for the editor's settings
  const env = { ...process.env, LANG: "en_US.UTF-8", HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
  const run = spawnSync("godot3-server", ["--path", folder, ...args], { env, encoding: "utf8", maxBuffer: Infinity, timeout: 120_000 });
  assert.ifError(run.error);
  assert.equal(run.status, 0, run.stderr);
  return run;
}

// Exporting a pack is the one way to make Godot 3 finish importing, and then quit.
const presets = `[preset.0]
name="pack"
platform="Linux/X11"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
texture_format/s3tc=true
`;

test("Godot 3 loads the export", async (t) => {
  const folder = bakeArt(t, {
    "project.godot": "config_version=4\n",
    "export_presets.cfg": presets,
    "report.gd": fs.readFileSync(new URL("godot-report.gd", import.meta.url)),
  });
  bake(folder, "export", "--format", "godot3", "-o", "assets");
  godot(folder, "--export-pack", "pack", "game.pck");
  const { stdout, stderr } = godot(folder, "--script", "report.gd");
  assert.doesNotMatch(stderr, /ERROR/);
  const report = JSON.parse(/^REPORT (.*)$/m.exec(stdout)[1]);
  assert.deepEqual(Object.keys(report).sort(), Object.keys(art).sort());

  for (const [name, { frames, seconds, keys }] of Object.entries(art)) {
    await t.test(`${JSON.stringify(name)} has its pixels and timing`, () => {
      const { loop, speed, frames: loaded } = report[name];
      const ticks = seconds?.map((duration) => duration * speed) ?? [1];
      assert.ok(ticks.every((count) => Math.abs(count - Math.round(count)) < 1e-6), `${ticks} are not whole ticks`);
      const want = frames.flatMap((frame, n) => Array(Math.round(ticks[n])).fill(premultiplied(frame)));
      assert.deepEqual(loaded.map(({ picture }) => premultiplied(picture)), want);
      assert.equal(loop, keys?.loop ?? true);
    });
  }

  await t.test("regions, margins and metadata arrive", () => {
    const { page, page_class, region, margin, metadata } = report.crate.frames[0];
    assert.deepEqual([page, page_class], ["res://assets/default.0.png", "StreamTexture"]);
    assert.deepEqual([region.slice(2), margin, metadata], [[8, 4], [1, 2, 4, 6], { pivot: "(0.25, 1)" }]);
    assert.deepEqual(report.panel.frames[0].metadata, { nine_slice: "[1, 2, 3, 4]" });
    assert.deepEqual(report.walk.frames.at(-1).metadata, { points: "{muzzle:(3, 4, 90)}" });
    assert.deepEqual([report.walk.speed, report.walk.frames.length], [20, 8]);
  });
});
