// One team as the organiser sees it: its uploads, members, deadline and access.

import { byId, find, findAll, html } from "arena/common/dom.js";
import { actionButton, empty, moment, onPress, onSubmit, stateLink, tag } from "arena/common/elements.js";
import { clearError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { BASE, download } from "arena/common/server.js";
import { milestoneList } from "arena/team/milestones.js";
import { describeWait, isPending, logOf, receiptDetails, statusTag } from "arena/team/receipt.js";
import { memberList } from "arena/admin/access.js";
import { takeDeadlines } from "arena/admin/milestones.js";
import { ask, change, secret } from "arena/admin/organiser.js";

const [milestoneCard] = findAll("#team-milestones", HTMLElement);
const forms = findAll("#extension, #submit-for-team", HTMLFormElement);
const [memberPlace] = findAll("#team-members", HTMLElement);
/** @type {Api.ListedTeam | undefined} */
let team;

/** @param {Api.Contender & { banned?: boolean }} team */
export function presenceTag({ banned, connections, uploaded, version }) {
  if (banned) return tag("banned", "warning");
  const presence = [connections && "connected", uploaded && "uploaded"].filter(Boolean).join(", ");
  return presence ? tag(presence, "good") : tag(version === null ? "no entry" : "away");
}

/** @param {Api.ListedTeam} [shown] */
export async function showTeam(shown) {
  const isAnother = shown?.name !== team?.name;
  team = shown;
  byId("one-team").hidden = !team;
  if (!team) return;
  const { name, banned } = team;
  redraw(byId("team-title"), html("a", { href: `${BASE}/bots/${name}` }, name), " ", presenceTag(team));
  byId("ban").textContent = banned ? "Lift the ban" : "Ban";
  if (isAnother) {
    for (const place of byId("one-team").querySelectorAll(".error")) clearError(place);
    for (const form of forms) form.reset();
    for (const place of findAll("#team-secret, #member-secret, #team-members, #team-milestones, #extension [role=status]", HTMLElement)) redraw(place);
    redraw(byId("team-uploads"), empty("Asking the server…"));
    byId("team-title").focus();
  }
  /** @type {Api.TeamEntry} */
  const { uploads, milestones } = await ask(`entrants/${name}/entry`);
  if (name !== team?.name) return;
  redraw(byId("team-uploads"), ...uploadList(name, uploads));
  if (milestoneCard) redraw(milestoneCard, milestoneList(milestones));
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
  const { id, version, file, message, counting, notice, held } = upload;
  const clear = () => change(`entrants/${upload.team}/clear`, { body: { version, undo: !held } });
  const save = () => download(`/admin/uploads/${id}`, file, { token: secret() });
  return html(
    "li",
    {},
    html("div", { class: "title" },
      html("span", {}, html("code", {}, version), " ", statusTag(upload), " ", html("span", { class: "note" }, moment(upload.received_at))),
      html("span", { class: "actions" }, actionButton("Download", save, { id: `download-${id}`, "aria-label": `Download upload ${id}` }))),
    (message || isPending(upload)) && html("p", {}, message?.split("\n")[0] ?? describeWait(upload)),
    counting && html("p", {}, counting),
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

/** @param {HTMLFormElement} form @param {Record<string, string>} values */
async function submitForTeam(form, { milestone, reason, received }) {
  const [file] = find("[name=file]", HTMLInputElement, form).files ?? [];
  const query = new URLSearchParams({ milestone, reason, wait: "false" });
  if (received) query.set("received", new Date(received).toISOString());
  await change(`entrants/${team?.name}/source?${query}`, { method: "PUT", body: file });
  form.reset();
}

/** @param {string} id @param {(team: Api.ListedTeam) => unknown} work */
function onAction(id, work) {
  onPress(byId(id), () => team && work(team));
}

byId("team-back").append(stateLink({ team: null }, {}, "All teams"));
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
  if (banned || confirm(`Ban ${name}? Its games stop, and it forfeits them unless the ban is soon lifted.`)) await change(`entrants/${name}/${banned ? "unban" : "ban"}`);
});
for (const form of forms) {
  if (form.id === "extension") takeDeadlines(form, () => team?.name ?? "");
  else onSubmit(form, (values) => submitForTeam(form, values));
}
