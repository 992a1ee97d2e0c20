// The milestones as the staff see them: everybody's deadlines, and the extensions.

import { byId, find, findAll, html, withLocalTimes } from "arena/common/dom.js";
import { actionButton, moment, onSubmit, stateLink } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { stateTag, timesOf } from "arena/team/milestones.js";
import { ask, change } from "arena/admin/organiser.js";

export const title = "Deadlines";

export async function show() {
  /** @type {Api.StaffMilestones} */
  const { milestones } = await ask("milestones");
  redraw(byId("milestone-list"), html("ol", { class: "items" }, ...milestones.map((each) => row(each, milestones.length > 1))));
}

/** @param {Api.StaffMilestone} milestone @param {boolean} isWeighted */
function row(milestone, isWeighted) {
  const { name, weight, moved, extensions, in_file: inFile } = milestone;
  /** @param {Api.ChangedDeadline} each */
  const undo = ({ subject, label }) => {
    const question = label ? `Take away the extension of ${label}?` : "Go back to the file's deadline?";
    const work = () => confirm(`${question} Uploads then count by the deadline that is left.`) && changeDeadline(subject, name, "0", "", byId("deadline-changed"));
    return actionButton(label ? "Take it away" : "Undo", work, { id: `undo-${name}-${subject}`, "data-needs": "manage", "aria-label": question });
  };
  /** @param {Api.ChangedDeadline} each */
  const why = ({ reason, author }) => ` (${[reason, `by ${author ?? "the organiser"}`].filter(Boolean).join(", ")}) `;
  /** @param {Api.ChangedDeadline} each */
  const extension = (each) => html("li", {},
    each.team ? stateLink({ tab: "teams", team: each.team }, {}, each.label) : each.label,
    each.team && each.team !== each.label && ` of ${each.team}`,
    ": until ", moment(each.until, { isExact: true }), why(each), undo(each));
  return html("li", { "data-milestone": name },
    html("div", { class: "title" },
      html("span", {}, html("strong", {}, milestone.title ?? "Everybody"), isWeighted && html("span", { class: "note" }, ` ${name}, weight ${weight}`)),
      stateTag(milestone)),
    ...timesOf(milestone),
    moved && inFile && html("p", { class: "actions-inline" }, "Moved from ", moment(inFile, { isExact: true }), why(moved), undo(moved)),
    extensions.length > 0 && html("ul", { class: "notes actions-inline" }, ...extensions.map(extension)));
}

/** Change the deadline of a team or person, or with no `subject` everybody's, and say in `status` what came of it.
 * @param {string | null} subject @param {string} milestone @param {string} until @param {string} reason
 * @param {HTMLElement} status */
async function changeDeadline(subject, milestone, until, reason, status) {
  redraw(status);
  /** @type {Api.NewDeadline} */
  const { label, deadline, notes } = await change("deadlines", { body: { subject, milestone, until, reason } });
  redraw(status, `The deadline of ${label ?? "everybody"} is now `, moment(deadline, { isExact: true }), `. ${withLocalTimes(notes.join(" "))}`);
}

/** Make a form of the macro `change_fields` work. `subjectOf` says whose deadline it changes.
 * @param {HTMLFormElement} form @param {(values: Record<string, string>) => string | null} subjectOf */
export function takeDeadlines(form, subjectOf) {
  const [by, until] = [find("[name=by]", HTMLSelectElement, form), find("[name=until]", HTMLInputElement, form)];
  const showUntil = () => {
    until.disabled = by.value !== "";
    until.closest("label")?.toggleAttribute("hidden", until.disabled);
  };
  by.addEventListener("change", showUntil);
  form.addEventListener("reset", () => setTimeout(showUntil));
  showUntil();
  onSubmit(form, async (values) => {
    const time = values.by || new Date(values.until).toISOString();
    await changeDeadline(subjectOf(values), values.milestone, time, values.reason, find("[role=status]", HTMLElement, form));
    form.reset();
  });
}

for (const each of findAll("[data-time-zone]", HTMLElement)) {
  each.textContent = `In this browser's time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`;
}
for (const form of findAll("#extend-anyone", HTMLFormElement)) takeDeadlines(form, ({ subject }) => subject.trim());
for (const form of findAll("#move-deadline", HTMLFormElement)) takeDeadlines(form, () => null);
