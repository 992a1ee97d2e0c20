// The page of one game: live until it ends, and then its replay.

import { account } from "./account.js";
import { keepLinked, linkedMove } from "./move-links.js";
import { call, follow } from "./server.js";
import { Viewer } from "./viewer.js";

const VOIDED = "This game was voided, and counts against nobody.";
const { id, live, linked } = document.querySelector("#game").dataset;
const viewer = new Viewer(document.querySelector("#viewer"));

function show(game) {
  if (viewer.game) return viewer.update(game);
  viewer.load(game, linkedMove());
  document.querySelector("#about").textContent = `, ${game.about}`;
  game.players.forEach((name, seat) => {
    if (linked.split(" ").includes(name)) viewer.nameOf(seat).href = `/bots/${name}`;
  });
}

function giveUp(reason) {
  if (viewer.game) viewer.update({ outcome: reason });
  else viewer.parts.status.textContent = reason;
}

async function showReplay() {
  try {
    show(await call(`/games/${id}/replay`, { token: account()?.token }));
  } catch (error) {
    return giveUp(error.status === 404 ? VOIDED : error.message);
  }
  document.querySelector("#log").hidden = false;
  if (!viewer.grid) return;
  viewer.showAnalysis("Working out what perfect play would have given…");
  const { no_analysis: reason } = viewer.game;
  viewer.showAnalysis(reason ?? (await call(`/games/${id}/analysis`).catch((error) => error.message)));
}

function watch() {
  let moves = [];
  const onMessage = (news) => {
    if (news.type === "moves") {
      moves = [...moves, ...news.moves];
      const frames = news.picture ? Array(moves.length + 1).fill(news) : null;
      show({ ...news, moves, frames });
      return;
    }
    stop();
    document.querySelector("#is-live").hidden = true;
    if (news.voided) giveUp(VOIDED);
    else showReplay();
  };
  const stop = follow(`/ws/live?game=${id}`, onMessage, () => (moves = []));
}

keepLinked(viewer, document.querySelector("#link"));
if (live === "true") watch();
else showReplay();
