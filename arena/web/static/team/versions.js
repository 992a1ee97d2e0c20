// The list of a team's uploads, with what can be done with each.

import { callAs, explained } from "arena/common/account.js";
import { addressed } from "arena/common/address.js";
import { byId, counted, html } from "arena/common/dom.js";
import { actionButton, empty, moment, stateLink } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { BASE, download } from "arena/common/server.js";
import { describeFile, mayChoose, statusTag } from "arena/team/receipt.js";

const SHOWN_AT_FIRST = 8;

/** @param {Team | null} team */
export function showVersions(team) {
  if (!team?.entry.uploads.length) return redraw(byId("versions"), empty("You have handed in nothing yet."));
  const [{ uploads }, showsAll] = [team.entry, Boolean(addressed().all)];
  const rows = uploads.map((upload, at) => (showsAll || upload.plays || at < SHOWN_AT_FIRST) && row(team, upload, uploads[at + 1]));
  const more = !rows.every(Boolean) && stateLink({ all: 1 }, { id: "all-versions" }, `Show all ${uploads.length}`);
  redraw(byId("versions"), html("ol", { class: "items" }, ...rows), more);
}

/** @param {Team} team @param {Api.Submitted} upload @param {Api.Submitted} [previous] */
function row(team, upload, previous) {
  const { id, version, file, sender, note } = upload;
  /** @param {string} what @param {string} label */
  const named = (what, label) => ({ id: `${what}-${id}`, "aria-label": `${label}: version ${version}, upload ${id}` });
  const annotate = async () => {
    const typed = prompt(`A note on version ${version}, for your team and the staff:`, note ?? "");
    if (typed === null) return;
    await callAs(team, `/uploads/${id}/note`, { body: { note: typed } });
    await team.refresh();
  };
  const save = () => download(`/bots/${team.name}/source?upload=${id}`, file, { token: team.token }).catch((error) => Promise.reject(explained(error, team.name)));
  const rated = upload.status === "passed" && team.entry.ratings[version];
  return html(
    "li",
    { "data-upload": id },
    html("div", { class: "title" },
      html("span", {}, html("code", {}, version), " ", statusTag(upload)),
      rated && html("span", { class: "note" }, `Rated ${Math.round(rated.rating)}${rated.provisional ? " so far," : ""} after ${counted(rated.played, "game")}`)),
    html("p", { class: "note name" }, `${describeFile(upload)}, `, sender && `from ${sender}, `, moment(upload.received_at)),
    note && html("p", { class: "name" }, note),
    html("div", { class: "row actions" },
      leadingTo("receipt", stateLink({ upload: id }, named("receipt", "Receipt"), "Receipt")),
      previous && leadingTo("comparison", stateLink({ old: previous.id, new: id }, named("changes", "Changes"), "Changes")),
      file === "bot.py" && html("a", { href: `${BASE}/editor#upload=${id}`, ...named("edit", "Open in the editor") }, "Open in the editor"),
      actionButton("Download", save, named("download", "Download")),
      actionButton("Note", annotate, named("note", "Note")),
      mayChoose(upload, team.entry) && actionButton("Make it play", () => choose(team, upload), named("choose", "Make it play"))),
  );
}

/** @param {Team} team @param {Api.Submitted} upload */
export async function choose(team, { version, fault, playing }) {
  if (fault && !confirm(`Version ${version} forfeited its short game. Have it play in place of ${playing} anyway?`)) return;
  await callAs(team, "/entry", { body: { version } });
  await team.refresh();
}

/** @param {string} section @param {HTMLElement} link */
function leadingTo(section, link) {
  link.addEventListener("click", () => setTimeout(() => byId(section).focus()));
  return link;
}
