// Draws a texture as a game would see it: upright, untrimmed, and moved by its transform.

import { blank } from "./canvas.js";
import { element } from "./dom.js";
import { modes } from "./timing.js";

/**
 * @import { Frame, Texture, Transform } from "./bake.js"
 * @typedef {{width: number, height: number}} Size
 */

/** @type {WeakMap<Texture, Size>} */
const faces = new WeakMap();

/** Holds the source of a transform, as a pattern can only repeat a whole image. */
const source = element("canvas");

/**
 * Returns the size that holds any of a texture's frames, or one cell of its transform's grid.
 * @param {Texture} texture
 */
export function faceOf(texture) {
  let face = faces.get(texture);
  if (face) return face;
  face = { width: 1, height: 1 };
  const { anim } = texture;
  const grid = anim && texture.needsTransform && !(anim.mode & (modes.ROTATE | modes.SCALE)) ? anim : { xFrames: 1, yFrames: 1 };
  for (let n = 0; n < texture.frameCount; n++) {
    const { width, height } = texture.frame(n).size;
    face.width = Math.max(face.width, Math.round(width / grid.xFrames));
    face.height = Math.max(face.height, Math.round(height / grid.yFrames));
  }
  faces.set(texture, face);
  return face;
}

/**
 * Returns where a frame lies in its texture's face. Frames of different sizes share their pivot, or else their centre.
 * @param {Texture} texture
 * @param {number} n
 */
export function frameBox(texture, n) {
  const face = faceOf(texture);
  const { width, height } = texture.needsTransform ? face : texture.frame(n).size;
  const align = (/** @type {number} */ room, pivot = 0.5) => Math.floor(room * Math.max(0, Math.min(pivot, 1)));
  return new DOMRect(align(face.width - width, texture.pivot?.x), align(face.height - height, texture.pivot?.y), width, height);
}

/**
 * Makes a canvas a texture's face, pixel for pixel.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture the frame's page
 * @param {Texture} texture
 * @param {number} n the frame
 * @param {number} time for the transform
 */
export function paintFace(canvas, picture, texture, n, time) {
  const face = faceOf(texture);
  const frame = texture.frame(n);
  if (!texture.needsTransform) {
    const context = blank(canvas, face.width, face.height);
    const box = frameBox(texture, n);
    context.translate(box.x, box.y);
    drawFrame(context, picture, frame);
    return;
  }
  paintFrame(source, picture, frame);
  const context = blank(canvas, face.width, face.height);
  const pattern = /** @type {CanvasPattern} */ (context.createPattern(source, "repeat"));
  pattern.setTransform(faceToSource(texture.transformAt(time), face, frame.size).inverse());
  context.fillStyle = pattern;
  context.fillRect(0, 0, face.width, face.height);
}

/**
 * Makes a canvas one untrimmed frame.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 * @param {Frame} frame
 */
export function paintFrame(canvas, picture, frame) {
  drawFrame(blank(canvas, frame.size.width, frame.size.height), picture, frame);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ImageBitmap} picture
 * @param {Frame} frame
 */
function drawFrame(context, picture, { page, rect, rotated, offset }) {
  context.imageSmoothingEnabled = false;
  context.translate(offset.x, offset.y);
  if (rotated) context.transform(0, -1, 1, 0, 0, rect.width);
  for (const [x, left, width] of runs(rect.x, rect.width, page.width)) {
    for (const [y, top, height] of runs(rect.y, rect.height, page.height)) context.drawImage(picture, x, y, width, height, left, top, width, height);
  }
}

/**
 * Splits a span where it wraps around a tile page.
 * @param {number} start
 * @param {number} length
 * @param {number} side
 * @returns {[onPage: number, inFrame: number, length: number][]}
 */
function runs(start, length, side) {
  const first = Math.min(length, side - (start % side));
  return first === length ? [[start % side, 0, length]] : [[start % side, 0, first], [0, first, length - first]];
}

/**
 * Returns the matrix from a face's pixels to its source's. The transform itself works in fractions, with t up.
 * @param {Transform} transform
 * @param {Size} face
 * @param {Size} size of the source
 */
function faceToSource({ offset, scale, rotation }, face, size) {
  const least = 1e-4; // a scale of 0 has no inverse
  return new DOMMatrix([size.width, 0, 0, -size.height, 0, size.height])
    .translate(offset[0] + 0.5, offset[1] + 0.5)
    .scale(Math.max(scale[0], least), Math.max(scale[1], least))
    .rotate((-rotation * 180) / Math.PI)
    .multiply(new DOMMatrix([1 / face.width, 0, 0, -1 / face.height, -0.5, 0.5]));
}
