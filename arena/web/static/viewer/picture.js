// A game's own picture of its board, and the sheets that go beside it.

import { html, svg } from "arena/common/dom.js";

const SHAPES = new Set("g rect circle ellipse line polyline polygon path text tspan".split(" "));

/** An SVG picture as part of the page, so that it takes the theme's colours. Only shapes are copied, so nothing in
 * it can run.
 * @param {string} source */
export function boardPicture(source) {
  const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  root.querySelector(".beside")?.remove();
  const viewBox = root.getAttribute("data-board") ?? root.getAttribute("viewBox");
  return svg("svg", { class: "board pictured", viewBox, role: "img", "aria-label": "The board" }, ...shapesIn(root));
}

/** @param {Element} parent @returns {Child[]} */
function shapesIn(parent) {
  return [...parent.childNodes].map((node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.textContent;
    if (!(node instanceof Element) || !SHAPES.has(node.localName)) return null;
    const attributes = [...node.attributes].filter(({ name }) => !name.startsWith("on"));
    return svg(node.localName, Object.fromEntries(attributes.map(({ name, value }) => [name, value])), ...shapesIn(node));
  });
}

/** @param {Sheet} sheet */
export function describeSheet({ title, entries, seat, is_faint: isFaint }) {
  const items = entries.map(([text, remark]) => html("li", {}, text, remark && html("small", {}, ` ${remark}`)));
  return html(
    "div",
    { class: ["sheet", seat !== null && `seat${seat}`, isFaint && "faint"].filter(Boolean).join(" ") },
    html("h2", {}, title),
    items.length && html("ul", { tabindex: 0, "aria-label": title }, ...items),
  );
}
