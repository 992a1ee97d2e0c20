// The people's side of the team's page: its members, making or joining one, and one's own keys.

import { showNewKey } from "arena/common/account-dialog.js";
import { holder, renewHolder } from "arena/common/account.js";
import { byId, counted, find, html } from "arena/common/dom.js";
import { moment, onPress, onSubmit } from "arena/common/elements.js";
import { keysCard } from "arena/common/own-keys.js";
import { redraw } from "arena/common/redraw.js";
import { call, poll } from "arena/common/server.js";

const REFRESH_MS = 5000;
const forms = { make: find("#make-team", HTMLFormElement), join: find("#join-team", HTMLFormElement) };
const showKeys = keysCard(change);

/** @template T @param {string} path @param {object} [body] @returns {Promise<T>} */
function ask(path, body) {
  return call(`/me/${path}`, { token: holder()?.token, body });
}

async function refresh() {
  const me = holder();
  if (!me) return show(null, null);
  try {
    /** @type {[Api.OwnTeam, Api.OwnKeys | null]} */
    const [team, keys] = await Promise.all([ask("team"), me.person ? ask("keys") : null]);
    if (me.token !== holder()?.token) return;
    if (team.name !== me.name) await renewHolder();
    redraw(byId("people-problem"));
    show(team, keys);
  } catch (error) {
    show(null, null);
    // With a team, the rest of the page has been refused too, and says why.
    redraw(byId("people-problem"), !me.name && error instanceof Error && error.message);
  }
}

/** @param {Api.OwnTeam | null} team @param {Api.OwnKeys | null} keys */
function show(team, keys) {
  const until = team?.until ? html("span", {}, " You can change teams until ", moment(team.until, { isExact: true }), ".") : null;
  byId("no-team").hidden = !team || Boolean(team.name);
  byId("team-choices").hidden = !team?.may_change;
  redraw(byId("no-team-note"),
    team?.may_change ? `A team has up to ${counted(team.team_size ?? 0, "person", "people")}. To work alone, make one too.` : "Ask the staff to put you in one.",
    until);
  byId("members-card").hidden = !team?.members.length;
  redraw(byId("members"), ...(team?.members ?? []).map((name) => html("li", {}, name)));
  byId("team-code").hidden = !team?.code;
  redraw(find("#team-code code", HTMLElement), team?.code);
  byId("leaving").hidden = !team?.may_change;
  redraw(byId("leaving-note"), "The team keeps its uploads.", until?.textContent);
  showKeys(keys);
}

/** @template T @param {string} path @param {object} body @returns {Promise<T>} */
async function change(path, body) {
  /** @type {T} */
  const answer = await ask(path, body);
  await refreshing.now();
  return answer;
}

const refreshing = poll(refresh, REFRESH_MS);
onSubmit(forms.make, async ({ name }) => {
  await change("team", { name });
  forms.make.reset();
  byId("members-card").focus();
});
onSubmit(forms.join, async ({ code }) => {
  await change("team/join", { code });
  forms.join.reset();
  byId("members-card").focus();
});
onPress(byId("leave-team"), async () => {
  if (!confirm(`Leave ${holder()?.name}? You will no longer see its code, so download what you need first.`)) return;
  await change("team/leave", {});
  byId("no-team").focus();
});
onPress(byId("replace-keys"), async () => {
  if (!confirm("Replace all your keys with a new one? Your invitation stops working. Your teammates' keys stay.")) return;
  /** @type {Api.NewKey} */
  const { token } = await ask("keys", { replace: true });
  await showNewKey(token);
});
addEventListener("account", () => {
  redraw(byId("new-key"));
  if (!holder()) show(null, null);
  refreshing.now();
});
