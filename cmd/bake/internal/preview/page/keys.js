// Turns key presses into actions, and leaves to each input the keys that it needs.

/** @typedef {Record<string, (() => void) | undefined>} Keys by `KeyboardEvent.key`, with letters in lower case and arrows perhaps after "Shift+" */

/** The same keys, without Shift. @type {Record<string, string>} */
const aliases = { "=": "+", _: "-" };

/** @param {() => Keys} current */
export function listenForKeys(current) {
  // A menu that the mouse chose from would otherwise keep the arrows and letters.
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true));
  addEventListener("change", ({ target }) => {
    if (byPointer && target instanceof HTMLSelectElement) target.blur();
  });
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur(); // so that Space plays, and doesn't press it again
  });
  addEventListener("keydown", (event) => {
    byPointer = false;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    const key = aliases[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const action = current()[event.shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {KeyboardEvent} event */
function belongsToTarget({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("input[type=search]")) return true;
  if (target.matches("select")) return key !== "Escape";
  if (target.matches("aside input[type=range]")) return key.startsWith("Arrow");
  return key === " " && target.matches("button, input[type=checkbox]");
}
