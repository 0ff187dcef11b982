// LÖVE needs no export: it mounts the archive itself, and decodes its pages.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { art, bakeArt, premultiplied } from "./sheets-art.js";
import { writeFiles } from "./support.js";

// With these modules off, LÖVE needs no display and no sound card.
const conf = `function love.conf(t)
  for _, name in ipairs({"window", "graphics", "audio", "sound", "joystick"}) do t.modules[name] = false end
end`;

// LÖVE has no JSON reader, so this prints each entry for the test to follow.
const main = `local function report(folder)
  for _, name in ipairs(love.filesystem.getDirectoryItems(folder)) do
    local file = folder .. "/" .. name
    if love.filesystem.getInfo(file, "directory") then
      report(file)
    elseif name:match("%.png$") then
      print(file, love.data.encode("string", "hex", love.image.newImageData(file)))
    else
      print(file, love.data.encode("string", "hex", (love.filesystem.read(file))))
    end
  end
end

function love.run()
  assert(love.filesystem.mount(love.filesystem.newFileData("art.zip"), "baked"))
  report("baked")
  return function() return 0 end
end`;

test("LÖVE mounts the archive and reads its pages", (t) => {
  const folder = bakeArt(t);
  writeFiles(folder, { "game/conf.lua": conf, "game/main.lua": main, "game/art.zip": fs.readFileSync(path.join(folder, "dist/art.zip")) });
  const env = { ...process.env, XDG_DATA_HOME: folder, XDG_RUNTIME_DIR: folder, SDL_VIDEODRIVER: "dummy" };
  const printed = execFileSync("love", [path.join(folder, "game")], { env, encoding: "utf8", timeout: 60_000 });
  const entries = new Map([...printed.matchAll(/^baked\/(.*)\t(.*)$/gm)].map(([, name, hex]) => [name, Buffer.from(hex, "hex")]));
  assert.ok(entries.has("index.json"), printed);

  const table = JSON.parse(entries.get(JSON.parse(entries.get("index.json")).textures.entry));
  assert.deepEqual(table.textures.map(({ name }) => name).sort(), Object.keys(art).sort());
  for (const texture of table.textures) {
    const atlas = table.atlases[texture.atlas ?? 0];
    if (atlas.name === "mipmapped") continue; // LÖVE can't decode KTX2
    const got = texture.scales[0].frames.map((frame) => {
      const page = atlas.scales[0].pages[frame.page ?? 0];
      return cut(frame, page, entries.get(page.files[0].entry));
    });
    const want = art[texture.name].frames.map((frame) => (atlas.premultiplied ? premultiplied(frame) : frame).pixels);
    assert.deepEqual(got, want, texture.name);
  }
});

/** Returns a frame's untrimmed, upright pixels. */
function cut({ rect: [x, y, w, h], offset: [left, top] = [0, 0], size: [width, height], rotated }, page, rgba) {
  const pixels = Buffer.alloc(4 * width * height);
  for (let j = 0; j < h; j++) {
    for (let i = 0; i < w; i++) {
      const [column, row] = rotated ? [x + h - 1 - j, y + i] : [x + i, y + j];
      const from = 4 * ((row % page.height) * page.width + (column % page.width));
      rgba.copy(pixels, 4 * ((top + j) * width + left + i), from, from + 4);
    }
  }
  return [...pixels];
}
