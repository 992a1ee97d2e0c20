// A game in words: the move on show, and what the bots printed.

import { counted, formatMs, html } from "arena/common/dom.js";

/** @param {Game} game @param {number} at @param {Api.MoveAnalysis} [judged] */
export function describePosition(game, at, judged) {
  const move = game.moves[at - 1];
  const isEnd = at === game.moves.length && game.outcome;
  const headline = isEnd ? game.outcome : at ? `Move ${at} of ${game.moves.length}` : "The start";
  const { said, mover } = game.steps[at];
  const detail = move ? `${game.players[move.seat]} ${describeMove(move.said ?? said, move)}` : `${game.players[mover ?? 0]} to move`;
  return [
    html("strong", {}, headline),
    html("span", {}, detail, judged?.cost && html("span", { class: "costly" }, cost(judged)), estimate(judged)),
  ];
}

/** @param {Game} game @param {number} at @param {Variation} variation */
export function describeVariation({ players }, at, { moves, steps }) {
  return [
    html("strong", {}, `${counted(moves.length, "line")} of your own, ${at ? `after move ${at}` : "from the start"}`),
    html("span", {}, `${players[moves[moves.length - 1].seat]} ${steps.at(-1)?.said}`),
  ];
}

/** List items for the moves after the first `from`. A step is missing where a game in play is known only by its
 * latest picture.
 * @param {Game} game @param {number} from */
export function listMoves({ players, moves, steps }, from) {
  return moves.slice(from).map(({ seat, said }, index) => {
    const at = from + index + 1;
    const mark = html("b", { title: players[seat] }, "AB"[seat]);
    return html("li", { class: `seat${seat}`, "data-move": at }, html("small", {}, `${at}`), mark, said ?? steps[at]?.said);
  });
}

/** @param {string | null} what @param {Api.MoveRecord} move */
function describeMove(what, { ms, starved_ms: starved, opening, invalid }) {
  if (opening) return `${what}, a random opening move`;
  const tries = invalid ? `, after ${counted(invalid, "invalid move")}` : "";
  return `${what}${ms === undefined ? "" : ` (${formatMs(ms - (starved ?? 0))})`}${tries}`;
}

/** @param {Api.MoveAnalysis} judged */
function cost({ cost: boxes, kind, best }) {
  return `. It cost ${boxes} (${kind?.replaceAll("_", " ")}); ${best?.join("-")} was better.`;
}

/** @param {Api.MoveAnalysis} [judged] */
function estimate(judged) {
  if (!judged || judged.exact || judged.chance_before === null) return "";
  const [before, after] = [judged.chance_before, judged.chance_after].map((chance) => `${Math.round(100 * (chance ?? 0))}%`);
  return `. Its estimated chance goes from ${before} to ${after}.`;
}

/** What each bot printed, and why it was refused or forfeited. Each piece of output carries the number of moves
 * that had been played when it was printed.
 * @param {Game} game */
export function describeOutput({ players, moves, output = [], forfeits = [] }) {
  return players.flatMap((name, seat) => {
    const pieces = (output[seat] ?? []).map(({ at, text }) => html("span", { "data-at": at }, text));
    const failure = forfeits.find((forfeit) => forfeit.seat === seat)?.detail;
    const refused = moves.findIndex((move) => move.seat === seat && move.refusal);
    return [
      ...passage(`${name} printed`, pieces),
      ...passage(`${name} was refused at move ${refused + 1}`, [moves[refused]?.refusal]),
      ...passage(`Why ${name} forfeited`, [failure]),
    ];
  });
}

/** @param {string} heading @param {Child[]} pieces */
function passage(heading, pieces) {
  return pieces[0] ? [html("h3", {}, heading), html("pre", { tabindex: 0 }, ...pieces)] : [];
}
