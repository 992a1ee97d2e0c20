// A request for a regrade and its answer, as the student and the staff both see them.

import { html } from "arena/common/dom.js";
import { moment, tag } from "arena/common/elements.js";

/** @param {number} points */
export function pointsText(points) {
  return `${Number(points.toFixed(3))}`;
}

/** @param {Api.RegradeJson} regrade @param {string} heading @param {Child[]} actions */
export function regradeItem({ question, asked_at: asked, answer, author, answered_at: answered, total_before: before, total_after: after }, heading, ...actions) {
  const outcome = after === before ? `The total stays at ${pointsText(before)}.` : `The total went from ${pointsText(before)} to ${pointsText(after ?? 0)}.`;
  return html("li", {},
    html("div", { class: "title" }, html("strong", { class: "name" }, heading), answered ? tag("answered", "good") : tag("waiting")),
    html("p", { class: "typed" }, question),
    html("p", { class: "note" }, "Asked on ", moment(asked), `, with a total of ${pointsText(before)}.`),
    answered && html("p", { class: "typed" }, answer),
    answered && html("p", { class: "note name" }, `Answered by ${author} on `, moment(answered), `. ${outcome}`),
    ...actions);
}

/** The name of a marked team, or null for the row of a student who had none.
 * @param {string} name */
export function teamOrNull(name) {
  return /^no-team-[0-9a-f]{8}$/.test(name) ? null : name;
}
