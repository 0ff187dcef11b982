// One version of one archive, in a form that views can ask without waiting.

import { open } from "./bake.js";

/** @import { Archive, Atlas, Group, Texture } from "./bake.js" */

export class Library {
  /** What couldn't be read, as messages. @type {Set<string>} */
  faults = new Set();
  /** @type {Map<string, any>} */
  #loaded = new Map();
  #onLoad;

  /**
   * @param {Archive} archive
   * @param {Texture[]} textures
   * @param {Atlas[]} atlases
   * @param {Group[]} groups
   * @param {() => void} onLoad
   */
  constructor(archive, textures, atlases, groups, onLoad) {
    this.archive = archive;
    this.textures = new Map(textures.map((texture) => [texture.name, texture]));
    this.atlases = atlases.filter((atlas) => atlas.pages.length > 0);
    this.groups = groups;
    this.scales = [...new Set(atlases.flatMap((atlas) => atlas.scales))];
    this.#onLoad = onLoad;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {() => void} onLoad hears when `loaded` has more to give
   */
  static async open(bytes, onLoad) {
    const archive = await open(bytes);
    return new Library(archive, await archive.textures(), await archive.atlases(), await archive.groups(), onLoad);
  }

  /** The pages of every atlas, at every scale. */
  get pages() {
    return this.atlases.flatMap((atlas) => atlas.scales.flatMap((scale) => atlas.scaled(scale).pages));
  }

  /**
   * Returns what `load` gave for a key, and starts it the first time.
   * @template T
   * @param {string} key
   * @param {(archive: Archive) => Promise<T>} load
   * @returns {T | undefined}
   */
  loaded(key, load) {
    if (!this.#loaded.has(key)) {
      this.#loaded.set(key, undefined);
      load(this.archive).then((value) => this.#loaded.set(key, value), (error) => this.faults.add(error.message)).then(this.#onLoad);
    }
    return this.#loaded.get(key);
  }

  /** @param {Texture} texture */
  groupsOf({ name }) {
    return this.groups.filter((group) => group.textures.includes(name));
  }

  /**
   * Returns the textures that match every word: part of a name, or one of
   * `#ID`, `atlas:NAME`, `group:NAME`, `is:animated` and `is:still`.
   * @param {string} query
   */
  search(query) {
    const words = query.normalize().toLowerCase().split(/\s+/).filter(Boolean);
    const groups = this.groups.map(({ name, textures }) => ({ tag: tagOf("group", name), members: new Set(textures) }));
    /** @type {(texture: Texture, word: string) => boolean} */
    const matches = (texture, word) =>
      texture.name.toLowerCase().includes(word) ||
      (texture.id !== undefined && word === `#${texture.id}`) ||
      (word.startsWith("atlas:") && word === tagOf("atlas", texture.atlas.name)) ||
      word === (isAnimated(texture) ? "is:animated" : "is:still") ||
      groups.some(({ tag, members }) => word === tag && members.has(texture.name));
    return [...this.textures.values()].filter((texture) => words.every((word) => matches(texture, word)));
  }
}

/**
 * Returns the one word that finds the textures of an atlas or a group.
 * @param {"atlas" | "group"} kind
 * @param {string} name
 */
export const tagOf = (kind, name) => `${kind}:${name.normalize().toLowerCase().replace(/\s/g, "_")}`;

/** @param {Texture} texture */
export const isAnimated = (texture) => texture.frameCount > 1 || texture.needsTransform;
