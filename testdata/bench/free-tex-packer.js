// Packs a tree of PNG files as one atlas, or as one atlas a first-level folder.
//
//   node free-tex-packer.js SPRITES OUT one|folders

import fs from "node:fs";
import path from "node:path";

import { packAsync } from "free-tex-packer-core";

/** @typedef {{path: string, contents: Buffer}} Sprite */

const options = {
  width: 2048,
  height: 2048,
  padding: 1, // on each side, so 2 between neighbours
  allowRotation: false,
  allowTrim: true,
  detectIdentical: true,
  packer: "MaxRectsPacker",
  packerMethod: "Smart",
  exporter: "JsonHash",
};

/**
 * @param {string} root
 * @param {boolean} byFolder
 * @returns {Map<string, Sprite[]>} the sprites of each atlas
 */
function readAtlases(root, byFolder) {
  const atlases = new Map();
  for (const file of fs.readdirSync(root, { recursive: true, encoding: "utf8" }).sort()) {
    if (!file.endsWith(".png")) continue;
    const parts = file.split(path.sep);
    const name = byFolder && parts.length > 1 ? `units-${parts[0]}` : "units";
    if (!atlases.has(name)) atlases.set(name, []);
    atlases.get(name).push({ path: parts.join("/"), contents: fs.readFileSync(path.join(root, file)) });
  }
  return atlases;
}

const [root, out, mode] = process.argv.slice(2);
fs.mkdirSync(out, { recursive: true });
for (const [textureName, sprites] of readAtlases(root, mode === "folders")) {
  for (const file of await packAsync(sprites, { ...options, textureName })) {
    fs.writeFileSync(path.join(out, file.name), file.buffer);
  }
}
