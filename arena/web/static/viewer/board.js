// A board as SVG: that of Dots and Boxes, or another game's own picture with the sheets beside it.

import { html, svg } from "arena/common/dom.js";
/** @import { Grid } from "arena/viewer/dots.js" */

export const STEP = 100;
const SHAPES = new Set("g rect circle ellipse line polyline polygon path text tspan".split(" "));
const LONG_CHAIN = 3;
const HATCHING = "m0 33 33-33m-33 67 67-67m-67 100 100-100m-67 100 67-67m-34 67 34-34";

/** @param {Line} line */
export function segment([[x1, y1], [x2, y2]]) {
  return `M${x1 * STEP} ${y1 * STEP}L${x2 * STEP} ${y2 * STEP}`;
}

/** @param {Line} line */
export function middleOf([[x1, y1], [x2, y2]]) {
  return [((x1 + x2) * STEP) / 2, ((y1 + y2) * STEP) / 2];
}

/** @param {string} className @param {string[]} pieces */
function stroke(className, pieces) {
  return svg("path", { class: className, d: pieces.join("") });
}

/** @param {string} className @param {Point} point @param {string | number} text */
function caption(className, [x, y], text) {
  return svg("text", { class: className, x: x * STEP, y: y * STEP }, `${text}`);
}

/** @param {Point} box */
function centreOf([x, y]) {
  return [x + 0.5, y + 0.5];
}

export class Board {
  #under = svg("g");
  #over = svg("g");

  /** @param {Grid} grid @param {{ detailed?: boolean }} [options] */
  constructor(grid, { detailed = true } = {}) {
    this.grid = grid;
    const margin = detailed ? 42 : 16;
    const [width, height] = [grid.columns, grid.rows].map((n) => (n - 1) * STEP + 2 * margin);
    const dots = new Set(grid.lines.flat().map(([x, y]) => `M${x * STEP} ${y * STEP}h0`));
    this.element = svg(
      "svg",
      { class: "board", viewBox: `${-margin} ${-margin} ${width} ${height}`, role: "img" },
      stroke("guides", grid.lines.map(segment)),
      this.#under,
      stroke("dots", [...dots]),
      this.#over,
      detailed && this.#coordinates(),
    );
  }

  /** Draw a position. `better` is the line that the last move should have been.
   * @param {BoardView} view @param {{ chains?: boolean, better?: Line | null }} [options] */
  show({ lines, boxes, last, links }, { chains = false, better = null } = {}) {
    const lastLine = this.grid.lines[last ?? -1];
    const drawn = lines.filter((owner) => owner >= 0).length;
    this.element.setAttribute("aria-label", `The board, with ${drawn} of ${lines.length} lines drawn`);
    this.#under.replaceChildren(
      ...[0, 1].map((seat) => this.#boxesOf(seat, boxes)),
      svg("g", {}, ...(chains ? this.grid.joined(links).flatMap((each) => this.#chain(each)) : [])),
      svg("g", { class: `seat${lines[last ?? -1]}` }, lastLine && stroke("last", [segment(lastLine)])),
      ...[0, 1].map((seat) => this.#linesOf(seat, lines)),
      ...(better ? ["better-halo", "better"].map((name) => stroke(name, [segment(better)])) : []),
    );
    this.#over.replaceChildren(...(better ? [badge(lastLine, false), badge(better, true)] : []));
  }

  /** @param {number} seat @param {number[]} owners */
  #boxesOf(seat, owners) {
    const boxes = this.grid.boxes.filter((_, box) => owners[box] === seat);
    const corners = boxes.map(([x, y]) => `M${x * STEP} ${y * STEP}`);
    return svg(
      "g",
      { class: `seat${seat}` },
      stroke("boxes", corners.map((corner) => `${corner}h${STEP}v${STEP}h${-STEP}z`)),
      seat === 1 && stroke("hatching", corners.map((corner) => corner + HATCHING)),
      ...boxes.map((box) => caption("letter", centreOf(box), "AB"[seat])),
    );
  }

  /** @param {number} seat @param {number[]} owners */
  #linesOf(seat, owners) {
    const pieces = this.grid.lines.filter((_, line) => owners[line] === seat).map(segment);
    const core = seat === 1 && stroke("core", pieces);
    return svg("g", { class: `seat${seat}` }, stroke("lines", pieces), core);
  }

  /** @param {{ boxes: number[], links: number[] }} chain */
  #chain({ boxes, links }) {
    const centre = (/** @type {number} */ box) => centreOf(this.grid.boxes[box]);
    const pieces = links.map((line) => segment(this.grid.beside[line].map(centre)));
    return [
      stroke(boxes.length >= LONG_CHAIN ? "chain long" : "chain", pieces),
      caption("length", centre(boxes[0]), boxes.length),
    ];
  }

  #coordinates() {
    const upTo = (/** @type {number} */ count) => [...Array(count).keys()];
    return svg(
      "g",
      { "aria-hidden": "true" },
      ...upTo(this.grid.columns).map((x) => caption("coordinate", [x, -0.28], x)),
      ...upTo(this.grid.rows).map((y) => caption("coordinate", [-0.28, y], y)),
    );
  }
}

/** @param {Line} line @param {boolean} isGood */
function badge(line, isGood) {
  const [x, y] = middleOf(line);
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("circle", { class: isGood ? "badge good" : "badge", r: 16 }),
    stroke("sign", [isGood ? "M-7 0l5 5 9-10" : "M-5.5-5.5l11 11m0-11-11 11"]),
  );
}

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
