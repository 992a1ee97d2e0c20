// A team's milestones, with what counts for each, as the team and the staff see them.

import { counted, html } from "arena/common/dom.js";
import { actionButton, moment, tag } from "arena/common/elements.js";

const STATES = { upcoming: "not open yet", open: "open", late: "late window", closed: "frozen" };

/** @param {Api.MilestoneTimes} milestone */
export function stateTag({ state }) {
  return tag(STATES[state], state === "open" ? "good" : state === "late" ? "warning" : "");
}

/** Its opening, deadline and late window.
 * @param {Api.MilestoneTimes} milestone */
export function timesOf({ state, opens, deadline, closes, late, is_extended: isExtended }) {
  const exactly = (/** @type {string} */ time) => moment(time, { isExact: true });
  return [
    state === "upcoming" && opens && html("p", { class: "note" }, "Opens: ", exactly(opens)),
    deadline && html("p", { class: "note" }, isExtended ? "Extended to " : "Deadline: ", exactly(deadline)),
    late && closes && state !== "closed" && html("p", { class: "note" }, `${late}: until `, exactly(closes)),
  ];
}

/** @param {Api.CountedVersion} version */
function cost({ days_late: days, penalty }) {
  return days ? `${counted(days, "day")} late, less ${penalty}%` : "in time";
}

/** `choose` makes a version count for a milestone. Without it, nothing is offered.
 * @param {Api.MilestoneEntry[]} milestones @param {(version: string, milestone: string) => unknown} [choose] */
export function milestoneList(milestones, choose) {
  /** @param {Api.MilestoneEntry} milestone */
  const row = (milestone) => {
    const { name, title, state, entry, choices } = milestone;
    /** @param {Api.CountedVersion} each */
    const offer = (each) =>
      actionButton(`Count ${each.version} instead: ${cost(each)}`, () => choose?.(each.version, name), { id: `count-${name}-${each.upload}` });
    return html("li", { "data-milestone": name },
      html("div", { class: "title" }, html("strong", {}, title ?? "Entry"), stateTag(milestone)),
      ...timesOf(milestone),
      entry && html("p", {}, "Version ", html("code", {}, entry.version), ` counts: ${cost(entry)}.`),
      !entry && state !== "upcoming" && html("p", {}, state === "closed" ? "Nothing counts." : "Nothing counts yet."),
      choose && choices.length > 0 && html("div", { class: "row actions" }, ...choices.map(offer)));
  };
  return html("ol", { class: "items" }, ...milestones.map(row));
}
