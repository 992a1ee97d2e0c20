// The page of one game: live until it ends, and then its replay.

import { account } from "./account.js";
import { keepLinked, linkedMove } from "./move-links.js";
import { BASE, call, follow } from "./server.js";
import { Viewer } from "./viewer.js";

const VOIDED = "This game was voided, and counts against nobody.";
const BUSY_MS = 5000;
const { id, live, linked } = document.querySelector("#game").dataset;
const viewer = new Viewer(document.querySelector("#viewer"));

function show(game) {
  if (viewer.game) return viewer.update(game);
  viewer.load(game, linkedMove());
  document.querySelector("#about").textContent = `, ${game.about}`;
  game.players.forEach((name, seat) => {
    if (linked.split(" ").includes(name)) viewer.nameOf(seat).href = `${BASE}/bots/${name}`;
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
  viewer.showAnalysis(viewer.game.no_analysis ?? (await analysis()));
}

async function analysis() {
  try {
    return await call(`/games/${id}/analysis`);
  } catch (error) {
    if (error.code !== "busy") return error.message;
    await new Promise((resolve) => setTimeout(resolve, BUSY_MS));
    return analysis();
  }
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
    feed.stop();
    document.querySelector("#is-live").hidden = true;
    if (news.voided) giveUp(VOIDED);
    else showReplay();
  };
  const feed = follow(`/ws/live?game=${id}`, onMessage, () => (moves = []));
}

keepLinked(viewer, document.querySelector("#link"));
if (live === "true") watch();
else showReplay();
