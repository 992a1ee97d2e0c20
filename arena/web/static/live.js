// The small boards of the games in play.

import { Board } from "./board.js";
import { counted, html, partsOf, pictureUrl } from "./dom.js";
import { Grid } from "./dots.js";
import { BASE, follow } from "./server.js";

const section = document.querySelector("#in-play");
const cards = new Map();

function newCard(game) {
  const board = game.view && new Board(new Grid(game.view.dots), { detailed: false });
  const picture = board?.element ?? html("img", { class: "board", alt: "" });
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
    else picture.src = pictureUrl(now.picture);
    scores.forEach((score, seat) => (score.textContent = now.scores[seat]));
  };
  return { element: html("a", { href: `${BASE}/games/${game.id}` }, picture, ...players), show };
}

// A new game takes the place of one that has ended, so that the others stay where they are.
function showGames({ count, games }) {
  const parts = partsOf(section);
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

if (section) follow(section.dataset.feed, showGames);
