// One team as the organiser sees it: its uploads, members, deadline and access.

import { keepInAddress, setAddress } from "../common/address.js";
import { html } from "../common/dom.js";
import { actionButton, byId, empty, moment, onPress, onSubmit, redraw, stateLink, table, tag } from "../common/elements.js";
import { clearError } from "../common/errors.js";
import { BASE, download } from "../common/server.js";
import { describeWait, isPending, logOf, receiptDetails, statusTag } from "../team/receipt.js";
import { ask, change, secret } from "./organiser.js";

const MS_AN_HOUR = 3_600_000;
const usualDeadline = Date.parse(byId("organiser").dataset.usualDeadline);
const extension = byId("extension");
let team = null;

export function isExtended({ deadline }) {
  return Date.parse(deadline) > usualDeadline;
}

export function presenceTag({ banned, connections, uploaded, version }) {
  if (banned) return tag("banned", "warning");
  const presence = [connections && "connected", uploaded && "uploaded"].filter(Boolean).join(", ");
  return presence ? tag(presence, "good") : tag(version === null ? "no entry" : "away");
}

export async function showTeam(shown) {
  const isAnother = shown?.name !== team?.name;
  team = shown;
  byId("one-team").hidden = !team;
  if (!team) return;
  const { name, members, deadline, banned } = team;
  redraw(byId("team-title"), [name, presenceTag(team).textContent], () => [html("a", { href: `${BASE}/bots/${name}` }, name), " ", presenceTag(team)]);
  byId("ban").textContent = banned ? "Lift the ban" : "Ban";
  if (byId("team-members")) redraw(byId("team-members"), members, memberTable);
  if (extension) {
    redraw(byId("team-deadline"), deadline, () => [isExtended(team) ? "Extended to " : "As for everybody: ", moment(deadline, { isExact: true })]);
    byId("no-extension").hidden = !isExtended(team);
  }
  if (isAnother) {
    byId("one-team").querySelectorAll(".error").forEach((place) => clearError(place));
    byId("team-secret").replaceChildren();
    redraw(byId("team-uploads"), null, () => empty("Asking the server…"));
    byId("team-title").focus();
  }
  const { uploads } = await ask(`entrants/${name}/entry`);
  if (name === team?.name) redraw(byId("team-uploads"), uploads, () => uploadList(name, uploads));
}

function memberTable(members) {
  const rows = members.map(({ name, id, email }) => [[name || id || email, email && html("small", {}, email)], id]);
  return rows.length ? table([["Name"], ["Id"]], rows) : empty("The roster lists nobody for it.");
}

function uploadList(name, uploads) {
  if (!uploads.length) return empty("It has handed in nothing.");
  const recheck = uploads[0].status === "failed" && html("div", { class: "row" },
    actionButton("Check the last one again", () => change(`entrants/${name}/recheck`), { id: "recheck" }),
    html("span", { class: "note" }, "It keeps the time at which it was received."));
  return [recheck, html("ol", { class: "items" }, ...uploads.map(uploadRow))];
}

function uploadRow(upload) {
  const { id, version, file, message } = upload;
  const save = () => download(`/admin/uploads/${id}`, file, { token: secret() });
  return html(
    "li",
    {},
    html("div", { class: "title" },
      html("span", {}, html("code", {}, version), " ", statusTag(upload), " ", html("span", { class: "note" }, moment(upload.received_at))),
      html("span", { class: "actions" }, actionButton("Download", save, { id: `download-${id}`, "aria-label": `Download upload ${id}` }))),
    (message || isPending(upload)) && html("p", {}, message?.split("\n")[0] ?? describeWait(upload)),
    html("details", { id: `receipt-${id}` },
      html("summary", { id: `summary-${id}` }, "Receipt"),
      html("div", { class: "stack" }, logOf(upload), receiptDetails(upload))),
  );
}

function reveal(name, words, text) {
  if (name === team?.name) byId("team-secret").replaceChildren(html("p", {}, words), html("pre", { class: "command" }, text));
}

// As a `datetime-local` field takes it. It is rounded up, so that no team loses seconds.
function localText(ms) {
  const date = new Date(Math.ceil(ms / 60_000) * 60_000);
  return new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

async function extend(until) {
  await change(`entrants/${team.name}/extend`, { body: { until } });
  extension.reset();
  setAddress({ until: null });
}

byId("team-back").append(stateLink({ team: null, until: null }, {}, "All teams"));
onPress(byId("invitation"), async () => {
  const { name } = team;
  const { teams } = await ask("invites", { body: {} });
  reveal(name, `This link signs ${name} in:`, teams.find((each) => each.name === name).url);
});
onPress(byId("reset"), async () => {
  const { name } = team;
  if (!confirm(`Give ${name} a new token? Its old token and invitation stop working.`)) return;
  reveal(name, `The new token of ${name}, which is shown only now:`, (await change(`entrants/${name}/reset`)).token);
});
onPress(byId("ban"), async () => {
  const { name, banned } = team;
  if (banned || confirm(`Ban ${name}? It forfeits the games that it is playing.`)) await change(`entrants/${name}/${banned ? "unban" : "ban"}`);
});
if (extension) {
  const { until } = extension.elements;
  byId("time-zone").textContent = `In this browser's time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`;
  keepInAddress(extension);
  onSubmit(extension, () => extend(new Date(until.value).toISOString()));
  onPress(byId("no-extension"), () => extend("0").then(() => until.focus()));
  for (const button of extension.querySelectorAll("[data-hours]")) {
    button.addEventListener("click", () => {
      until.value = localText(usualDeadline + button.dataset.hours * MS_AN_HOUR);
      until.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}
