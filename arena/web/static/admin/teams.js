// The organiser's list of teams.

import { addressed, keepInAddress, setAddress } from "arena/common/address.js";
import { byId, find, html } from "arena/common/dom.js";
import { empty, moment, onSubmit, stateLink, table, tag, valuesOf } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { change } from "arena/admin/organiser.js";
import { presenceTag, showTeam } from "arena/admin/team.js";

export const title = "Teams";
const COLUMNS = [["Team", "team"], ["Status", "state"], ["Plays", "wide-only"], ["Last upload", "wide-only"], ["Rating", "wide-only number"]];
/** @type {Record<string, (team: Api.Entrant) => boolean>} */
const FILTERS = {
  missing: ({ version }) => version === null,
  failed: ({ last_upload_status: status }) => status === "failed",
  extended: ({ is_extended: isExtended }) => isExtended,
  banned: ({ banned }) => banned,
};
const filter = find("#team-filter", HTMLFormElement);
const renaming = find("#rename-team", HTMLFormElement);
/** @type {Api.Entrant[]} */
let entrants = [];
/** @type {string[]} */
let held = [];
let lastOpened = "";

/** @param {Overview} overview */
export function show(overview) {
  ({ entrants, held } = overview);
  const team = entrants.find(({ name }) => name === addressed().team);
  byId("all-teams").hidden = Boolean(team);
  showList();
  if (lastOpened && !team) document.getElementById(`team/${lastOpened}`)?.focus();
  lastOpened = team?.name ?? "";
  return showTeam(team);
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function showList() {
  const [words, only] = [folded(valuesOf(filter).find).split(/\s+/), FILTERS[valuesOf(filter).only]];
  /** @param {Api.Entrant} team */
  const isFound = ({ name, members }) => {
    const text = folded([name, ...members.flatMap(Object.values)].join(" "));
    return words.every((word) => text.includes(word));
  };
  const found = entrants.filter((team) => isFound(team) && (!only || only(team)));
  redraw(byId("teams-count"), `${found.length} of ${entrants.length}`);
  redraw(byId("entrants"),
    found.length ? table(COLUMNS, found.map(row)) : empty(entrants.length ? "No team fits that." : "Nobody has registered yet."));
}

/** @param {Api.Entrant} team */
function row(team) {
  const { name, members, version, rating, last_upload_at: uploadedAt, last_upload_status: status } = team;
  const people = members.map((member) => member.name || member.id || member.email).join(", ");
  return [
    [stateLink({ team: name }, { id: `team/${name}` }, name), people && html("small", {}, people)],
    html("div", { class: "row" },
      presenceTag(team),
      status === "failed" && tag("upload failed", "warning"),
      held.includes(name) && tag("withheld code", "warning"),
      status === "queued" && tag("queued"),
      team.is_extended && tag("extended")),
    version && html("code", {}, version),
    uploadedAt && moment(uploadedAt),
    rating !== null && `${Math.round(rating)}`,
  ];
}

keepInAddress(filter);
filter.addEventListener("input", showList);
filter.addEventListener("submit", (event) => event.preventDefault());
onSubmit(renaming, async ({ name }) => {
  await change(`entrants/${addressed().team}/rename`, { body: { name } });
  renaming.reset();
  setAddress({ team: name.trim() });
  dispatchEvent(new Event("changed"));
});
