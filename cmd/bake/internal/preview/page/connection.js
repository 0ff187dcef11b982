// Listens to the server, and finds it again after a restart.

/**
 * @typedef {object} Problem
 * @property {string} severity
 * @property {string} file
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} message
 * @property {string} [hint]
 * @property {string[]} [textures] those that show old pixels because of it
 *
 * @typedef {{id: string, digest: string, problems: Problem[]}} Offer an archive that the server has; no digest means not yet
 */

const retryMilliseconds = 1000;

/** @param {(offers: Offer[] | null) => void} onChange is given null when the server has gone */
export function connect(onChange) {
  /** @type {EventSource | undefined} */
  let source;
  let retry = 0;
  function open() {
    source?.close();
    clearTimeout(retry);
    // A browser has six connections to a server for all its tabs, so a hidden tab gives its own back.
    if (document.hidden) return;
    source = new EventSource("events");
    source.onmessage = (event) => onChange(JSON.parse(event.data));
    source.onerror = () => {
      source?.close(); // left to itself, it is slower to retry and may give up
      retry = window.setTimeout(open, retryMilliseconds);
      onChange(null);
    };
  }
  document.addEventListener("visibilitychange", open);
  open();
}

/**
 * Fetches the newest archive of an id.
 * @param {string} id
 */
export async function download(id) {
  const response = await fetch(`archive?${new URLSearchParams({ id })}`);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return { digest: response.headers.get("ETag")?.replaceAll('"', "") ?? "", bytes: new Uint8Array(await response.arrayBuffer()) };
}
