// The organiser's list of teams.

import { addressed, setAddress } from "arena/common/address.js";
import { byId, find, html } from "arena/common/dom.js";
import { empty, moment, onSubmit, stateLink, table, tag, valuesOf } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { change } from "arena/admin/organiser.js";
import { pageLinks, pageQuery, searchWith } from "arena/admin/paging.js";
import { presenceTag, showTeam } from "arena/admin/team.js";

export const title = "Teams";
const COLUMNS = [["Team", "team"], ["Status", "state"], ["Plays", "wide-only"], ["Last upload", "wide-only"], ["Rating", "wide-only number"]];
const filter = find("#team-filter", HTMLFormElement);
const renaming = find("#rename-team", HTMLFormElement);
/** @type {string[]} */
let held = [];
let lastOpened = "";

/** The query for the teams that this tab shows. */
export function wanted() {
  return `${pageQuery({ ...valuesOf(filter), team: addressed().team })}`;
}

/** @param {Overview} overview */
export function show(overview) {
  const { entrants, found, total } = overview;
  const team = entrants.find(({ name }) => name === addressed().team);
  held = overview.held;
  byId("all-teams").hidden = Boolean(team);
  redraw(byId("teams-count"), `${found} of ${total}`);
  redraw(byId("entrants"),
    entrants.length ? table(COLUMNS, entrants.map(row)) : empty(total ? "No team fits that." : "Nobody has registered yet."),
    pageLinks("teams", found));
  if (lastOpened && !team) document.getElementById(`team/${lastOpened}`)?.focus();
  lastOpened = team?.name ?? "";
  return showTeam(team);
}

/** @param {Api.ListedTeam} team */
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

searchWith(filter);
onSubmit(renaming, async ({ name }) => {
  await change(`entrants/${addressed().team}/rename`, { body: { name } });
  renaming.reset();
  setAddress({ team: name.trim() });
  dispatchEvent(new Event("changed"));
});
