// The games behind a student's marks: those to learn from, those of one mark, and the replay of one.

import { holder } from "arena/common/account.js";
import { addressed } from "arena/common/address.js";
import { byId, counted, html } from "arena/common/dom.js";
import { stateLink } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { call } from "arena/common/server.js";
import { Viewer, keyMove } from "arena/viewer/viewer.js";

const viewer = new Viewer(byId("viewer"));
/** @type {Record<string, string>} What each part of the page was last asked to show. */
const wanted = {};

/** @param {Api.OwnMilestone | undefined} shown */
export async function showGames(shown) {
  const { mark, game } = addressed();
  const hasMark = shown && Object.hasOwn(shown.games, mark);
  await Promise.all([
    fill("lessons", shown, "feedback", (feedback) => redraw(byId("lessons"), ...lessons(feedback))),
    fill("own-games", shown, hasMark && `games?${new URLSearchParams({ mark })}`, ({ games }) => listGames(mark, games)),
    fill("own-game", shown, Number(game) > 0 && `games/${Number(game)}`, showReplay),
  ]);
}

/** Have a part of the page show what the API has at a path, or hide it. A marking never changes, so it asks once.
 * @param {string} id @param {Api.OwnMilestone | undefined} shown @param {string | false | undefined} path
 * @param {(found: any) => void} draw */
async function fill(id, shown, path, draw) {
  const token = holder()?.token;
  const key = shown && path ? `${token} ${shown.marking} ${path}` : "";
  if (wanted[id] === key) return;
  wanted[id] = key;
  byId(id).hidden = true;
  if (!shown || !path) return;
  try {
    const found = await call(`/me/marks/${encodeURIComponent(shown.name)}/${path}`, { token });
    if (wanted[id] !== key) return;
    byId(id).hidden = false;
    draw(found);
  } catch (error) {
    if (wanted[id] !== key) return;
    wanted[id] = "";
    throw error;
  }
}

/** @param {Api.OwnFeedback} feedback */
function lessons({ forfeited, lost, mistakes }) {
  const link = (/** @type {string} */ how) => (/** @type {number} */ game) => stateLink({ game }, { class: "button" }, `Game ${game}, ${how}`);
  const links = [...forfeited.map(link("forfeited")), ...lost.map(link("lost"))];
  /** @param {Api.TypicalMistake} mistake */
  const item = ({ name, meaning, count, cost }) =>
    html("li", {}, html("strong", {}, `${name[0].toUpperCase()}${name.slice(1)}, ${counted(count, "time")}`), `${meaning} That cost ${cost} in final margin.`);
  return [
    mistakes.length > 0 && html("p", {}, "Your bot's typical mistakes, in the endgames of these lost games:"),
    mistakes.length > 0 && html("ul", { class: "items" }, ...mistakes.map(item)),
    links.length ? html("div", { class: "row" }, ...links) : !byId("problems").hasChildNodes() && html("p", {}, "Your bot lost no game."),
  ];
}

/** @param {string} mark @param {Api.OwnGame[]} games */
function listGames(mark, games) {
  const item = (/** @type {Api.OwnGame} */ { id, outcome, scores, reason }) =>
    html("li", {}, stateLink({ game: id }, {}, `Game ${id}`), ` ${outcome} ${reason === "completed" ? scores.join("–") : `by ${reason}`}`);
  redraw(byId("own-games"), html("h2", { class: "name" }, `${mark}: ${counted(games.length, "game")}`), html("ol", {}, ...games.map(item)));
  if (!addressed().game) byId("own-games").scrollIntoView();
}

/** @param {{ replay: Replay, analysis: Api.Analysis | null }} example */
function showReplay({ replay, analysis }) {
  viewer.load(replay, keyMove(analysis) ?? Infinity);
  if (analysis) viewer.showAnalysis(analysis);
  byId("own-game").scrollIntoView();
}
