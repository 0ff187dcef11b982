// A small picture of a texture, which is drawn again only when it would look different.

import { blank, contextOf } from "./canvas.js";
import { element } from "./dom.js";
import { faceOf, paintFace } from "./paint.js";

/**
 * @import { Texture } from "./bake.js"
 * @import { App } from "./main.js"
 * @import { Size } from "./paint.js"
 */

/** The canvas of a face with more pixels than this a side would be too costly to keep for each card. */
const largestKept = 512;

const largeFace = element("canvas");

export class Thumbnail {
  canvas = element("canvas");
  /** @type {unknown[]} */
  #drawn = [];

  /**
   * Keeps the old picture until the new one's page is decoded, so that a save doesn't flicker.
   * @param {App} app
   * @param {Texture} texture
   * @param {number} room the longest side, in CSS pixels
   * @param {number} n the frame
   * @param {number} time for the transform
   */
  draw(app, texture, room, n, time) {
    const picture = app.pictures.get(texture.frame(n).page, { level: app.level });
    const wanted = [picture, texture, room * devicePixelRatio, n, texture.needsTransform && time];
    if (!picture || wanted.every((value, i) => value === this.#drawn[i])) return;
    this.#drawn = wanted;
    contextOf(this.canvas, { willReadFrequently: true }); // keeps hundreds of small canvases off the GPU
    const face = faceOf(texture);
    const longest = Math.max(face.width, face.height);
    const fits = (room * devicePixelRatio) / longest;
    if (longest <= largestKept) {
      paintFace(this.canvas, picture, texture, n, time);
    } else {
      paintFace(largeFace, picture, texture, n, time);
      this.#shrink(face, fits);
    }
    const zoom = (fits >= 1 ? Math.floor(fits) : fits) / devicePixelRatio;
    Object.assign(this.canvas.style, { width: `${face.width * zoom}px`, height: `${face.height * zoom}px`, imageRendering: fits >= 1 ? "pixelated" : "auto" });
  }

  /**
   * @param {Size} face
   * @param {number} scale
   */
  #shrink({ width, height }, scale) {
    const context = blank(this.canvas, Math.ceil(width * scale), Math.ceil(height * scale));
    context.imageSmoothingQuality = "medium";
    context.drawImage(largeFace, 0, 0, this.canvas.width, this.canvas.height);
  }
}
