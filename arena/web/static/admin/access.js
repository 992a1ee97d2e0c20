// Letting one person in or shutting them out: beside a team's members, and on the tab Access.

import { html } from "arena/common/dom.js";
import { actionButton, empty, tag } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { ask, change } from "arena/admin/organiser.js";

/** @param {Api.Enrolled} person */
export function called({ name, email, id }) {
  return name || email || id;
}

/** @param {HTMLElement} place @param {Api.Invited} person */
export function showInvitation(place, person) {
  redraw(place,
    html("div", { class: "stack" },
      html("p", {}, `Send these to ${called(person)} alone. The link:`), html("pre", { class: "command" }, person.url),
      html("p", {}, "The key:"), html("pre", { class: "command" }, person.token)));
}

/** Do something to the person with this id or address, and say in `place` what came of it.
 * @param {string} action @param {string} who @param {string} name @param {HTMLElement} place */
export async function actOn(action, who, name, place) {
  if (action === "reset" && !confirm(`Replace all the keys of ${name}? Their teammates' keys stay.`)) return;
  if (action === "ban" && !confirm(`Ban ${name}? Their team plays on, but its shared token stops working.`)) return;
  redraw(place);
  /** @type {Api.Invited} */
  const person = await change(`people/${encodeURIComponent(who)}/${action}`);
  if (person.token) showInvitation(place, person);
  else redraw(place, html("p", {}, `${called(person)} ${person.banned ? "is banned" : "may sign in again"}.`));
}

/** A team's members, each with what a teacher can do. An invitation is shown in `place`.
 * @param {string} team @param {HTMLElement} place */
export async function memberList(team, place) {
  /** @type {Api.Members} */
  const { members } = await ask(`entrants/${team}/members`);
  return members.length ? html("ul", { class: "items" }, ...members.map((each) => memberRow(each, place))) : empty("The roster lists nobody for it.");
}

/** @param {Api.Enrolled} member @param {HTMLElement} place */
function memberRow(member, place) {
  const { person, id, email, banned } = member;
  /** @param {string} label @param {string} action */
  const button = (label, action) =>
    actionButton(label, () => actOn(action, person, called(member), place), { id: `${action}-${person}`, "aria-label": `${label}: ${called(member)}` });
  return html("li", {},
    html("div", {}, html("strong", {}, called(member)), " ", banned && tag("banned", "warning"), " ", html("span", { class: "note" }, [id, email].filter(Boolean).join(", "))),
    html("div", { class: "row actions", "data-needs": "manage" },
      button("Invitation", "invite"), button("New keys", "reset"), banned ? button("Lift the ban", "unban") : button("Ban", "ban")));
}
