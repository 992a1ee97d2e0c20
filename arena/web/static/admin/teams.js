// The organiser's list of teams, and loading the roster.

import { addressed, keepInAddress } from "../common/address.js";
import { counted, html } from "../common/dom.js";
import { byId, empty, formatBytes, moment, redraw, stateLink, table, tag } from "../common/elements.js";
import { attempt } from "../common/errors.js";
import { onFileChosen } from "../common/files.js";
import { change } from "./organiser.js";
import { isExtended, presenceTag, showTeam } from "./team.js";

export const title = "Teams";
const COLUMNS = [["Team", "team"], ["Status", "state"], ["Plays", "wide-only"], ["Last upload", "wide-only"], ["Rating", "wide-only number"]];
const FILTERS = {
  missing: ({ version }) => version === null,
  failed: ({ last_upload_status: status }) => status === "failed",
  extended: isExtended,
  banned: ({ banned }) => banned,
};
const filter = byId("team-filter");
let entrants = [];
let lastOpened = null;

export function show(overview) {
  ({ entrants } = overview);
  const team = entrants.find(({ name }) => name === addressed().team);
  byId("all-teams").hidden = Boolean(team);
  showList();
  if (lastOpened && !team) byId(`team/${lastOpened}`)?.focus();
  lastOpened = team?.name;
  return showTeam(team);
}

function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function showList() {
  const [words, only] = [folded(filter.elements.find.value).split(/\s+/), FILTERS[filter.elements.only.value]];
  const isFound = ({ name, members }) => {
    const text = folded([name, ...members.flatMap(Object.values)].join(" "));
    return words.every((word) => text.includes(word));
  };
  const found = entrants.filter((team) => isFound(team) && (!only || only(team)));
  redraw(byId("teams-count"), `${found.length} of ${entrants.length}`, (text) => text);
  redraw(byId("entrants"), [found, entrants.length], () =>
    found.length ? table(COLUMNS, found.map(row)) : empty(entrants.length ? "No team fits that." : "Nobody has registered yet."));
}

function row(team) {
  const { name, members, version, rating, last_upload_at: uploadedAt, last_upload_status: status } = team;
  const people = members.map((member) => member.name || member.id || member.email).join(", ");
  return [
    [stateLink({ team: name }, { id: `team/${name}` }, name), people && html("small", {}, people)],
    html("div", { class: "row" },
      presenceTag(team),
      status === "failed" && tag("upload failed", "warning"),
      status === "queued" && tag("queued"),
      isExtended(team) && tag("extended")),
    version && html("code", {}, version),
    uploadedAt && moment(uploadedAt),
    rating !== null && `${Math.round(rating)}`,
  ];
}

async function loadRoster(file) {
  byId("roster-loaded").replaceChildren();
  const path = `roster?${new URLSearchParams({ file: file.name.slice(0, 100) })}`;
  const maxBytes = Number(byId("roster").dataset.maxBytes);
  if (file.size > maxBytes) throw new Error(`${file.name} is too large for a roster, which may have ${formatBytes(maxBytes)}.`);
  const { teams, added, notes, warnings } = await change(path, { method: "PUT", body: file });
  const news = added.length ? `New: ${added.join(", ")}. Their links are in the invitations.` : "None is new.";
  byId("roster-loaded").append(
    html("p", {}, html("strong", {}, `The roster has ${counted(teams, "team")}. `), news),
    ...[...warnings, ...notes].map((note) => html("p", {}, note)),
  );
}

keepInAddress(filter);
filter.addEventListener("input", showList);
filter.addEventListener("submit", (event) => event.preventDefault());
if (byId("roster")) {
  const button = byId("load-roster");
  onFileChosen(button, byId("roster-file"), ([file]) => attempt(button, () => loadRoster(file), byId("roster")));
}
