// The page of one game: live until it ends, and then its replay.

import { account } from "../common/account.js";
import { pause } from "../common/connection.js";
import { REFRESH_MS } from "../common/refresh.js";
import { BASE, call, fetchPage } from "../common/server.js";
import { keepLinked, linkedMove } from "../viewer/move-links.js";
import { Viewer } from "../viewer/viewer.js";
import { Explorer } from "./exploring.js";
import { watchGame } from "./watching.js";

const VOIDED = "This game was voided, and counts against nobody.";
const CALLED_OFF = "The tournament was stopped before this game was finished.";
const WAITING = "Waiting for this game to be played.";
const INTERRUPTED = "This game was interrupted, and will be played again.";
const header = document.querySelector("#game");
const { id } = header.dataset;
const viewer = new Viewer(document.querySelector("#viewer"));
let explorer = null;

// `source` is this page's header, as the server has it now.
function showState(source) {
  const { state } = source.dataset;
  source.querySelectorAll("data").forEach((player, seat) => {
    viewer.nameOf(seat).textContent = player.value;
    if (player.dataset.page) viewer.nameOf(seat).href = `${BASE}/bots/${player.dataset.page}`;
    viewer.parts[`version${seat}`].textContent = player.textContent;
  });
  document.querySelector("#is-live").hidden = state !== "live";
  if (state === "live") watchGame(id, show, afterPlay);
  else if (state === "finished") showReplay();
  else if (state === "voided") showEnd(CALLED_OFF);
  else {
    showEnd(viewer.game ? INTERRUPTED : WAITING, "This page will follow it.");
    pause(REFRESH_MS).then(askState);
  }
}

async function askState() {
  showState((await fetchPage(location.pathname)).querySelector("#game"));
}

// A tournament's game keeps its id if it is voided, and is played again.
function afterPlay() {
  document.querySelector("#is-live").hidden = true;
  if ("isScheduled" in header.dataset) pause(viewer.game ? 0 : REFRESH_MS).then(askState);
  else showReplay();
}

function show(game, isAfresh) {
  if (!isAfresh) return viewer.update(game);
  viewer.load(game, linkedMove());
  document.querySelector("#about").textContent = `, ${game.about}`;
}

function showEnd(outcome, detail) {
  if (viewer.game) viewer.update({ outcome, isLive: false });
  viewer.say(outcome, detail);
}

async function showReplay() {
  try {
    const replay = await call(`/games/${id}/replay`, { token: account()?.token });
    show({ ...replay, isLive: false }, !viewer.game?.isLive);
  } catch (error) {
    return showEnd(error.status === 404 ? VOIDED : error.message);
  }
  document.querySelector("#log").hidden = false;
  if (!viewer.grid) return;
  if (!viewer.game.no_analysis) explorer ??= new Explorer(viewer, id);
  viewer.showAnalysis("Working out what perfect play would have given…");
  viewer.showAnalysis(viewer.game.no_analysis ?? (await call(`/games/${id}/analysis`).catch((error) => error.message)));
}

// What a bot printed is for its owner, so it comes and goes with the account.
addEventListener("account", () => viewer.game?.output && location.reload());
keepLinked(viewer, document.querySelector("#link"));
showState(header);
