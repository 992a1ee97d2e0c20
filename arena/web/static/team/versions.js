// The list of a team's uploads, with what can be done with each.

import { callAs } from "../common/account.js";
import { addressed } from "../common/address.js";
import { html } from "../common/dom.js";
import { actionButton, byId, empty, moment, redraw, stateLink } from "../common/elements.js";
import { BASE, download } from "../common/server.js";
import { describeFile, statusTag } from "./receipt.js";

const SHOWN_AT_FIRST = 8;

export function showVersions(team) {
  const { uploads = [], is_open: isOpen } = team?.entry ?? {};
  const showsAll = Boolean(addressed().all);
  const states = uploads.map(({ id, status, plays }) => [id, status, plays]);
  redraw(byId("versions"), [states, isOpen, showsAll], () => {
    if (!uploads.length) return empty("You have handed in nothing yet.");
    const rows = uploads.map((upload, at) => (showsAll || upload.plays || at < SHOWN_AT_FIRST) && row(team, upload, uploads[at + 1]));
    const more = !rows.every(Boolean) && stateLink({ all: 1 }, { id: "all-versions" }, `Show all ${uploads.length}`);
    return [html("ol", { class: "items" }, ...rows), more];
  });
}

function row(team, upload, previous) {
  const { id, version, status, plays, file } = upload;
  const named = (what, label) => ({ id: `${what}-${id}`, "aria-label": `${label}: version ${version}, upload ${id}` });
  const choose = async () => {
    await callAs(team, "/entry", { body: { version } });
    await team.refresh();
  };
  const save = () => callAs(team, `/source?upload=${id}`, {}, (path, options) => download(path, file, options));
  const mayChoose = status === "passed" && !plays && team.entry.is_open;
  return html(
    "li",
    { "data-upload": id },
    html("div", { class: "title" },
      html("span", {}, html("code", {}, version), " ", statusTag(upload)),
      html("span", { class: "note" }, `${describeFile(upload)}, `, moment(upload.received_at))),
    html("div", { class: "row actions" },
      leadingTo("receipt", stateLink({ upload: id }, named("receipt", "Receipt"), "Receipt")),
      previous && leadingTo("comparison", stateLink({ old: previous.id, new: id }, named("changes", "Changes"), "Changes")),
      file === "bot.py" && html("a", { href: `${BASE}/editor#upload=${id}`, ...named("edit", "Open in the editor") }, "Open in the editor"),
      actionButton("Download", save, named("download", "Download")),
      mayChoose && actionButton("Make it play", choose, named("choose", "Make it play"))),
  );
}

function leadingTo(section, link) {
  link.addEventListener("click", () => setTimeout(() => byId(section).focus()));
  return link;
}
