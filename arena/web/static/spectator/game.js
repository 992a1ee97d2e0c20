// The page of one game: live until it ends, and then its replay.

import { account } from "arena/common/account.js";
import { pause } from "arena/common/connection.js";
import { byId, find, findAll } from "arena/common/dom.js";
import { onPress } from "arena/common/elements.js";
import { messageOf } from "arena/common/errors.js";
import { REFRESH_MS } from "arena/common/redraw.js";
import { BASE, call, download, fetchPage, isRefused } from "arena/common/server.js";
import { keepLinked, linkedMove } from "arena/viewer/move-links.js";
import { Viewer } from "arena/viewer/viewer.js";
import { Explorer } from "arena/spectator/exploring.js";
import { watchGame } from "arena/spectator/watching.js";

const VOIDED = "This game was voided, and counts against nobody.";
const CALLED_OFF = "The tournament was stopped before this game was finished.";
const WAITING = "Waiting for this game to be played.";
const INTERRUPTED = "This game was interrupted, and will be played again.";
const header = byId("game");
const { id = "" } = header.dataset;
const viewer = new Viewer(byId("viewer"));
/** @type {Explorer | undefined} */
let explorer;

/** Show the game as live, finished, voided or waiting. `source` is this page's header, as the server has it now.
 * @param {HTMLElement} source */
function showState(source) {
  const { state } = source.dataset;
  findAll("data", HTMLDataElement, source).forEach((player, seat) => {
    viewer.nameOf(seat).textContent = player.value;
    if (player.dataset.page) viewer.nameOf(seat).href = `${BASE}/bots/${player.dataset.page}`;
    viewer.parts[`version${seat}`].textContent = player.textContent;
  });
  byId("is-live").hidden = state !== "live";
  if (state === "live") watchGame(id, show, afterPlay);
  else if (state === "finished") showReplay();
  else if (state === "voided") showEnd(CALLED_OFF);
  else {
    showEnd(viewer.isLoaded ? INTERRUPTED : WAITING, "This page will follow it.");
    pause(REFRESH_MS).then(askState);
  }
}

async function askState() {
  showState(find("#game", HTMLElement, await fetchPage(location.pathname)));
}

// A tournament's game keeps its id if it is voided, and is played again.
function afterPlay() {
  byId("is-live").hidden = true;
  if ("isScheduled" in header.dataset) pause(viewer.isLoaded ? 0 : REFRESH_MS).then(askState);
  else showReplay();
}

/** @param {Game} game @param {boolean} isAfresh */
function show(game, isAfresh) {
  if (!isAfresh) return viewer.update(game);
  viewer.load(game, linkedMove());
  byId("about").textContent = `, ${game.about}`;
}

/** @param {string} outcome @param {string} [detail] */
function showEnd(outcome, detail) {
  if (viewer.isLoaded) viewer.update({ outcome, isLive: false });
  viewer.say(outcome, detail);
}

async function showReplay() {
  try {
    /** @type {Replay} */
    const replay = await call(`/games/${id}/replay`, { token: account()?.token });
    show({ ...replay, isLive: false }, !viewer.game.isLive);
  } catch (error) {
    return showEnd(isRefused(error, 404) ? VOIDED : messageOf(error));
  }
  byId("log").hidden = false;
  if (!viewer.board) return;
  if (!viewer.game.no_analysis && !explorer) explorer = new Explorer(viewer, viewer.board, id);
  viewer.showAnalysis("Working out what perfect play would have given…");
  if (viewer.game.no_analysis) return viewer.showAnalysis(viewer.game.no_analysis);
  /** @type {Promise<Api.Analysis>} */
  const analysis = call(`/games/${id}/analysis`);
  viewer.showAnalysis(await analysis.catch(messageOf));
}

// What a bot printed is for its owner, so it comes and goes with the account.
addEventListener("account", () => viewer.game.output && location.reload());
onPress(byId("log"), () => download(`/games/${id}`, `game-${id}.jsonl`, { token: account()?.token }));
keepLinked(viewer, find("#link", HTMLAnchorElement));
showState(header);
