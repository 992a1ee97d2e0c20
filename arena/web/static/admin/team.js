// One team as the organiser sees it: its uploads, members, deadline and access.

import { keepInAddress, setAddress } from "arena/common/address.js";
import { byId, find, findAll, html } from "arena/common/dom.js";
import { actionButton, empty, moment, onPress, onSubmit, stateLink, tag } from "arena/common/elements.js";
import { clearError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { BASE, download } from "arena/common/server.js";
import { describeWait, isPending, logOf, receiptDetails, statusTag } from "arena/team/receipt.js";
import { memberList } from "arena/admin/access.js";
import { ask, change, secret } from "arena/admin/organiser.js";

const MS_AN_HOUR = 3_600_000;
const usualDeadline = Date.parse(byId("organiser").dataset.usualDeadline ?? "");
const [extension] = findAll("#extension", HTMLFormElement);
const [memberPlace] = findAll("#team-members", HTMLElement);
/** @type {Api.Entrant | undefined} */
let team;

/** @param {Api.Entrant} team */
export function isExtended({ deadline }) {
  return Date.parse(deadline ?? "") > usualDeadline;
}

/** @param {Api.Entrant} team */
export function presenceTag({ banned, connections, uploaded, version }) {
  if (banned) return tag("banned", "warning");
  const presence = [connections && "connected", uploaded && "uploaded"].filter(Boolean).join(", ");
  return presence ? tag(presence, "good") : tag(version === null ? "no entry" : "away");
}

/** @param {Api.Entrant} [shown] */
export async function showTeam(shown) {
  const isAnother = shown?.name !== team?.name;
  team = shown;
  byId("one-team").hidden = !team;
  if (!team) return;
  const { name, deadline, banned } = team;
  redraw(byId("team-title"), html("a", { href: `${BASE}/bots/${name}` }, name), " ", presenceTag(team));
  byId("ban").textContent = banned ? "Lift the ban" : "Ban";
  if (extension && deadline) {
    redraw(byId("team-deadline"), isExtended(team) ? "Extended to " : "As for everybody: ", moment(deadline, { isExact: true }));
    byId("no-extension").hidden = !isExtended(team);
  }
  if (isAnother) {
    for (const place of byId("one-team").querySelectorAll(".error")) clearError(place);
    for (const place of findAll("#team-secret, #member-secret, #team-members", HTMLElement)) redraw(place);
    redraw(byId("team-uploads"), empty("Asking the server…"));
    byId("team-title").focus();
  }
  /** @type {Api.TeamEntry} */
  const { uploads } = await ask(`entrants/${name}/entry`);
  if (name === team?.name) redraw(byId("team-uploads"), ...uploadList(name, uploads));
  const members = memberPlace && (await memberList(name, byId("member-secret")));
  if (members && name === team?.name) redraw(memberPlace, members);
}

/** @param {string} name @param {Api.Submitted[]} uploads */
function uploadList(name, uploads) {
  if (!uploads.length) return [empty("It has handed in nothing.")];
  const recheck = uploads[0].status === "failed" && html("div", { class: "row" },
    actionButton("Check the last one again", () => change(`entrants/${name}/recheck`), { id: "recheck", "data-needs": "manage" }),
    html("span", { class: "note" }, "It keeps the time at which it was received."));
  return [recheck, html("ol", { class: "items" }, ...uploads.map(uploadRow))];
}

/** @param {Api.Submitted} upload */
function uploadRow(upload) {
  const { id, version, file, message, notice, held } = upload;
  const clear = () => change(`entrants/${upload.team}/clear`, { body: { version, undo: !held } });
  const save = () => download(`/admin/uploads/${id}`, file, { token: secret() });
  return html(
    "li",
    {},
    html("div", { class: "title" },
      html("span", {}, html("code", {}, version), " ", statusTag(upload), " ", html("span", { class: "note" }, moment(upload.received_at))),
      html("span", { class: "actions" }, actionButton("Download", save, { id: `download-${id}`, "aria-label": `Download upload ${id}` }))),
    (message || isPending(upload)) && html("p", {}, message?.split("\n")[0] ?? describeWait(upload)),
    notice && html("p", {}, notice, " ", actionButton(held ? "Clear it" : "Take the clearance back", clear, { id: `clear-${id}`, "data-needs": "manage" })),
    html("details", { id: `receipt-${id}` },
      html("summary", { id: `summary-${id}` }, "Receipt"),
      html("div", { class: "stack" }, logOf(upload), receiptDetails(upload))),
  );
}

/** @param {string} name @param {string} words @param {string} [text] */
function reveal(name, words, text) {
  if (name === team?.name) redraw(byId("team-secret"), html("p", {}, words), html("pre", { class: "command" }, text));
}

/** A time as a `datetime-local` field takes it. It is rounded up, so that no team loses seconds.
 * @param {number} ms */
function localText(ms) {
  const date = new Date(Math.ceil(ms / 60_000) * 60_000);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {string} until */
async function extend(until) {
  await change(`entrants/${team?.name}/extend`, { body: { until } });
  extension.reset();
  setAddress({ until: null });
}

/** @param {string} id @param {(team: Api.Entrant) => unknown} work */
function onAction(id, work) {
  onPress(byId(id), () => team && work(team));
}

byId("team-back").append(stateLink({ team: null, until: null }, {}, "All teams"));
onAction("invitation", async ({ name }) => {
  /** @type {Api.Invitations} */
  const { teams } = await ask("invites", { body: {} });
  reveal(name, `This link signs ${name} in, until somebody leaves it:`, teams.find((each) => each.name === name)?.url);
});
onAction("reset", async ({ name }) => {
  if (!confirm(`Give ${name} a new token? Its old one stops working, and so do its members' keys.`)) return;
  /** @type {Api.Credentials} */
  const { token } = await change(`entrants/${name}/reset`);
  reveal(name, `The new token of ${name}, which is shown only now:`, token);
});
onAction("ban", async ({ name, banned }) => {
  if (banned || confirm(`Ban ${name}? It forfeits the games that it is playing.`)) await change(`entrants/${name}/${banned ? "unban" : "ban"}`);
});
if (extension) {
  const until = find("[name=until]", HTMLInputElement, extension);
  byId("time-zone").textContent = `In this browser's time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`;
  keepInAddress(extension);
  onSubmit(extension, () => extend(new Date(until.value).toISOString()));
  onPress(byId("no-extension"), () => extend("0").then(() => until.focus()));
  for (const button of findAll("[data-hours]", HTMLElement, extension)) {
    button.addEventListener("click", () => {
      until.value = localText(usualDeadline + Number(button.dataset.hours) * MS_AN_HOUR);
      until.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}
