// The build's errors and warnings, under whichever view is open.

import { element, h, render } from "./dom.js";
import { icon } from "./widgets.js";
import { count } from "./words.js";

/**
 * @import { Problem } from "./connection.js"
 * @import { Place } from "./place.js"
 */

const mostListed = 200;
const mostTexturesNamed = 8;

/** @param {Problem} problem */
const isError = (problem) => problem.severity === "error";

/** @param {Problem} problem */
const positionOf = ({ file, line, column }) => [file, line, line && column].filter(Boolean).join(":");

export class Problems {
  element = element("section", "problems");
  #open = false;
  /** @type {Set<string>} */
  #errorsSeen = new Set();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    Object.assign(this.element, { ariaLabel: "Problems", ariaLive: "polite" });
  }

  toggle = () => {
    this.#open = !this.#open;
    this.#onChange();
  };

  /**
   * An error that is new unfolds the list; a warning waits to be asked for.
   * @param {Problem[]} problems
   * @param {Place} place
   */
  show(problems, place) {
    const errors = problems.filter(isError);
    const others = problems.filter((problem) => !isError(problem));
    const seen = new Set(errors.map((error) => positionOf(error) + error.message));
    if ([...seen].some((error) => !this.#errorsSeen.has(error))) this.#open = true;
    else if (seen.size === 0 && this.#errorsSeen.size > 0) this.#open = false;
    this.#errorsSeen = seen;

    const warnings = others.filter((problem) => problem.severity === "warning").length;
    const totals = Object.entries({ error: errors.length, warning: warnings, note: others.length - warnings });
    const sorted = [...errors, ...others];
    this.element.dataset.severity = sorted[0]?.severity ?? "";
    render(this.element, sorted.length > 0 && [
      h("button", { "aria-expanded": this.#open, title: "Show or fold (E)", onclick: this.toggle },
        icon("alert"), h("b", null, totals.filter(([, n]) => n > 0).map(([noun, n]) => count(n, noun)).join(", ")),
        h("span", null, !this.#open && sorted[0].message), icon(this.#open ? "down" : "up")),
      this.#open && h("ul", null,
        sorted.slice(0, mostListed).map((problem) => describe(problem, place)),
        sorted.length > mostListed && h("li", null, h("p.hint", null, `and ${sorted.length - mostListed} more`))),
    ]);
  }
}

/**
 * @param {Problem} problem
 * @param {Place} place
 */
function describe(problem, place) {
  const { hint, message, severity, textures = [] } = problem;
  return h("li", { "data-severity": severity },
    h("span.severity", null, severity),
    h("p", null, problem.file && h("code", null, positionOf(problem)), h("span.message", null, message)),
    hint && h("p.hint", null, hint),
    textures.length > 0 && h("p.hint", null, "Stale: ",
      textures.slice(0, mostTexturesNamed).map((name) => h("a", { href: place.to("textures", name).hash }, name)),
      textures.length > mostTexturesNamed && `and ${textures.length - mostTexturesNamed} more`));
}
