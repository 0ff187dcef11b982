// Writes every frame of each downward-scrolling texture, as one sheet a brightness level.
// The textures are opaque, so the sheets have no alpha, which is faster and smaller.
//
//   node sharp-sheets.js TEXTURES OUT EXPONENT...

import fs from "node:fs";
import path from "node:path";

import sharp from "sharp";

const side = 128;
const columns = 16;
const rowBytes = side * 3;
const sheetShape = { width: columns * side, height: (side / columns) * side, channels: 3 };

/**
 * @param {Buffer} pixels RGB
 * @param {number} exponent
 * @returns {Uint8Array}
 */
function brighten(pixels, exponent) {
  const table = Uint8Array.from({ length: 256 }, (_, c) => Math.pow(c / 256, exponent) * 256);
  return Uint8Array.prototype.map.call(pixels, (c) => table[c]);
}

/**
 * @param {Uint8Array} pixels RGB
 * @returns {Buffer} a sheet whose cell n is the picture moved n rows down
 */
function scrollSheet(pixels) {
  const sheet = Buffer.allocUnsafe(side * side * rowBytes);
  const rows = Array.from({ length: side }, (_, y) => pixels.subarray(y * rowBytes, (y + 1) * rowBytes));
  for (let frame = 0; frame < side; frame++) {
    const top = Math.floor(frame / columns) * side;
    for (let y = 0; y < side; y++) {
      sheet.set(rows[(y - frame + side) % side], ((top + y) * columns + (frame % columns)) * rowBytes);
    }
  }
  return sheet;
}

const [textures, out, ...exponents] = process.argv.slice(2);
fs.mkdirSync(out, { recursive: true });
for (const file of fs.readdirSync(textures)) {
  const pixels = await sharp(path.join(textures, file)).removeAlpha().raw().toBuffer();
  // A texture's levels are encoded together, so that sharp has work for several cores.
  await Promise.all(
    exponents.map((exponent) =>
      sharp(scrollSheet(brighten(pixels, Number(exponent))), { raw: sheetShape })
        .png({ compressionLevel: 6 })
        .toFile(path.join(out, `${path.parse(file).name}-${exponent}.png`)),
    ),
  );
}
