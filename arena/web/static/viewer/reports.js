// What the bots reported with their moves. Only a bot's owner is sent that.

import { html } from "arena/common/dom.js";
import { valueGraph } from "arena/viewer/graphs.js";

const LONGEST_INLINE = 40;

/** Fill the viewer's card of reports, and return its graph if any bot reported a value.
 * @param {Record<string, HTMLElement>} parts @param {Game} game @param {Api.Analysis | null} analysis
 * @param {(at: number) => void} onChoice */
export function showReports(parts, game, analysis, onChoice) {
  const reported = reportedMargins(game);
  const [columns, rows] = game.settings.dots ?? [];
  const size = { moves: game.moves.length, most: (columns - 1) * (rows - 1) || Infinity };
  const graph = reported.flat().length ? valueGraph(reported, analysis?.margins ?? [], size, onChoice) : null;
  const key = `Points: the final margin that a bot expected.${analysis ? " Shaded: the margin under perfect play." : ""}`;
  parts.reports.hidden = ![...game.moves, ...(game.forfeits ?? [])].some((turn) => turn.report);
  parts.values.replaceChildren(...(graph ? [graph.element, html("p", { class: "note" }, key)] : []));
  return graph;
}

/** The report of the move on show, and at the end that of a turn which was forfeited.
 * @param {Game} game @param {number} at */
export function describeReport({ players, moves, forfeits = [] }, at) {
  const turns = [
    ...describeTurn(players, moves[at - 1], `at move ${at}`),
    ...forfeits.flatMap((forfeit) => (at === moves.length ? describeTurn(players, forfeit, "in the turn that it forfeited") : [])),
  ];
  return turns.length ? turns : [html("p", { class: "muted" }, at ? `Move ${at} has no report.` : "Step to a move to see its report.")];
}

/** One turn's report: short facts side by side, and each long text under its name.
 * @param {string[]} players @param {Game["moves"][number] | Api.Forfeit | undefined} turn @param {string} when */
function describeTurn(players, turn, when) {
  if (!turn?.report) return [];
  const facts = Object.entries(turn.report).map(([name, fact]) => {
    const isLong = typeof fact === "string" && (fact.length > LONGEST_INLINE || fact.includes("\n"));
    const shown = isLong ? html("pre", { tabindex: 0 }, fact) : inWords(name, fact);
    return html("div", { class: isLong ? "long" : "" }, html("dt", {}, name), html("dd", {}, shown));
  });
  return [html("p", {}, html("span", { class: "name" }, players[turn.seat]), `, ${when}`), html("dl", {}, ...facts)];
}

/** @param {string} name @param {unknown} fact */
function inWords(name, fact) {
  if (typeof fact !== "number") return `${fact}`;
  const digits = Number.isInteger(fact) ? {} : { maximumSignificantDigits: 4 };
  return fact.toLocaleString("en", { ...digits, signDisplay: name === "value" ? "exceptZero" : "auto" });
}

/** For each seat, its reported values as seat 0's margins, each with the number of moves before it.
 * @param {Game} game */
function reportedMargins({ moves }) {
  return [0, 1].map((seat) =>
    moves.flatMap((move, at) => {
      const value = move.report?.value;
      return move.seat === seat && typeof value === "number" ? [{ at, margin: seat ? -value : value }] : [];
    }),
  );
}
