// A board of Dots and Boxes as SVG.

import { svg } from "../common/dom.js";

export const STEP = 100;
const LONG_CHAIN = 3;
const HATCHING = "m0 33 33-33m-33 67 67-67m-67 100 100-100m-67 100 67-67m-34 67 34-34";

export function segment([[x1, y1], [x2, y2]]) {
  return `M${x1 * STEP} ${y1 * STEP}L${x2 * STEP} ${y2 * STEP}`;
}

export function middleOf([[x1, y1], [x2, y2]]) {
  return [((x1 + x2) * STEP) / 2, ((y1 + y2) * STEP) / 2];
}

function stroke(className, pieces) {
  return svg("path", { class: className, d: pieces.join("") });
}

function caption(className, [x, y], text) {
  return svg("text", { class: className, x: x * STEP, y: y * STEP }, `${text}`);
}

function centreOf([x, y]) {
  return [x + 0.5, y + 0.5];
}

export class Board {
  constructor(grid, { detailed = true } = {}) {
    Object.assign(this, { grid, detailed, under: svg("g"), over: svg("g") });
    const margin = detailed ? 42 : 16;
    const [width, height] = [grid.columns, grid.rows].map((n) => (n - 1) * STEP + 2 * margin);
    const dots = new Set(grid.lines.flat().map(([x, y]) => `M${x * STEP} ${y * STEP}h0`));
    this.element = svg(
      "svg",
      { class: "board", viewBox: `${-margin} ${-margin} ${width} ${height}`, role: "img" },
      stroke("guides", grid.lines.map(segment)),
      this.under,
      stroke("dots", [...dots]),
      this.over,
      detailed && this.#coordinates(),
    );
  }

  // `better` is the line that the last move should have been.
  show({ lines, boxes, last, links }, { chains = false, better = null } = {}) {
    const lastLine = this.grid.lines[last];
    const drawn = lines.filter((owner) => owner >= 0).length;
    this.element.setAttribute("aria-label", `The board, with ${drawn} of ${lines.length} lines drawn`);
    this.under.replaceChildren(
      ...[0, 1].map((seat) => this.#boxesOf(seat, boxes)),
      svg("g", {}, ...(chains ? this.grid.joined(links).flatMap((each) => this.#chain(each)) : [])),
      svg("g", { class: `seat${lines[last]}` }, lastLine && stroke("last", [segment(lastLine)])),
      ...[0, 1].map((seat) => this.#linesOf(seat, lines)),
      ...(better ? ["better-halo", "better"].map((name) => stroke(name, [segment(better)])) : []),
    );
    this.over.replaceChildren(...(better ? [badge(lastLine, false), badge(better, true)] : []));
  }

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

  #linesOf(seat, owners) {
    const pieces = this.grid.lines.filter((_, line) => owners[line] === seat).map(segment);
    const core = seat === 1 && stroke("core", pieces);
    return svg("g", { class: `seat${seat}` }, stroke("lines", pieces), core);
  }

  #chain({ boxes, links }) {
    const centre = (box) => centreOf(this.grid.boxes[box]);
    const pieces = links.map((line) => segment(this.grid.beside[line].map(centre)));
    return [
      stroke(boxes.length >= LONG_CHAIN ? "chain long" : "chain", pieces),
      caption("length", centre(boxes[0]), boxes.length),
    ];
  }

  #coordinates() {
    const upTo = (count) => [...Array(count).keys()];
    return svg(
      "g",
      { "aria-hidden": "true" },
      ...upTo(this.grid.columns).map((x) => caption("coordinate", [x, -0.28], x)),
      ...upTo(this.grid.rows).map((y) => caption("coordinate", [-0.28, y], y)),
    );
  }
}

function badge(line, isGood) {
  const [x, y] = middleOf(line);
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("circle", { class: isGood ? "badge good" : "badge", r: 16 }),
    stroke("sign", [isGood ? "M-7 0l5 5 9-10" : "M-5.5-5.5l11 11m0-11-11 11"]),
  );
}
