// The small boards of the games in play.

import { counted, html, partsOf } from "arena/common/dom.js";
import { isPointingFrom } from "arena/common/redraw.js";
import { BASE, follow } from "arena/common/server.js";
import { Board, boardPicture } from "arena/viewer/board.js";
import { Grid } from "arena/viewer/dots.js";

const section = document.getElementById("in-play");
/** @type {Map<number, ReturnType<typeof newCard>>} */
const cards = new Map();
const RECHECK_MS = 500;
let recheck = 0;

/** @typedef {{ count: number, games: SmallGame[] }} LiveOverview */

/** @param {SmallGame} game */
function newCard(game) {
  const board = game.view && new Board(new Grid(game.view.dots), { detailed: false });
  const picture = html("div", {}, board?.element);
  const scores = game.players.map(() => html("span", { class: "score" }));
  const players = game.players.map((name, seat) =>
    html(
      "div",
      { class: `player seat${seat}` },
      html("span", { class: "mark", "aria-hidden": "true" }, "AB"[seat]),
      html("span", { class: "name" }, ...name.split(/(?<=:)/).flatMap((part) => [part, html("wbr", {})])),
      scores[seat],
    ),
  );
  const show = (/** @type {SmallGame} */ now) => {
    if (now.view) board?.show(now.view);
    else picture.replaceChildren(boardPicture(now.picture ?? ""));
    for (const [seat, score] of scores.entries()) score.textContent = `${now.scores[seat]}`;
  };
  return { element: html("a", { href: `${BASE}/games/${game.id}` }, picture, ...players), show };
}

/** A new game takes the place of one that has ended, so that the others stay where they are. Nothing comes or goes
 * under the pointer, and what lies below it is not pushed about.
 * @param {HTMLElement} section @param {LiveOverview} overview */
function showGames(section, { count, games }) {
  clearTimeout(recheck);
  const parts = partsOf(section);
  section.style.height = isPointingFrom(section) ? `${section.offsetHeight}px` : "";
  if (parts.boards.querySelector("a:focus-visible") || (isPointingFrom(section) && parts.boards.querySelector("a:hover"))) {
    for (const game of games) cards.get(game.id)?.show(game);
    recheck = setTimeout(() => showGames(section, { count, games }), RECHECK_MS);
    return;
  }
  const vacant = [];
  for (const [id, { element }] of cards) if (!games.some((game) => game.id === id) && cards.delete(id)) vacant.push(element);
  for (const game of games) {
    const card = cards.get(game.id) ?? newCard(game);
    card.show(game);
    if (cards.has(game.id)) continue;
    cards.set(game.id, card);
    if (vacant.length) vacant.shift()?.replaceWith(card.element);
    else parts.boards.append(card.element);
  }
  for (const element of vacant) element.remove();
  parts.none.hidden = count > 0;
  const shown = count > games.length ? `${games.length} of ` : "";
  parts.count.textContent = count ? shown + counted(count, "game") : "";
}

if (section?.dataset.feed) follow(section.dataset.feed, (/** @type {LiveOverview} */ news) => showGames(section, news));
