// The games that one mark of one team rests on, and the replay of one of them.

import { addressed } from "arena/common/address.js";
import { byId, counted, html } from "arena/common/dom.js";
import { stateLink } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { call } from "arena/common/server.js";
import { Viewer } from "arena/viewer/viewer.js";
import { ask, secret } from "arena/admin/organiser.js";

const viewer = new Viewer(byId("viewer"));
// A marking and its games never change, so each is asked for once.
/** @type {{ query: string, games: Api.GameSummary[] }} */
let listed = { query: "", games: [] };
let replayed = "";

/** @param {Record<string, string>} state */
export async function showEvidence({ marking, of: team, mark, game }) {
  const query = `${new URLSearchParams({ marking, team, mark })}`;
  if (listed.query !== query) {
    /** @type {Api.GameList} */
    const { games } = await ask(`marks/games?${query}`);
    listed = { query, games };
  }
  const link = (/** @type {Api.GameSummary} */ each) =>
    html("li", {}, stateLink({ game: each.id }, { "aria-current": `${each.id}` === game ? "true" : null }, `Game ${each.id}`), ` ${describe(each, team)}`);
  redraw(byId("evidence-games"),
    html("div", { class: "title" },
      html("h2", { class: "name" }, `${team}: ${mark}`),
      stateLink({ of: null, mark: null, game: null }, { class: "button" }, `Back to marking ${marking}`)),
    html("p", {}, `This mark rests on ${counted(listed.games.length, "game")}.`),
    html("ol", { class: "ticks", id: "evidence-list" }, ...listed.games.map(link)));
  byId("evidence-game").hidden = !game || game !== replayed;
  if (game && game !== replayed) await showGame(game);
}

/** @param {Api.GameSummary} game @param {string} team */
function describe({ players, scores, winner, reason }, team) {
  const seat = players.indexOf(team);
  const how = reason === "completed" ? `${scores[Math.max(seat, 0)]}–${scores[1 - Math.max(seat, 0)]}` : `by ${reason}`;
  if (seat < 0) return `${players.join(" against ")}, ${how}`; // the team has been renamed since
  const result = winner === seat ? "won" : winner === null && reason === "completed" ? "drawn" : "lost";
  return `${result} ${how} against ${players[1 - seat]}`;
}

/** @param {string} game */
async function showGame(game) {
  /** @type {Replay} */
  const replay = await call(`/games/${Number(game)}/replay`, { token: secret() });
  if (addressed().game !== game) return;
  replayed = game;
  byId("evidence-game").hidden = false;
  viewer.load(replay);
  byId("evidence-game").scrollIntoView();
}
