// The organiser's page: unlocking it, its tabs, and keeping the one in view current.

import { addressed } from "../common/address.js";
import { countDown } from "../common/countdown.js";
import { html } from "../common/dom.js";
import { byId, onPress, onSubmit, redraw, stateLink } from "../common/elements.js";
import { clearError, showError } from "../common/errors.js";
import { call, download, poll } from "../common/server.js";
import * as log from "./log.js";
import * as marks from "./marks.js";
import { ask, secret, setSecret } from "./organiser.js";
import * as queue from "./queue.js";
import * as teams from "./teams.js";
import * as tournaments from "./tournaments.js";

const REFRESH_MS = 3000;
// Each has a `title`, and a `show` that is given the overview and may ask the server for more.
const TABS = { teams, tournaments, queue, marks, log };
const unlock = byId("unlock");
let overview = null;

async function refresh() {
  if (!secret()) return lock();
  try {
    const [entrants, waiting, played] = await Promise.all([ask("entrants"), ask("queue"), call("/tournaments")]);
    overview = { ...entrants, queue: waiting, tournaments: played.tournaments };
    await show();
    clearError(byId("organiser-problem"));
  } catch (error) {
    if (error.code !== "bad_secret") return showError(error, byId("organiser-problem"));
    setSecret(null);
    lock();
    showError("That is not this server's secret.", unlock);
  }
}

function lock() {
  overview = null;
  byId("organiser").hidden = true;
  if (!unlock.hidden) return;
  unlock.hidden = false;
  unlock.elements.secret.focus();
}

function show() {
  const tab = Object.hasOwn(TABS, addressed().tab) ? addressed().tab : "teams";
  unlock.hidden = true;
  byId("organiser").hidden = false;
  byId("join-code").hidden = !overview.join_code;
  redraw(byId("join-code").querySelector("code"), overview.join_code, (code) => code);
  redraw(byId("totals"), totals(overview), (pairs) => pairs.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, `${value}`))));
  redraw(byId("tabs"), tab, () =>
    Object.entries(TABS).map(([name, { title }]) =>
      stateLink({ tab: name, team: null, until: null, before: null }, { id: `tab-${name}`, "aria-current": name === tab ? "page" : null }, title)));
  for (const panel of document.querySelectorAll("[data-tab]")) panel.hidden = panel.dataset.tab !== tab;
  queue.showRunning(overview);
  return TABS[tab].show(overview);
}

function totals({ entrants, queue: { uploads, games_in_play: games } }) {
  return [
    ["Teams", entrants.length],
    ["With an entry", entrants.filter(({ version, banned }) => version !== null && !banned).length],
    ["In the queue", uploads.length],
    ["In play", games],
  ];
}

const refreshing = poll(refresh, REFRESH_MS);
addEventListener("changed", refreshing.now);
addEventListener("hashchange", () => overview && show());
onSubmit(unlock, async (fields) => {
  setSecret(fields.get("secret").trim());
  await refreshing.now();
  if (!overview) return unlock.elements.secret.select();
  unlock.reset();
  byId("main").focus();
});
// Reloading leaves none of the members' data in the page.
byId("lock").addEventListener("click", () => (setSecret(null), location.reload()));
addEventListener("pageshow", ({ persisted }) => persisted && !secret() && location.reload());
for (const button of document.querySelectorAll("[data-download]")) {
  const { download: path, method } = button.dataset;
  onPress(button, () => download(`/admin/${path}`, path, { method, token: secret(), repeatable: false }));
}
if (byId("countdown")) countDown(byId("countdown"), byId("organiser").dataset.usualDeadline);
