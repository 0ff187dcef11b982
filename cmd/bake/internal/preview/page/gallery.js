// All the textures, playing. Only the rows on screen exist as elements.

import { Clock } from "./clock.js";
import { element, h, render } from "./dom.js";
import { isAnimated } from "./library.js";
import { faceOf } from "./paint.js";
import { Thumbnail } from "./thumbnail.js";
import { timeWithin } from "./timing.js";
import { icon, iconButton, notice } from "./widgets.js";
import { count, dimensions, whole } from "./words.js";

/**
 * @import { Texture } from "./bake.js"
 * @import { App } from "./main.js"
 */

// In CSS pixels. A card is at least one of these wide: a power of two and its inset, so that most art fills it.
const inset = 16;
const cardWidths = [64, 96, 128, 192, 256].map((room) => room + inset);
const captionHeight = 48;
const gap = 12;
const margin = 20;

export class Gallery {
  element = element("div", "gallery");
  #app;
  #clock = new Clock();
  #search = element("input");
  #scroller = element("div", "cards");
  /** @type {Map<string, Thumbnail>} those on screen, by name */
  #thumbnails = new Map();
  #size = 2;
  #columns = 1;
  #range = [0, 0];
  /** The scroll position, as a card and how far its row is above the top, so that new textures don't shift it. */
  #anchor = { name: "", index: 0, above: 0, scrollTop: 0 };
  #query = "";
  /** The card that the keys act on. */
  #selected = "";
  /** @type {Texture[]} */
  #shown = [];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    Object.assign(this.#search, { type: "search", placeholder: "Search textures", ariaLabel: "Search textures", spellcheck: false, autocomplete: "off" });
    this.#search.title = "Parts of a name, #ID, atlas:NAME, group:NAME, is:animated or is:still";
    this.#search.oninput = () => app.change({ q: this.#search.value || undefined });
    this.#search.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === "ArrowDown") this.#move(0);
      else if (event.key === "Escape" && !this.#search.value) this.#search.blur();
      else return;
      event.preventDefault();
    };
    this.#scroller.tabIndex = -1;
    this.#scroller.onscroll = () => this.#scrolled();
    new ResizeObserver(() => this.#layOut()).observe(this.#scroller);
  }

  keys = {
    " ": () => {
      this.#clock.toggle();
      this.#app.refresh();
    },
    "+": () => this.#resize(1),
    "-": () => this.#resize(-1),
    ArrowLeft: () => this.#move(-1),
    ArrowRight: () => this.#move(1),
    ArrowUp: () => this.#move(-this.#columns),
    ArrowDown: () => this.#move(this.#columns),
    PageUp: () => this.#move(-this.#columns * this.#rowsOnScreen),
    PageDown: () => this.#move(this.#columns * this.#rowsOnScreen),
    Home: () => this.select(this.#app.matches[0]?.name),
    End: () => this.select(this.#app.matches.at(-1)?.name),
    Escape: () => this.#app.change({ q: undefined }),
  };

  get #rowHeight() {
    return cardWidths[this.#size] + captionHeight + gap;
  }

  get #rowsOnScreen() {
    return Math.max(1, Math.floor(this.#scroller.clientHeight / this.#rowHeight));
  }

  focusSearch() {
    this.#search.focus();
    this.#search.select();
  }

  show() {
    const { library, matches, place } = this.#app;
    const query = place.get("q") ?? "";
    if (query !== this.#query) this.#anchor = { name: "", index: 0, above: 0, scrollTop: 0 };
    if (query !== this.#search.value) this.#search.value = query;
    this.#query = query;
    const { playing } = this.#clock;
    render(this.element,
      h("div.toolbar", null,
        h("label.search", null, icon("search"), this.#search, h("kbd", null, "/")),
        h("span.count", { role: "status" }, query && `${whole(matches.length)} of `, count(library.textures.size, "texture")),
        h("span.spacer"),
        iconButton(playing ? "pause" : "play", playing ? "Pause" : "Play", "Space", this.keys[" "]),
        h("div.group", null, iconButton("minus", "Smaller", "−", this.keys["-"]), iconButton("plus", "Larger", "+", this.keys["+"]))),
      this.#scroller);
    this.#layOut();
  }

  draw() {
    const clock = this.#clock.time;
    for (const texture of this.#shown) {
      const time = timeWithin(texture, clock);
      this.#thumbnails.get(texture.name)?.draw(this.#app, this.#app.scaled(texture), cardWidths[this.#size] - inset, texture.frameAt(time), time);
    }
    return this.#clock.playing && this.#shown.some(isAnimated);
  }

  /**
   * Gives a card the focus, and scrolls to it.
   * @param {string | undefined} name
   */
  select(name = "") {
    this.#selected = name;
    this.#fill();
    const card = this.#thumbnails.get(name)?.canvas.closest("a");
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
    this.#scrolled();
  }

  /** @param {number} cards how far to go from the one with the focus; without one, the first on screen is taken */
  #move(cards) {
    const { matches } = this.#app;
    const from = this.#scroller.matches(":has(a:focus)") ? this.#indexOf(this.#selected) : -1;
    const to = from < 0 ? Math.round(this.#scroller.scrollTop / this.#rowHeight) * this.#columns : from + cards;
    if (to < 0 && from < this.#columns && cards === -this.#columns) this.focusSearch();
    else this.select(matches[Math.max(0, Math.min(to, matches.length - 1))]?.name);
  }

  /** @param {number} steps */
  #resize(steps) {
    this.#size = Math.max(0, Math.min(this.#size + steps, cardWidths.length - 1));
    this.#layOut();
  }

  /** @param {string} name */
  #indexOf(name) {
    return this.#app.matches.findIndex((texture) => texture.name === name);
  }

  #scrolled() {
    if (!this.#scroller.isConnected) return;
    const { scrollTop } = this.#scroller;
    if (scrollTop !== this.#anchor.scrollTop) {
      const row = scrollTop / this.#rowHeight;
      const index = Math.floor(row) * this.#columns;
      this.#anchor = { name: scrollTop > 0 ? this.#app.matches[index]?.name : "", index, above: row % 1, scrollTop };
    }
    if (this.#rangeAt(scrollTop).join() !== this.#range.join()) this.#fill();
  }

  /**
   * Returns the first card to have an element and the one after the last, with a spare row at each end.
   * @param {number} scrollTop
   */
  #rangeAt(scrollTop) {
    const rows = [Math.floor(scrollTop / this.#rowHeight) - 1, Math.ceil((scrollTop + this.#scroller.clientHeight) / this.#rowHeight) + 1];
    return rows.map((row) => Math.max(0, Math.min(row * this.#columns, this.#app.matches.length)));
  }

  #layOut() {
    if (!this.#scroller.isConnected) return;
    this.#columns = Math.max(1, Math.floor((this.#scroller.clientWidth - 2 * margin + gap) / (cardWidths[this.#size] + gap)));
    const found = this.#indexOf(this.#anchor.name);
    const scrollTop = (Math.floor((found < 0 ? this.#anchor.index : found) / this.#columns) + this.#anchor.above) * this.#rowHeight;
    this.#fill(scrollTop);
    if (Math.abs(this.#scroller.scrollTop - scrollTop) > 1) this.#scroller.scrollTop = Math.round(scrollTop);
    this.#anchor.scrollTop = this.#scroller.scrollTop;
    if (Math.abs(this.#anchor.scrollTop - scrollTop) > 1) this.#fill(); // the list has become too short for it
  }

  #fill(scrollTop = this.#scroller.scrollTop) {
    const { matches } = this.#app;
    const columns = this.#columns;
    const [first, end] = (this.#range = this.#rangeAt(scrollTop));
    // The selected card stays when it is off screen, or it would lose the focus.
    const selected = this.#indexOf(this.#selected);
    const indices = Array.from({ length: end - first }, (_, i) => first + i);
    if (selected >= 0 && selected < first) indices.unshift(selected);
    else if (selected >= end) indices.push(selected);

    this.#shown = indices.map((i) => matches[i]);
    this.#thumbnails = new Map(this.#shown.map(({ name }) => [name, this.#thumbnails.get(name) ?? new Thumbnail()]));
    const width = Math.floor((this.#scroller.clientWidth - 2 * margin + gap) / columns);
    const style = {
      height: `${Math.ceil(matches.length / columns) * this.#rowHeight + 2 * margin - gap}px`,
      "--card-width": `${width - gap}px`, "--card-height": `${this.#rowHeight - gap}px`, "--caption-height": `${captionHeight}px`,
    };
    render(this.#scroller, matches.length === 0
      ? notice("No texture matches", "Try part of a name, #ID, atlas:NAME, group:NAME or is:animated.")
      : h("div", { style }, indices.map((i) =>
        this.#card(matches[i], margin + (i % columns) * width, margin + Math.floor(i / columns) * this.#rowHeight, i === (selected < 0 ? first : selected)))));
    this.#app.redraw();
  }

  /**
   * @param {Texture} texture
   * @param {number} left
   * @param {number} top
   * @param {boolean} tabStop
   */
  #card(texture, left, top, tabStop) {
    const { name, frameCount } = texture;
    const { width, height } = faceOf(this.#app.scaled(texture));
    const cut = name.lastIndexOf("/") + 1;
    return h("a.card", {
      key: name, href: this.#app.place.to("textures", name).hash, title: name, tabindex: tabStop ? 0 : -1, "aria-label": name,
      style: { left: `${left}px`, top: `${top}px` }, onfocus: () => (this.#selected = name),
    },
    h("span.picture.backdrop", null, this.#thumbnails.get(name)?.canvas),
    this.#app.stale.has(name) && h("span.badge", null, icon("alert"), "stale"),
    h("span.name", null, h("bdi", null, h("span.folder", null, name.slice(0, cut)), name.slice(cut))),
    h("span.about", null, dimensions(width, height), frameCount > 1 && ` · ${count(frameCount, "frame")}`, texture.needsTransform && " · transform"));
  }
}
