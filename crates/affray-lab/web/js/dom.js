// Elements are built from data and never from markup, so whatever a pack names stays text.

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = /** @type {const} */ ([
  "onclick",
  "oninput",
  "onchange",
  "onsubmit",
  "onmouseenter",
  "onmouseleave",
  "onfocus",
  "onblur",
  "onpointerdown",
  "onpointermove",
  "onpointerleave",
  "oncontextmenu",
]);

/** @typedef {Record<string, any> | null} Attributes `class` may be a list, and `style` maps properties to values. */

/**
 * @param {string} tag a name and classes, as in `div.card.small`
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  return fill(document.createElement(name), classes, attributes, children);
}

/** The same in SVG. @param {string} tag @param {Attributes} [attributes] @param {...Child} children */
export function svg(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  return fill(document.createElementNS(SVG, name), classes, attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Attributes | undefined} attributes
 * @param {Child[]} children
 */
function fill(element, classes, attributes, children) {
  const { class: more = [], style = {}, ...others } = attributes ?? {};
  const names = classes.concat(more).filter(Boolean).join(" ");
  if (names) element.setAttribute("class", names);
  for (const [property, value] of Object.entries(style)) element.style.setProperty(property, value);
  for (const [name, value] of Object.entries(others)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * Gives an element these children, and keeps the nodes that it has where it can, so that focus, scrolling and
 * transitions outlast a redraw. Nodes match by `data-key`, or else by their order.
 * @param {Element} parent @param {Child} children
 */
export function patch(parent, children) {
  const identity = (/** @type {Node} */ node) =>
    `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : null}`;
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) spare.get(identity(old))?.push(old) ?? spare.set(identity(old), [old]);
  const kept = nodes(children).map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    return old ? renew(old, fresh) : fresh;
  });
  for (const unused of [...spare.values()].flat()) parent.removeChild(unused);
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} old @param {Node} fresh */
function renew(old, fresh) {
  if (
    !(old instanceof HTMLElement || old instanceof SVGElement) ||
    !(fresh instanceof HTMLElement || fresh instanceof SVGElement)
  ) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  // A canvas is sized by whoever draws on it.
  for (const name of old instanceof HTMLCanvasElement ? [] : old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's policy forbids setting `style` as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  const value = fresh instanceof HTMLInputElement || fresh instanceof HTMLSelectElement ? fresh.value : null;
  patch(old, [...fresh.childNodes]);
  if (value !== null && "value" in old && old.value !== value) old.value = value;
  return old;
}
