// The viewer's graphs. Each runs from before the first move to after the last.

import { svg } from "arena/common/dom.js";

/** @typedef {(at: number) => void} OnChoice */

export class Graph {
  /** @param {string} className @param {string} label @param {number} moves @param {OnChoice} onChoice */
  constructor(className, label, moves, onChoice) {
    this.moves = Math.max(1, moves);
    this.cursor = this.upright("cursor", 0);
    const choose = (/** @type {PointerEvent} */ event) => {
      const { left, width } = this.element.getBoundingClientRect();
      if (event.buttons) onChoice(Math.round(((event.clientX - left) / width) * moves));
    };
    const attributes = { class: `graph ${className}`, role: "img", "aria-label": label };
    this.element = svg("svg", { ...attributes, pointerdown: choose, pointermove: choose });
  }

  /** @param {number} at */
  percent(at) {
    return `${(100 * at) / this.moves}%`;
  }

  /** @param {string} className @param {number} at */
  upright(className, at) {
    return svg("line", { class: className, x1: this.percent(at), x2: this.percent(at), y2: "100%" });
  }

  /** Seat 0's shape is drawn above the middle and seat 1's below, each up to `reach`.
   * @param {{ className: string, shapes: string[], line?: Child, reach: number, labels: string[], behind?: Node[], inFront?: Node[] }} parts */
  draw({ className, shapes, line = null, reach, labels, behind = [], inFront = [] }) {
    const viewBox = `0 ${-reach} ${this.moves} ${2 * reach}`;
    this.element.append(
      ...behind,
      svg("line", { class: "zero", x2: "100%", y1: "50%", y2: "50%" }),
      svg(
        "svg",
        { viewBox, preserveAspectRatio: "none" },
        ...shapes.map((d, seat) => svg("path", { class: `${className} seat${seat}`, d })),
        line,
      ),
      ...labels.map((text, seat) => {
        const place = seat ? { y: "100%", dy: "-0.2em" } : { dy: "0.9em" };
        return svg("text", { class: `side seat${seat}`, dx: "-0.5em", ...place }, text);
      }),
      this.cursor,
      ...inFront,
    );
    return this;
  }

  /** @param {number} at */
  point(at) {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, this.percent(at));
  }
}

/** The winning chances. Estimates are a dashed line over a shaded ground, and what is proven is filled in.
 * @param {Api.Analysis} analysis @param {OnChoice} onChoice */
export function chanceGraph({ chances = [], margins, turning_point: turning, verdict }, onChoice) {
  const graph = new Graph("chances", `The winning chance at each move. ${verdict}`, chances.length - 1, onChoice);
  const solvedFrom = margins.lastIndexOf(null) + 1;
  const proven = chances.map((chance, at) => (at < solvedFrom ? 0 : (chance ?? 0.5) - 0.5));
  const points = chances.slice(0, solvedFrom + 1).flatMap((chance, at) => (chance === null ? [] : [`${at} ${0.5 - chance}`]));
  return graph.draw({
    className: "area",
    shapes: [Math.max, Math.min].map((side) => area(proven.map((lead) => side(lead, 0)))),
    line: solvedFrom && points.length ? svg("path", { class: "estimate", d: `M${points.join("L")}` }) : null,
    reach: 0.55,
    labels: ["A wins", "B wins"],
    behind: solvedFrom ? unsolved(graph, Math.min(solvedFrom, graph.moves), "estimate") : [],
    inFront: turning ? moveMark(graph, turning, (chances.at(-1) ?? 0.5) - 0.5, "likely", `? move ${turning}`) : [],
  });
}

/** @param {Api.Analysis} analysis @param {OnChoice} onChoice */
export function marginGraph({ margins, losing_move: losing }, onChoice) {
  const graph = new Graph("margins", "The final margin under perfect play at each move", margins.length - 1, onChoice);
  const reach = Math.max(1, ...margins.map((margin) => Math.abs(margin ?? 0)));
  const solvedFrom = margins.lastIndexOf(null) + 1;
  return graph.draw({
    className: "area",
    shapes: [Math.max, Math.min].map((side) => area(margins.map((m) => side(m ?? 0, 0)))),
    reach: reach * 1.1,
    labels: [`A +${reach}`, `B +${reach}`],
    behind: solvedFrom ? unsolved(graph, Math.min(solvedFrom, graph.moves), "unsolved") : [],
    inFront: losing ? moveMark(graph, losing, margins[losing] ?? 0, "losing", `✕ move ${losing}`) : [],
  });
}

/** What each seat expected, as a line of points, over the solver's margins if they are known.
 * @param {{ at: number, margin: number }[][]} reported @param {(number | null)[]} solved
 * @param {{ moves: number, most: number }} size `most` is the greatest margin that the game allows.
 * @param {OnChoice} onChoice */
export function valueGraph(reported, solved, { moves, most }, onChoice) {
  const graph = new Graph("values", "The final margin that each bot reported at each move", moves, onChoice);
  const margins = [...solved, ...reported.flat().map((point) => point.margin)];
  const reach = Math.min(most, Math.ceil(Math.max(1, ...margins.map((margin) => Math.abs(margin ?? 0)))));
  const lines = reported.map((points, seat) => {
    const places = points.map(({ at, margin }) => `${at} ${-Math.max(-reach, Math.min(reach, margin))}`);
    const path = (/** @type {string} */ kind, /** @type {string} */ d) => svg("path", { class: `${kind} seat${seat}`, d });
    return places.length ? [path("expected", `M${places.join("L")}`), path("points", `M${places.join("h0M")}h0`)] : [];
  });
  const solvedFrom = solved.lastIndexOf(null) + 1;
  return graph.draw({
    className: "area",
    shapes: [Math.max, Math.min].map((side) => area(solved.map((m) => side(m ?? 0, 0)))),
    line: svg("g", {}, ...lines.flat()),
    reach: reach * 1.1,
    labels: [`A +${reach}`, `B +${reach}`],
    behind: solvedFrom ? unsolved(graph, Math.min(solvedFrom, graph.moves), "unsolved") : [],
  });
}

/** An SVG path of steps, with one shape for each run of positions in which a seat is ahead.
 * @param {number[]} leads */
function area(leads) {
  const pieces = leads.map((lead, at) => {
    if (!leads[at - 1]) return lead ? `M${at} 0V${-lead}` : "";
    return `H${at}V${-lead}`;
  });
  return pieces.join("") + (leads.at(-1) ? "V0" : "");
}

/** @param {Graph} graph @param {number} until @param {string} label */
function unsolved(graph, until, label) {
  const isWide = until > graph.moves / 5;
  return [
    svg("rect", { class: "unsolved", width: graph.percent(until), height: "100%" }),
    svg("text", { dx: "0.5em", dy: "1.3em" }, isWide ? label : ""),
  ];
}

/** A line at a move. Its label keeps clear of the area, which lies on the winner's side from then on.
 * @param {Graph} graph @param {number} move @param {number} margin @param {string} className @param {string} label */
function moveMark(graph, move, margin, className, label) {
  const side = move > graph.moves * 0.7 ? { dx: "-0.4em", "text-anchor": "end" } : { dx: "0.4em" };
  const height = margin > 0 ? { y: "100%", dy: "-0.3em" } : { dy: "1em" };
  const place = { x: graph.percent(move), ...height, ...side };
  return [graph.upright(className, move), svg("text", { class: `${className}-label`, ...place }, label)];
}

/** @param {Api.MoveRecord[]} moves @param {number} slowest @param {OnChoice} onChoice */
export function timeGraph(moves, slowest, onChoice) {
  const bars = [0, 1].map((seat) =>
    moves.map((move, at) => {
      const height = Math.max(0.03, (move.ms ?? 0) / slowest) * (seat ? 1 : -1);
      return move.seat === seat && !move.opening ? `M${at + 0.15} 0v${height}h0.7V0z` : "";
    }),
  );
  return new Graph("times", "The time of each move", moves.length, onChoice).draw({
    className: "bars",
    shapes: bars.map((pieces) => pieces.join("")),
    reach: 1,
    labels: ["A", "B"],
  });
}
