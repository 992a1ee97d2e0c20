// The viewer's two graphs. Both run from before the first move to after the last.

import { svg } from "../common/dom.js";

class Graph {
  constructor(className, label, moves, onChoice) {
    this.moves = Math.max(1, moves);
    this.cursor = this.upright("cursor", 0);
    const choose = (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      if (event.buttons) onChoice(Math.round(((event.clientX - left) / width) * moves));
    };
    const attributes = { class: `graph ${className}`, role: "img", "aria-label": label };
    this.element = svg("svg", { ...attributes, pointerdown: choose, pointermove: choose });
  }

  percent(at) {
    return `${(100 * at) / this.moves}%`;
  }

  upright(className, at) {
    return svg("line", { class: className, x1: this.percent(at), x2: this.percent(at), y2: "100%" });
  }

  // Seat 0's shape is drawn above the middle and seat 1's below, each up to `reach`.
  draw({ className, shapes, reach, labels, behind = [], inFront = [] }) {
    const viewBox = `0 ${-reach} ${this.moves} ${2 * reach}`;
    this.element.append(
      ...behind,
      svg("line", { class: "zero", x2: "100%", y1: "50%", y2: "50%" }),
      svg(
        "svg",
        { viewBox, preserveAspectRatio: "none" },
        ...shapes.map((d, seat) => svg("path", { class: `${className} seat${seat}`, d })),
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

  point(at) {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, this.percent(at));
  }
}

export function marginGraph({ margins, losing_move: losing, verdict }, onChoice) {
  const graph = new Graph("margins", verdict, margins.length - 1, onChoice);
  const reach = Math.max(1, ...margins.map(Math.abs));
  const solvedFrom = margins.lastIndexOf(null) + 1;
  return graph.draw({
    className: "area",
    shapes: [Math.max, Math.min].map((side) => area(margins.map((m) => side(m ?? 0, 0)))),
    reach: reach * 1.1,
    labels: [`A +${reach}`, `B +${reach}`],
    behind: solvedFrom ? unsolved(graph, Math.min(solvedFrom, graph.moves)) : [],
    inFront: losing ? losingMark(graph, losing, margins[losing]) : [],
  });
}

// Steps, one shape for each run of positions in which this seat is ahead.
function area(leads) {
  const pieces = leads.map((lead, at) => {
    if (!leads[at - 1]) return lead ? `M${at} 0V${-lead}` : "";
    return `H${at}V${-lead}`;
  });
  return pieces.join("") + (leads.at(-1) ? "V0" : "");
}

function unsolved(graph, until) {
  const isWide = until > graph.moves / 5;
  return [
    svg("rect", { class: "unsolved", width: graph.percent(until), height: "100%" }),
    svg("text", { dx: "0.5em", dy: "1.3em" }, isWide ? "unsolved" : ""),
  ];
}

// Its label keeps clear of the area, which lies on the winner's side from then on.
function losingMark(graph, move, margin) {
  const side = move > graph.moves * 0.7 ? { dx: "-0.4em", "text-anchor": "end" } : { dx: "0.4em" };
  const height = margin > 0 ? { y: "100%", dy: "-0.3em" } : { dy: "1em" };
  const place = { x: graph.percent(move), ...height, ...side };
  return [graph.upright("losing", move), svg("text", { class: "losing-label", ...place }, `✕ move ${move}`)];
}

export function timeGraph(moves, slowest, onChoice) {
  const bars = [0, 1].map((seat) =>
    moves.map((move, at) => {
      const height = Math.max(0.03, move.ms / slowest) * (seat ? 1 : -1);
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
