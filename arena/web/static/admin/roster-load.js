// Loading a roster: its changes are shown first, and exactly those are then made.

import { byId, counted, find, html } from "arena/common/dom.js";
import { formatBytes, onFileChosen, onPress } from "arena/common/elements.js";
import { attempt } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { isRefused } from "arena/common/server.js";
import { ask, change } from "arena/admin/organiser.js";

/** @type {Record<Api.RosterChange["kind"], string>} */
const HEADINGS = { leave: "Withdrawn", move: "Moved", rename: "Teams renamed", correct: "Corrected", return: "Back", join: "Joining" };
const OPEN_UP_TO = 50;
const preview = byId("roster-preview");
const agreement = find("input", HTMLInputElement, byId("preview-most"));
/** @type {{ name: string, content: Blob, add: boolean, changes?: Api.RosterChanges } | null} */
let chosen = null;

/** @param {NonNullable<typeof chosen>} roster @param {Record<string, string>} more */
function pathFor({ name, add }, more) {
  return `roster?${new URLSearchParams({ file: name.slice(0, 100), add: `${add}`, ...more })}`;
}

/** @param {File} file */
async function choose(file) {
  close();
  redraw(byId("roster-loaded"));
  const maxBytes = Number(byId("roster").dataset.maxBytes);
  if (file.size > maxBytes) throw new Error(`${file.name} is too large for a roster, which may have ${formatBytes(maxBytes)}.`);
  // A copy, since the file may be saved again before its changes are made.
  const content = new Blob([await file.arrayBuffer()]);
  await compare({ name: file.name, content, add: find("#roster-add", HTMLInputElement).checked });
}

/** @param {NonNullable<typeof chosen>} roster */
async function compare(roster) {
  /** @type {Api.RosterChanges} */
  const changes = await ask(pathFor(roster, { dry_run: "true" }), { method: "PUT", body: roster.content });
  chosen = { ...roster, changes };
  redraw(byId("preview-title"), `What ${roster.name} would change`);
  redraw(byId("preview-changes"), ...listOfChanges(changes));
  byId("preview-most").hidden = !changes.question;
  redraw(find("span", HTMLElement, byId("preview-most")), `${changes.question} Yes, withdraw them.`);
  agreement.checked = false;
  preview.hidden = false;
  preview.focus();
}

/** @param {Api.RosterChanges} changes */
export function listOfChanges(changes) {
  const remarks = [...(changes.warnings ?? []), ...changes.notes];
  return [
    html("p", {}, html("strong", {}, changes.summary)),
    remarks.length && html("ul", { class: "notes" }, ...remarks.map((remark) => html("li", {}, remark))),
    ...Object.entries(HEADINGS).map(([kind, heading]) => group(heading, changes.changes.filter((each) => each.kind === kind))),
  ];
}

/** @param {string} heading @param {Api.RosterChange[]} changes */
function group(heading, changes) {
  return changes.length && html("details", { open: changes.length <= OPEN_UP_TO ? "" : null },
    html("summary", {}, `${heading} (${changes.length.toLocaleString("en")})`),
    html("ul", { class: "notes" }, ...changes.map(({ text }) => html("li", {}, text))));
}

async function apply() {
  const roster = chosen;
  if (!roster?.changes) return;
  if (roster.changes.question && !agreement.checked) throw new Error("Tick the box if most of the class is to be withdrawn.");
  try {
    /** @type {Api.RosterChanges} */
    const { people, teams, changes } = await change(pathFor(roster, { confirm: roster.changes.digest }), { method: "PUT", body: roster.content });
    close();
    redraw(byId("roster-loaded"),
      html("strong", {}, `The roster has ${counted(people, "person", "people")} in ${counted(teams, "team")}. `),
      changes.some(({ kind }) => kind === "join") && "The newcomers' links are in the invitations.");
    byId("load-roster").focus();
  } catch (error) {
    if (!isRefused(error, "unconfirmed")) throw error;
    await compare(roster);
    throw new Error("The class has changed since you chose the file, so nothing was done. These are the changes now.");
  }
}

function close() {
  chosen = null;
  preview.hidden = true;
  redraw(byId("preview-changes"));
}

if (document.getElementById("roster")) {
  const button = byId("load-roster");
  onFileChosen(button, find("#roster-file", HTMLInputElement), ([file]) => attempt(button, () => choose(file), byId("roster")));
  onPress(byId("apply-roster"), apply);
  onPress(byId("discard-roster"), () => {
    close();
    button.focus();
  });
}
