// Writes numbers for people.

/** @param {number} n */
export const whole = (n) => n.toLocaleString("en");

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;

/**
 * A number with no more decimals than it needs.
 * @param {number} n
 */
export const short = (n, decimals = 3) => String(Number(n.toFixed(decimals)));

/**
 * A number that keeps its width as it changes, and is never "-0.000".
 * @param {number} n
 */
export const fixed = (n, decimals = 3) => Number(n.toFixed(decimals)).toFixed(decimals);

/** @param {number} fraction */
export const percent = (fraction) => `${short(fraction * 100, 1)}%`;

/**
 * @param {number} width
 * @param {number} height
 */
export const dimensions = (width, height) => `${width}×${height}`;

/** @param {number} color 0xRRGGBB */
export const hex = (color) => `#${color.toString(16).padStart(6, "0")}`;

/**
 * A size in decimal units, as the command line gives it.
 * @param {number} n
 */
export function bytes(n) {
  const units = ["kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(n) / 3), units.length);
  return power < 1 ? `${n} B` : `${(n / 1000 ** power).toFixed(1)} ${units[power - 1]}`;
}
