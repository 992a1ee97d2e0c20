// The log of what has been done by the staff and the organiser.

import { addressed } from "arena/common/address.js";
import { byId, html } from "arena/common/dom.js";
import { empty, moment, stateLink, table, tag } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { ask } from "arena/admin/organiser.js";

export const title = "Log";
const PAGE = 50;
const COLUMNS = [["Action", "action"], ["Who"], ["When"], ["Competition", "wide-only"], ["From", "wide-only"]];

export async function show() {
  const before = Number(addressed().before) || null;
  /** @type {Api.Actions} */
  const { actions } = await ask(`actions?limit=${PAGE + 1}${before ? `&before=${before}` : ""}`);
  redraw(byId("actions"),
    actions.length ? table(COLUMNS, actions.slice(0, PAGE).map(row)) : empty("Nothing has been done yet."),
    html("div", { class: "row" },
      before && stateLink({ before: null }, { id: "latest-actions" }, "The latest"),
      actions.length > PAGE && stateLink({ before: actions[PAGE - 1].id }, { id: "older-actions" }, "Older ones")));
}

/** @param {Api.LoggedAction} action */
function row({ at, by, competition, address, what, details, status }) {
  const outcome = status === null ? tag("no answer yet") : status >= 400 && tag("refused", "warning");
  return [[`${what} `, outcome, details && html("small", {}, details)], by, moment(at, { isExact: true }), competition, address];
}
