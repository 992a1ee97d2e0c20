// A team's unrated matches: asking for one, and the list of those that it has played.

import { callAs } from "../common/account.js";
import { addressed, keepInAddress, setAddress } from "../common/address.js";
import { html } from "../common/dom.js";
import { byId, empty, moment, onSubmit, redraw, stateLink, tag } from "../common/elements.js";
import { BASE } from "../common/server.js";

const OWN = "@"; // before one of the team's own versions, as an opponent; no name has it
const form = byId("practice");
const houseBots = form.dataset.house.split(" ");
let shownFor = null;

export function showPractice(team) {
  shownFor = team;
  const { uploads = [], version: playing } = team?.entry ?? {};
  const { matches = [], opponents = [], next_before: older } = team?.practice ?? {};
  const versions = [...new Set(uploads.filter(({ status }) => status === "passed").map(({ version }) => version))];
  const others = versions.filter((version) => version !== playing);
  fill("version", [playing, others], () => [
    new Option(playing ? `${playing}, which plays for you` : "None has loaded yet", ""),
    ...others.map((version) => new Option(version)),
  ]);
  fill("opponent", [versions, opponents], () => [
    group("House bots", houseBots),
    group("Your own versions", versions, OWN),
    group("Other entries", opponents),
  ]);
  const isOlder = Boolean(addressed().before);
  redraw(byId("matches"), [team?.name, matches, older, isOlder], () => [
    matches.length ? html("ol", { class: "items" }, ...matches.map((match) => row(team.name, match))) : empty("You have played none yet."),
    html("div", { class: "row" },
      isOlder && stateLink({ before: null }, { id: "latest-matches" }, "The latest"),
      older && stateLink({ before: older }, { id: "older-matches" }, "Older ones")),
  ]);
}

// New options leave the choice as it was.
function fill(name, data, build) {
  const select = form.elements[name];
  redraw(select, data, build);
  select.selectedIndex = Math.max(0, [...select.options].findIndex(({ value }) => value === addressed()[name]));
}

function group(label, names, prefix = "") {
  return names.length && html("optgroup", { label }, ...names.map((name) => new Option(prefix ? `your ${name}` : name, prefix + name)));
}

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

function gameLink(name, { id, players, scores, winner, reason }) {
  const seat = players.indexOf(name);
  const isForfeit = reason !== "completed";
  const [word, tone] = winner === seat ? ["won", "good"] : winner === null && !isForfeit ? ["drew", ""] : ["lost", "warning"];
  const how = isForfeit ? "by forfeit" : `${scores[seat]}–${scores[1 - seat]}`;
  return html("a", { href: `${BASE}/games/${id}`, id: `game-${id}`, class: `tag ${tone}`, title: `Game ${id}` }, `${word} ${how}`);
}

keepInAddress(form);
onSubmit(form, async (fields) => {
  const [team, opponent] = [shownFor, fields.get("opponent")];
  const whom = opponent.startsWith(OWN) ? { opponent: team.name, opponent_version: opponent.slice(1) } : { opponent };
  await callAs(team, "/matches", { body: { ...whom, version: fields.get("version") || null, games: Number(fields.get("games")) } });
  setAddress({ before: null });
  await team.refresh();
});
