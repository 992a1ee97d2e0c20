// The small boards of the games in play.

import { counted, html, partsOf } from "../common/dom.js";
import { isPointingFrom } from "../common/refresh.js";
import { BASE, follow } from "../common/server.js";
import { Board } from "../viewer/board.js";
import { Grid } from "../viewer/dots.js";
import { boardPicture } from "../viewer/picture.js";

const section = document.querySelector("#in-play");
const cards = new Map();
const RECHECK_MS = 500;
let [latest, recheck] = [null, null];

function newCard(game) {
  const board = game.view && new Board(new Grid(game.view.dots), { detailed: false });
  const picture = html("div", {}, board?.element);
  const scores = game.players.map(() => html("span", { class: "score" }));
  const players = game.players.map((name, seat) =>
    html(
      "div",
      { class: `player seat${seat}` },
      html("span", { class: "mark", "aria-hidden": "true" }, "AB"[seat]),
      html("span", { class: "name" }, name),
      scores[seat],
    ),
  );
  const show = (now) => {
    if (board) board.show(now.view);
    else picture.replaceChildren(boardPicture(now.picture));
    scores.forEach((score, seat) => (score.textContent = now.scores[seat]));
  };
  return { element: html("a", { href: `${BASE}/games/${game.id}` }, picture, ...players), show };
}

// A new game takes the place of one that has ended, so that the others stay where they are.
// Nothing comes or goes under the pointer, and what lies below it is not pushed about.
function showGames() {
  const { count, games } = latest;
  const parts = partsOf(section);
  section.style.height = isPointingFrom(section) ? `${section.offsetHeight}px` : "";
  if (parts.boards.querySelector("a:focus-visible") || (isPointingFrom(section) && parts.boards.querySelector("a:hover"))) {
    games.forEach((game) => cards.get(game.id)?.show(game));
    clearTimeout(recheck);
    recheck = setTimeout(showGames, RECHECK_MS);
    return;
  }
  const ended = [...cards.keys()].filter((id) => !games.some((game) => game.id === id));
  const vacant = ended.map((id) => cards.get(id).element);
  ended.forEach((id) => cards.delete(id));
  for (const game of games) {
    if (!cards.has(game.id)) {
      const card = newCard(game);
      cards.set(game.id, card);
      if (vacant.length) vacant.shift().replaceWith(card.element);
      else parts.boards.append(card.element);
    }
    cards.get(game.id).show(game);
  }
  vacant.forEach((element) => element.remove());
  parts.none.hidden = count > 0;
  const shown = count > games.length ? `${games.length} of ` : "";
  parts.count.textContent = count ? shown + counted(count, "game") : "";
}

if (section) {
  follow(section.dataset.feed, (news) => {
    latest = news;
    showGames();
  });
}
