// The organiser's page: unlocking it, its tabs, and keeping the one in view current.

import { addressed } from "arena/common/address.js";
import { byId, find, findAll, html } from "arena/common/dom.js";
import { onPress, onSubmit, stateLink } from "arena/common/elements.js";
import { clearError, showError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { endKeys } from "arena/common/signed-in.js";
import { BASE, call, download, isRefused, poll } from "arena/common/server.js";
import * as course from "arena/admin/course.js";
import * as log from "arena/admin/log.js";
import * as marks from "arena/admin/marks.js";
import * as milestones from "arena/admin/milestones.js";
import { ask, secret, setSecret } from "arena/admin/organiser.js";
import * as queue from "arena/admin/queue.js";
import * as roster from "arena/admin/roster.js";
import * as similar from "arena/admin/similar.js";
import * as staff from "arena/admin/staff.js";
import * as teams from "arena/admin/teams.js";
import * as tournaments from "arena/admin/tournaments.js";

const REFRESH_MS = 3000;
/** @type {Record<string, { title: string, wanted?: () => string, show: (overview: Overview) => unknown }>} */
const TABS = { teams, roster, ...(document.getElementById("milestone-list") ? { milestones } : {}), tournaments, queue, marks, similar, course, staff, log };
const unlock = find("#unlock", HTMLFormElement);
const secretField = find("input", HTMLInputElement, unlock);
/** @type {Overview | null} */
let overview = null;
let askedFor = "";

function tabInView() {
  return Object.hasOwn(TABS, addressed().tab) ? addressed().tab : "teams";
}

/** The query for the teams that the tab in view needs. Most need none. */
function wanted() {
  return TABS[tabInView()].wanted?.() ?? "limit=0";
}

async function refresh() {
  if (!secret()) return lock();
  const asked = wanted();
  try {
    /** @type {[Api.Entrants, Api.WholeQueue, Api.TournamentList, Api.Acting]} */
    const [entrants, waiting, played, me] = await Promise.all([ask(`entrants?${asked}`), ask("queue"), call("/tournaments"), ask("me")]);
    byId("organiser").dataset.rights = me.rights.join(" ");
    redraw(byId("acting"), me.role === "organiser" ? "Organiser" : `${me.name}, ${me.role}`);
    overview = { ...entrants, queue: waiting, tournaments: played.tournaments };
    askedFor = asked;
    if (asked === wanted()) await show(overview);
    clearError(byId("organiser-problem"));
  } catch (error) {
    if (!isRefused(error, "bad_secret", "banned")) return showError(error, byId("organiser-problem"));
    setSecret(null);
    lock();
    showError("That is not this server's secret, nor the key of one of this competition's staff.", unlock);
  }
}

function lock() {
  overview = null;
  byId("organiser").hidden = true;
  if (!unlock.hidden) return;
  unlock.hidden = false;
  secretField.focus();
}

/** @param {Overview} overview */
function show(overview) {
  const tab = tabInView();
  unlock.hidden = true;
  byId("organiser").hidden = false;
  byId("join-code").hidden = !overview.join_code;
  redraw(find("#join-code code", HTMLElement), overview.join_code);
  redraw(byId("totals"), ...totals(overview).map(([term, value]) => html("div", {}, html("dt", {}, `${term}`), html("dd", {}, `${value}`))));
  redraw(byId("tabs"),
    ...Object.entries(TABS).map(([name, { title }]) =>
      stateLink({ tab: name, team: null, before: null, from: null, of: null, mark: null, game: null }, { id: `tab-${name}`, "aria-current": name === tab ? "page" : null }, title)));
  for (const panel of findAll("[data-tab]", HTMLElement)) panel.hidden = panel.dataset.tab !== tab;
  queue.showRunning(overview);
  return TABS[tab].show(overview);
}

/** @param {Overview} overview */
function totals({ total, entered, queue: { uploads, games_in_play: games } }) {
  return [
    ["Teams", total],
    ["With an entry", entered],
    ["In the queue", uploads.length],
    ["In play", games],
  ];
}

const refreshing = poll(refresh, REFRESH_MS);
addEventListener("changed", refreshing.now);
addEventListener("hashchange", () => overview && (askedFor === wanted() ? show(overview) : refreshing.now()));
onSubmit(unlock, async (fields) => {
  setSecret(fields.secret.trim());
  await refreshing.now();
  if (!overview) return secretField.select();
  unlock.reset();
  byId("main").focus();
});
// Reloading leaves none of the members' data in the page.
onPress(byId("lock"), async () => {
  const token = secret();
  setSecret(null);
  await endKeys(BASE, token);
  location.reload();
});
addEventListener("pageshow", ({ persisted }) => persisted && !secret() && location.reload());
for (const button of findAll("[data-download]", HTMLElement)) {
  const { download: path = "", method } = button.dataset;
  onPress(button, () => download(`/admin/${path}`, path, { method, token: secret(), repeatable: false }));
}
