// A team's unrated matches: asking for one, and the list of those that it has played.

import { callAs } from "arena/common/account.js";
import { addressed, keepInAddress, setAddress } from "arena/common/address.js";
import { byId, find, html } from "arena/common/dom.js";
import { empty, moment, onSubmit, stateLink, tag } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { BASE } from "arena/common/server.js";

const OWN = "@"; // before one of the team's own versions, as an opponent; no name has it
const form = find("#practice", HTMLFormElement);
const houseBots = form.dataset.house?.split(" ") ?? [];
const levels = form.dataset.levels?.split(" ").filter(Boolean) ?? [];
/** @type {Team | null} */
let shownFor = null;

/** @param {Team | null} team */
export function showPractice(team) {
  shownFor = team;
  const { uploads = [], version: playing } = team?.entry ?? {};
  const { matches = [], opponents = [], next_before: older } = team?.practice ?? {};
  const versions = [...new Set(uploads.filter(({ status }) => status === "passed").map(({ version }) => version))];
  const others = versions.filter((version) => version !== playing);
  fill("version", [
    new Option(playing ? `${playing}, which plays for you` : "None has loaded yet", ""),
    ...others.map((version) => new Option(version)),
  ]);
  fill("opponent", [
    group("House bots", houseBots),
    group("Levels", levels),
    group("Your own versions", versions, OWN),
    group("Other entries", opponents),
  ]);
  const isOlder = Boolean(addressed().before);
  redraw(byId("matches"),
    team && matches.length ? html("ol", { class: "items" }, ...matches.map((match) => row(team.name, match))) : empty("You have played none yet."),
    html("div", { class: "row" },
      isOlder && stateLink({ before: null }, { id: "latest-matches" }, "The latest"),
      older && stateLink({ before: older }, { id: "older-matches" }, "Older ones")));
}

/** Give a selector new options, and leave its choice as it was.
 * @param {string} name @param {Child[]} options */
function fill(name, options) {
  const select = find(`[name=${name}]`, HTMLSelectElement, form);
  redraw(select, ...options);
  select.selectedIndex = Math.max(0, [...select.options].findIndex(({ value }) => value === addressed()[name]));
}

/** @param {string} label @param {string[]} names @param {string} prefix */
function group(label, names, prefix = "") {
  return names.length > 0 && html("optgroup", { label }, ...names.map((name) => new Option(prefix ? `your ${name}` : name, prefix + name)));
}

/** @param {string} name @param {Api.PracticeMatch} match */
function row(name, match) {
  const { id, wins, draws, losses, games, finished } = match;
  const opponent = match.opponent.includes(OWN) ? `your ${match.opponent_version}` : match.opponent;
  const state = finished ? `Won ${wins}, drew ${draws}, lost ${losses}` : tag(`${games.length} of ${match.planned_games} played`, "live");
  return html(
    "li",
    {},
    html("div", { class: "title" },
      html("a", { href: `${BASE}/tournaments/${id}`, id: `match-${id}` }, `${match.version} against ${opponent}`),
      html("span", {}, state)),
    html("div", { class: "row games" }, ...games.map((game) => gameLink(name, game))),
    html("p", { class: "note" }, moment(match.created_at), match.asked_by !== name && `, asked for by ${match.asked_by}`),
  );
}

/** @param {string} name @param {Api.GameSummary} game */
function gameLink(name, { id, players, scores, winner, reason }) {
  const seat = players.indexOf(name);
  const isForfeit = reason !== "completed";
  const [word, tone] = winner === seat ? ["won", "good"] : winner === null && !isForfeit ? ["drew", ""] : ["lost", "warning"];
  const how = isForfeit ? "by forfeit" : `${scores[seat]}–${scores[1 - seat]}`;
  return html("a", { href: `${BASE}/games/${id}`, id: `game-${id}`, class: `tag ${tone}`, title: `Game ${id}` }, `${word} ${how}`);
}

keepInAddress(form);
onSubmit(form, async ({ opponent, version, games }) => {
  const team = shownFor;
  if (!team) return;
  const whom = opponent.startsWith(OWN) ? { opponent: team.name, opponent_version: opponent.slice(1) } : { opponent };
  await callAs(team, "/matches", { body: { ...whom, version: version || null, games: Number(games) } });
  setAddress({ before: null });
  await team.refresh();
});
