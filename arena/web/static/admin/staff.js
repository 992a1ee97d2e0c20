// The tab Access: the competition's staff, any one person's keys, and one's own.

import { byId, find, findAll, html } from "arena/common/dom.js";
import { actionButton, empty, onPress, onSubmit, table } from "arena/common/elements.js";
import { keysCard } from "arena/common/own-keys.js";
import { redraw } from "arena/common/redraw.js";
import { call } from "arena/common/server.js";
import { actOn, called, showInvitation } from "arena/admin/access.js";
import { ask, change, secret } from "arena/admin/organiser.js";

export const title = "Access";
const appointing = find("#appoint", HTMLFormElement);
const onePerson = find("#one-person", HTMLFormElement);
const who = find("input", HTMLInputElement, onePerson);
const showKeys = keysCard(changeOwn);

/** @template T @param {string} path @param {object} body @returns {Promise<T>} */
async function changeOwn(path, body) {
  /** @type {T} */
  const answer = await call(`/me/${path}`, { token: secret(), body });
  await show();
  return answer;
}

export async function show() {
  /** @type {Api.Staff} */
  const { staff } = await ask("staff");
  redraw(byId("staff"), staff.length ? table([["Person"], ["Role"], ["Action", "managing"]], staff.map(row)) : empty("Nobody is on the staff yet."));
  // The organiser's secret is nobody's key.
  showKeys(byId("organiser").dataset.rights?.includes("operate") ? null : await call("/me/keys", { token: secret() }));
}

/** @param {Api.Enrolled} member */
function row(member) {
  const { person, name, email, role } = member;
  const dismiss = async () => {
    if (!confirm(`Take ${called(member)} off the staff? Their keys stop working.`)) return;
    await change("staff", { body: { address: person, role: "none" } });
    redraw(byId("appointed"));
  };
  const needs = role === "teacher" ? "operate" : "manage";
  const button = actionButton("Remove", dismiss, { id: `dismiss-${person}`, "aria-label": `Remove ${called(member)}`, "data-needs": needs });
  return [[called(member), name && html("small", {}, email)], role, html("span", { class: "actions" }, button)];
}

/** @param {string} action */
function actOnTyped(action) {
  return onePerson.reportValidity() && actOn(action, who.value.trim(), who.value.trim(), byId("person-outcome"));
}

onSubmit(appointing, async (body) => {
  showInvitation(byId("appointed"), await change("staff", { body }));
  appointing.reset();
});
onSubmit(onePerson, () => actOnTyped("invite"));
for (const button of findAll("[data-action]", HTMLElement, onePerson)) onPress(button, () => actOnTyped(button.dataset.action ?? ""));
