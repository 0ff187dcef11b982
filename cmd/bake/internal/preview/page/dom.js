// Describes elements, and brings the document in line with a description.
//
// Elements are changed in place, so focus, scroll and an open menu outlive a new
// archive. A string only ever becomes a text node or an attribute's value.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Child[]}} Description
 * @typedef {Description | Element | string} Item
 * @typedef {Item | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const svgTags = new Set(["svg", "path"]);

/** @type {WeakMap<Node, Description>} */
const described = new WeakMap();

/**
 * Describes an element. Props are attributes, but for `key`, which tells siblings apart,
 * `style`, an object, and `value`, `checked` and the `on` handlers, which are properties.
 * @param {string} selector a tag and its classes, as "div.card"
 * @param {Record<string, any> | null} [props]
 * @param {Child[]} children
 * @returns {Description}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag, props: { class: classes.join(" ") || undefined, ...props }, children };
}

/**
 * Makes an element for its owner to keep. It can stand among descriptions.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 */
export function element(tag, className = "") {
  return Object.assign(document.createElement(tag), { className });
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const item = node instanceof Text ? "" : described.get(node);
    if (item === undefined) continue;
    const kind = kindOf(item);
    if (!spare.get(kind)?.push(node)) spare.set(kind, [node]);
  }
  const nodes = flatten(children).map((item) => (item instanceof Element ? item : update(spare.get(kindOf(item))?.shift(), item)));
  // Removing first means that a node which stays is not moved, which would blur it.
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Child[]} children
 * @returns {Item[]}
 */
function flatten(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child ? [child] : []));
}

/** @param {Description | string} item */
function kindOf(item) {
  return typeof item === "string" ? "" : `${item.tag}.${item.props.class}#${item.props.key}`;
}

/**
 * @param {Node | undefined} old
 * @param {Description | string} item
 * @returns {Node}
 */
function update(old, item) {
  if (typeof item === "string") {
    if (old && old.nodeValue !== item) old.nodeValue = item;
    return old ?? new Text(item);
  }
  const namespace = svgTags.has(item.tag) ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const node = /** @type {HTMLElement} */ (old ?? document.createElementNS(namespace, item.tag));
  const before = described.get(node)?.props ?? {};
  described.set(node, item);
  render(node, item.children); // before the props, as a menu's value needs its options
  for (const name of Object.keys({ ...before, ...item.props })) {
    const value = item.props[name];
    if (name === "style") {
      for (const rule of Object.keys({ ...before.style, ...value })) node.style.setProperty(rule, value?.[rule] ?? "");
    } else if (name === "value" || name === "checked" || name.startsWith("on")) {
      if (Reflect.get(node, name) !== value || !old) Reflect.set(node, name, value ?? null);
    } else if (name !== "key" && value !== before[name]) {
      if (value === undefined || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
  }
  return node;
}
