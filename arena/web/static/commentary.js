// A game in words: the move on show, and what the bots printed.

import { counted, formatMs, html } from "./dom.js";

const LONGEST_MOVE = 90;

export function describePosition(game, at, judged) {
  const move = game.moves[at - 1];
  const isEnd = at === game.moves.length && game.outcome;
  const headline = isEnd ? game.outcome : at ? `Move ${at} of ${game.moves.length}` : "The start";
  const detail = move ? `${game.players[move.seat]} ${deed(move)}` : `${game.players[0]} moves first`;
  return [
    html("strong", {}, headline),
    html("span", {}, detail, judged?.cost > 0 && html("span", { class: "costly" }, cost(judged))),
  ];
}

function spelled(move) {
  const text = JSON.stringify(move).replace(/,(?=\d)/g, ",\u00a0").replace(/,(?!\s)/g, ", ");
  return text.length > LONGEST_MOVE ? `${text.slice(0, LONGEST_MOVE)}…` : text;
}

function deed({ move, ms, opening, invalid }) {
  const what = move === null ? "answered" : `played ${spelled(move)}`;
  if (opening) return `${what}, a random opening move`;
  const tries = invalid ? `, after ${counted(invalid, "invalid move")}` : "";
  return `${what}${ms === undefined ? "" : ` in ${formatMs(ms)}`}${tries}`;
}

function cost({ cost: boxes, kind, best }) {
  return `. It cost ${boxes} (${kind.replaceAll("_", " ")}); ${spelled(best)} was better.`;
}

// Each piece of output carries the number of moves that had been played when it was printed.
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

function passage(heading, pieces) {
  return pieces[0] ? [html("h3", {}, heading), html("pre", { tabindex: 0 }, ...pieces)] : [];
}
