// What lies where on the pages of an atlas, and what they cost.

/**
 * @import { Atlas, Frame, Page } from "./bake.js"
 * @import { Library } from "./library.js"
 * @typedef {Frame["rect"]} Rect
 * @typedef {Rect & {rotated: boolean, users: Map<string, number[]>}} Region a rectangle, with the frames of each texture that uses it
 * @typedef {{page: Page, regions: Region[], covered: number, videoBytes: number}} Layout
 */

/** @type {WeakMap<Atlas, Layout[]>} */
const known = new WeakMap();

/**
 * Returns the layout of each of an atlas's pages.
 * @param {Library} library
 * @param {Atlas} atlas
 */
export function layoutsOf(library, atlas) {
  let layouts = known.get(atlas);
  if (layouts) return layouts;
  const byPage = new Map(atlas.pages.map((page) => [page, /** @type {Map<string, Region>} */ (new Map())]));
  for (const unscaled of library.textures.values()) {
    if (unscaled.atlas.name !== atlas.name) continue;
    const texture = unscaled.scaled(atlas.scale);
    for (let n = 0; n < texture.frameCount; n++) {
      const { page, rect, rotated } = texture.frame(n);
      const area = page.tiles ? { ...rect, x: 0, y: 0 } : rect;
      const key = [area.x, area.y, area.width, area.height].join();
      const region = byPage.get(page)?.get(key) ?? { ...area, rotated, users: new Map() };
      byPage.get(page)?.set(key, region);
      if (!region.users.get(texture.name)?.push(n)) region.users.set(texture.name, [n]);
    }
  }
  layouts = [...byPage].map(([page, regions]) =>
    ({ page, regions: [...regions.values()], covered: coveredArea([...regions.values()]), videoBytes: videoBytes(page) }));
  known.set(atlas, layouts);
  return layouts;
}

/**
 * The area under any of the rectangles. Their sum would be too much, as the frames of a scrolling texture overlap.
 * @param {Rect[]} rects
 */
function coveredArea(rects) {
  const fromLeft = rects.toSorted((a, b) => a.x - b.x);
  const edges = [...new Set(rects.flatMap(({ y, height }) => [y, y + height]))].sort((a, b) => a - b);
  let area = 0;
  for (let i = 1; i < edges.length; i++) {
    let reached = 0;
    for (const { x, y, width, height } of fromLeft) {
      if (y >= edges[i] || y + height <= edges[i - 1] || x + width <= reached) continue;
      area += (x + width - Math.max(x, reached)) * (edges[i] - edges[i - 1]);
      reached = x + width;
    }
  }
  return area;
}

/**
 * A page at one brightness level, with its mip levels and companions, at four bytes a pixel.
 * @param {Page} page
 */
export function videoBytes(page) {
  let pixels = 0;
  for (let mip = 0; mip < page.mipLevels; mip++) pixels += Math.max(1, page.width >> mip) * Math.max(1, page.height >> mip);
  return 4 * pixels * (1 + page.atlas.companions.length);
}
