// The students of a competition: finding one, and moving, withdrawing or erasing them.

import { byId, find, html } from "arena/common/dom.js";
import { actionButton, empty, facts, onPress, stateLink, table, tag, valuesOf } from "arena/common/elements.js";
import { attempt, clearError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { ask, change } from "arena/admin/organiser.js";
import { pageLinks, pageQuery, searchWith } from "arena/admin/paging.js";
import "arena/admin/roster-load.js";

export const title = "Roster";
const COLUMNS = [["Student", "who"], ["Id", "wide-only"], ["Team", "who"], ["Action", "managing"]];
const filter = find("#student-filter", HTMLFormElement);
const dialog = find("#student-dialog", HTMLDialogElement);
const moving = find("#move-student", HTMLFormElement);
/** @type {Api.Student | undefined} */
let student;

function query() {
  const { student: words, who } = valuesOf(filter);
  return `${pageQuery({ find: words, only: who })}`;
}

export async function show() {
  const asked = query();
  /** @type {Api.Students} */
  const { students, found, total } = await ask(`students?${asked}`);
  if (asked !== query()) return;
  redraw(byId("students-count"), `${found} of ${total}`);
  redraw(byId("students"),
    students.length ? table(COLUMNS, students.map(row)) : empty(total ? "Nobody fits that." : "There is nobody yet."),
    pageLinks("students", found));
}

/** @param {Api.Student} shown */
function row(shown) {
  const { person, label, id, email, team, withdrawn } = shown;
  const attributes = { id: `student/${person}`, "aria-label": `Change ${label}`, "data-needs": "manage" };
  return [
    [html("span", { class: "name" }, label), email !== label && html("small", {}, email)],
    id,
    withdrawn ? tag("withdrawn", "warning") : team ? stateLink({ tab: "teams", team, from: null }, { class: "name" }, team) : tag("no team"),
    html("span", { class: "actions" }, actionButton("Change", () => open(shown), attributes)),
  ];
}

/** @param {Api.Student} shown */
function open(shown) {
  student = shown;
  redraw(byId("student-title"), shown.label);
  redraw(byId("student-facts"), facts([["Id", shown.id], ["E-mail", shown.email], ["Team", shown.team]]));
  byId("withdraw-student").textContent = shown.withdrawn ? "Take back" : "Withdraw";
  moving.hidden = shown.withdrawn;
  moving.reset();
  clearError(dialog);
  dialog.showModal();
}

/** @param {string} action @param {object} more */
async function act(action, more = {}) {
  /** @type {Api.Done} */
  const { message, notes = [] } = await change(action, { body: { person: student?.person, ...more } });
  dialog.close();
  redraw(byId("student-news"), [message, ...notes].join(" "));
}

searchWith(filter);
moving.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = valuesOf(moving);
  attempt(find("button", HTMLElement, moving), () => act("move", { team: values.team.trim(), new: "new" in values, since: values.since || null }), dialog);
});
onPress(byId("withdraw-student"), () => act("withdraw", { undo: student?.withdrawn }));
onPress(byId("erase-student"), () =>
  confirm(`Erase the name, ids and address of ${student?.label}? That cannot be undone. The games stay.`) && act("erase"));
onPress(byId("close-student"), () => dialog.close());
