// Keeps the newest readable version of the archive that is being looked at.

import { connect, download } from "./connection.js";
import { Library } from "./library.js";

/** @import { Offer, Problem } from "./connection.js" */

export class Shelf {
  /** @type {Offer[]} */
  offers = [];
  /** @type {"connecting" | "live" | "offline"} */
  status = "connecting";
  /** How many archives have replaced one on show. */
  reloads = 0;
  /** @type {Map<string, {digest: string, library?: Library, fault?: string}>} by id */
  #held = new Map();
  #fetching = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    connect((offers) => {
      this.status = offers ? "live" : "offline";
      // A server that has only just started has nothing to put in the old archives' place.
      if (offers?.length) this.offers = offers;
      for (const id of this.#held.keys()) if (!this.offers.some((offer) => offer.id === id)) this.#held.delete(id);
      onChange();
    });
  }

  get libraries() {
    return [...this.#held.values()].flatMap((held) => held.library ?? []);
  }

  /** The problems of every archive, each once. @returns {Problem[]} */
  get problems() {
    const unreadable = [...this.#held].flatMap(([file, { fault, library }]) =>
      [...(fault ? [fault] : []), ...(library?.faults ?? [])].map((message) => ({ severity: "error", file, message })));
    const all = [...this.offers.flatMap((offer) => offer.problems), ...unreadable];
    return [...new Map(all.map((problem) => [JSON.stringify(problem), problem])).values()];
  }

  /**
   * Returns what is at hand of an archive, and fetches it if the server has a newer one.
   * @param {Offer} offer
   */
  take(offer) {
    const held = this.#held.get(offer.id);
    if (offer.digest && offer.digest !== held?.digest && this.status === "live" && !this.#fetching) this.#fetch(offer);
    return held?.library;
  }

  /** @param {Offer} offer */
  async #fetch(offer) {
    this.#fetching = true;
    const old = this.#held.get(offer.id)?.library;
    try {
      const { digest, bytes } = await download(offer.id);
      this.#held.set(offer.id, { digest, library: await Library.open(bytes, this.#onChange) });
      offer.digest = digest; // it may be newer than the one announced
      if (old) this.reloads++;
    } catch (error) {
      // A download that broke off is tried again at the server's next word, and a damaged archive is not.
      if (error instanceof TypeError) offer.digest = "";
      const fault = `the page can't read this archive: ${/** @type {Error} */ (error).message}`;
      this.#held.set(offer.id, { digest: offer.digest, library: old, fault });
    }
    this.#fetching = false;
    this.#onChange();
  }
}
