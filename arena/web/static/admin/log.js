// The log of what has been done with the organiser's secret.

import { addressed } from "../common/address.js";
import { html } from "../common/dom.js";
import { byId, empty, moment, redraw, stateLink, table, tag } from "../common/elements.js";
import { ask } from "./organiser.js";

export const title = "Log";
const PAGE = 50;
const COLUMNS = [["Action", "action"], ["When"], ["Competition", "wide-only"], ["From", "wide-only"]];

export async function show() {
  const before = Number(addressed().before) || null;
  const { actions } = await ask(`actions?limit=${PAGE + 1}${before ? `&before=${before}` : ""}`);
  redraw(byId("actions"), [actions, before], () => [
    actions.length ? table(COLUMNS, actions.slice(0, PAGE).map(row)) : empty("Nothing has been done yet."),
    html("div", { class: "row" },
      before && stateLink({ before: null }, { id: "latest-actions" }, "The latest"),
      actions.length > PAGE && stateLink({ before: actions[PAGE - 1].id }, { id: "older-actions" }, "Older ones")),
  ]);
}

function row({ at, competition, address, path, details, status }) {
  const outcome = status === null ? tag("no answer yet") : status >= 400 && tag("refused", "warning");
  const what = path.replace(/^\/api\/(admin\/)?/, "").replaceAll("/", " ");
  return [[`${what} `, outcome, details && html("small", {}, details)], moment(at, { isExact: true }), competition, address];
}
