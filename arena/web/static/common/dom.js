// Building and finding elements. Children are nodes or text, and never markup.

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== null && value !== undefined) element.setAttribute(name, `${value}`);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** The first element that matches. The page must have one, and of this kind.
 * @template {Element} T @param {string} selector @param {new () => T} Kind @param {ParentNode} root */
export function find(selector, Kind, root = document) {
  const found = root.querySelector(selector);
  if (found instanceof Kind) return found;
  throw new TypeError(`The page has no ${Kind.name} at ${selector}.`);
}

/** @template {Element} T @param {string} selector @param {new () => T} Kind @param {ParentNode} root */
export function findAll(selector, Kind, root = document) {
  return [...root.querySelectorAll(selector)].flatMap((each) => (each instanceof Kind ? [each] : []));
}

/** @param {string} id */
export function byId(id) {
  return find(`#${CSS.escape(id)}`, HTMLElement);
}

/** The elements with a `data-part`, by its value.
 * @param {ParentNode} root @returns {Record<string, HTMLElement>} */
export function partsOf(root) {
  return Object.fromEntries(findAll("[data-part]", HTMLElement, root).map((element) => [element.dataset.part, element]));
}

/** The element that matches at or around the target of an event.
 * @param {Event} event @param {string} selector */
export function around({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** @param {string} text */
export function textUrl(text) {
  return URL.createObjectURL(new Blob([text], { type: "text/plain" }));
}

/** @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  html("a", { href: URL.createObjectURL(blob), download: name }).click();
}

/** A time in the visitor's zone. Where a deadline may hang on it, it `isExact`: to the second, with the zone.
 * @param {string} time @param {boolean} isExact */
export function formatTime(time, isExact) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: isExact ? "long" : "short" });
}

/** A sentence of the server's, with its ISO 8601 times restated in the visitor's zone.
 * @param {string} text */
export function withLocalTimes(text) {
  const restate = (/** @type {string} */ time) => (Number.isNaN(Date.parse(time)) ? time : formatTime(time, true));
  return text.replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)/g, restate);
}

/** @param {number} ms */
export function formatMs(ms) {
  if (ms >= 1000) return `${Number((ms / 1000).toFixed(2))} s`;
  return `${Number(ms.toFixed(ms < 100 ? 1 : 0))} ms`;
}

/** @param {number} number @param {string} noun @param {string} plural */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}
