// Makes a surface of a control's coordinates, which come with no triangles, and maps a picture onto it.

import { wrap } from "./clock.js";

/** @typedef {ArrayLike<number>} Point x and y */

/**
 * Twice the signed area of a triangle.
 * @param {Point} a
 * @param {Point} b
 * @param {number} x of the third corner
 * @param {number} y
 */
const area = (a, b, x, y) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);

/**
 * Joins points into Delaunay triangles, by Bowyer and Watson's method. So a quad
 * or a grid comes out whole in whatever order it was listed. Points in a line give none.
 * @param {Point[]} points
 * @returns {number[][]} three indices each
 */
export function triangulate(points) {
  const far = 1000 * points.reduce((most, p) => Math.max(most, Math.abs(p[0]), Math.abs(p[1])), 1);
  const all = [...points, [-far, -far], [far, -far], [0, far]];
  let triangles = [[points.length, points.length + 1, points.length + 2]];
  points.forEach((point, index) => {
    const broken = new Set(triangles.filter((corners) => inCircle(corners.map((i) => all[i]), point)));
    const edges = [...broken].flatMap(([a, b, c]) => [[a, b], [b, c], [c, a]]);
    const rim = edges.filter(([a, b]) => !edges.some(([c, d]) => a === d && b === c));
    triangles = [...triangles.filter((corners) => !broken.has(corners)), ...rim.map(([a, b]) => [a, b, index])];
  });
  return triangles.filter((corners) => corners.every((i) => i < points.length));
}

/**
 * Whether a point lies within the circle through an anticlockwise triangle.
 * @param {Point[]} corners
 * @param {Point} point
 */
function inCircle(corners, point) {
  const [a, b, c] = corners.map((p) => [p[0] - point[0], p[1] - point[1]]);
  const term = (/** @type {Point} */ p, /** @type {Point} */ q, /** @type {Point} */ r) => (p[0] ** 2 + p[1] ** 2) * area(q, r, 0, 0);
  return term(a, b, c) + term(b, c, a) + term(c, a, b) > 1e-14;
}

/**
 * Fills a triangle with the nearest pixels of a source. A canvas transform would leave
 * seams between triangles, and can't draw one whose source has shrunk to a line.
 * @param {ImageData} target
 * @param {Point[]} corners in the target's pixels
 * @param {ImageData} source
 * @param {Point[]} from the same corners in the source's pixels
 * @param {boolean} repeats whether the source wraps, rather than holding its edge
 */
export function mapTriangle(target, [a, b, c], source, from, repeats) {
  const whole = area(a, b, c[0], c[1]);
  const to = new Uint32Array(target.data.buffer);
  const pixels = new Uint32Array(source.data.buffer);
  /** @type {(n: number, length: number) => number} */
  const within = repeats ? wrap : (n, length) => Math.max(0, Math.min(n, length - 1));
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.floor(Math.min(a[axis], b[axis], c[axis]))));
  const [right, bottom] = [target.width, target.height].map((side, axis) => Math.min(side, Math.max(a[axis], b[axis], c[axis])));
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const ofA = area(b, c, x + 0.5, y + 0.5) / whole;
      const ofB = area(c, a, x + 0.5, y + 0.5) / whole;
      const ofC = 1 - ofA - ofB;
      if (!(Math.min(ofA, ofB, ofC) > -1e-9)) continue;
      const column = within(Math.floor(ofA * from[0][0] + ofB * from[1][0] + ofC * from[2][0]), source.width);
      const row = within(Math.floor(ofA * from[0][1] + ofB * from[1][1] + ofC * from[2][1]), source.height);
      to[y * target.width + x] = pixels[row * source.width + column];
    }
  }
}
