// The theme and the background behind pictures, which the browser remembers.

export const backgrounds = ["checker", "black", "grey", "white", "magenta"];

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * Storage can be turned off, and then a choice lasts as long as the page.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export class Look {
  #chosen = { theme: withStorage((storage) => storage.getItem("bake.theme")), background: withStorage((storage) => storage.getItem("bake.background")) };
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    prefersDark.onchange = () => {
      this.#apply();
      onChange();
    };
    this.#apply();
  }

  get theme() {
    return this.#chosen.theme ?? (prefersDark.matches ? "dark" : "light");
  }

  get background() {
    return this.#chosen.background ?? backgrounds[0];
  }

  switchTheme() {
    this.choose("theme", this.theme === "dark" ? "light" : "dark");
  }

  /**
   * @param {"theme" | "background"} what
   * @param {string} value
   */
  choose(what, value) {
    this.#chosen[what] = value;
    withStorage((storage) => storage.setItem(`bake.${what}`, value));
    this.#apply();
    this.#onChange();
  }

  #apply() {
    Object.assign(document.documentElement.dataset, { theme: this.theme, background: this.background });
  }
}
