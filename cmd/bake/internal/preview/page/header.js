// The bar above every view.

import { h } from "./dom.js";
import { help } from "./help.js";
import { backgrounds } from "./look.js";
import { sections } from "./place.js";
import { iconButton, menu } from "./widgets.js";
import { whole } from "./words.js";

/** @import { App } from "./main.js" */

const statusTexts = { connecting: "Connecting", live: "Live", offline: "Reconnecting" };

/** @param {App} app */
export function describeHeader(app) {
  const { look, offer, place, shelf } = app;
  const library = app.ready ? app.library : undefined;
  const levels = library?.archive.levels ?? [];
  const scales = library?.scales ?? [];
  return [
    h("img.logo", { src: "favicon.svg", alt: "bake" }),
    shelf.offers.length > 1
      ? menu("Archive", shelf.offers.map(({ id }) => [id, id]), offer?.id ?? "", (id) => app.openArchive(id))
      : h("b.archive", { title: offer?.id }, library?.archive.name || "bake"),
    h("nav.tabs", { "aria-label": "Views" }, library && sections.map((section, i) => {
      const total = app.namesIn(section).length;
      const props = { href: app.placeOfSection(section).hash, title: `Key ${i + 1}`, "aria-current": section === place.section, "data-empty": total === 0 };
      return h("a", props, section[0].toUpperCase() + section.slice(1), h("small", null, whole(total)));
    })),
    h("span.spacer"),
    levels.length > 1 && menu("Level", levels.map((level) => [level, level]), app.level, (level) => app.change({ level })),
    scales.length > 1 && menu("Scale", scales.map((scale) => [String(scale), `${scale}×`]), String(app.scale), (scale) => app.change({ scale })),
    h("div.backgrounds", { role: "group", "aria-label": "Background" }, backgrounds.map((name) => h("button.backdrop", {
      "data-background": name, "aria-label": name, title: `Background: ${name} (B)`, "aria-pressed": name === look.background,
      onclick: () => look.choose("background", name),
    }))),
    // A new key makes a new dot, which starts its flash again.
    h("span.status", { "data-status": shelf.status }, h("i", { key: shelf.reloads, "data-flash": shelf.reloads > 0 }), h("span", null, statusTexts[shelf.status])),
    h("div.group", null,
      iconButton(look.theme === "dark" ? "sun" : "moon", look.theme === "dark" ? "Light theme" : "Dark theme", "D", () => look.switchTheme()),
      iconButton("keys", "Keys", "?", () => help.showModal())),
  ];
}
