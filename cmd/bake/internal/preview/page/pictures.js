// Decoded pages, by digest: a new archive decodes only the pages that it changed.

/** @import { Page } from "./bake.js" */

/**
 * @typedef {{level?: string, companion?: string, mip?: number}} Layer which of a page's images
 * @typedef {{digest: string, bytes: number, used: number, bitmap?: ImageBitmap, fault?: string}} Slot
 */

/** Beyond this, the pictures that have been off screen for longest are dropped. */
const budgetBytes = 512 * 2 ** 20;

/** More at once would only delay those on screen behind those that were scrolled past. */
const decodesAtOnce = 4;

export class Pictures {
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  #decoding = 0;
  #drawing = 0;
  #onLoad;

  /** @param {(failed: boolean) => void} onLoad */
  constructor(onLoad) {
    this.#onLoad = onLoad;
  }

  get faults() {
    return [...new Set([...this.#slots.values()].flatMap((slot) => slot.fault ?? []))];
  }

  /** Marks the start of a drawing of the screen. Nothing that one asks for is dropped. */
  beginDrawing() {
    this.#drawing++;
  }

  /**
   * Returns a picture with straight alpha, or nothing until it is decoded.
   * @param {Page} page
   * @param {Layer} layer
   */
  get(page, layer) {
    const level = layer.companion || !hasLevels(page) ? "" : layer.level;
    const key = JSON.stringify([page.digest, page.atlas.premultiplied, level, layer.companion, layer.mip ?? 0]);
    const slot = this.#slots.get(key);
    if (slot) slot.used = this.#drawing;
    else if (this.#decoding < decodesAtOnce) this.#decode(key, page, layer);
    return slot?.bitmap;
  }

  /**
   * Drops the pictures of all other pages.
   * @param {Page[]} pages
   */
  keepOnly(pages) {
    const digests = new Set(pages.map((page) => page.digest));
    for (const [key, slot] of this.#slots) if (!digests.has(slot.digest)) this.#drop(key);
  }

  /**
   * @param {string} key
   * @param {Page} page
   * @param {Layer} layer
   */
  async #decode(key, page, { level, companion, mip = 0 }) {
    /** @type {Slot} */
    const slot = { digest: page.digest, bytes: (4 * page.width * page.height) / 4 ** mip, used: this.#drawing };
    this.#slots.set(key, slot);
    this.#decoding++;
    try {
      slot.bitmap = await page.readBitmap(companion ? page.companionFile(companion) : level, mip);
    } catch (error) {
      slot.fault = /** @type {Error} */ (error).message;
    }
    this.#decoding--;
    if (this.#slots.get(key) !== slot) slot.bitmap?.close();
    this.#trim();
    this.#onLoad(slot.fault !== undefined);
  }

  #trim() {
    let total = 0;
    for (const [key, slot] of [...this.#slots].sort(([, a], [, b]) => b.used - a.used)) {
      total += slot.bytes;
      if (total > budgetBytes && slot.used < this.#drawing) this.#drop(key);
    }
  }

  /** @param {string} key */
  #drop(key) {
    this.#slots.get(key)?.bitmap?.close();
    this.#slots.delete(key);
  }
}

/**
 * Whether a page differs from one brightness level to the next.
 * @param {Page} page
 */
export const hasLevels = (page) => page.files.some((file) => file.level);
