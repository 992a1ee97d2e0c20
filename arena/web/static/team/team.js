// A team's page: its deadline, what plays for it, and the receipt on show.

import { requireAccount } from "arena/common/account-dialog.js";
import { account, callAs, holder } from "arena/common/account.js";
import { addressed, setAddress } from "arena/common/address.js";
import { byId, counted, html, withLocalTimes } from "arena/common/dom.js";
import { actionButton } from "arena/common/elements.js";
import { clearError, showError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { BASE, poll } from "arena/common/server.js";
import { showComparison } from "arena/team/comparison.js";
import { takeUploads } from "arena/team/hand-in.js";
import { milestoneList } from "arena/team/milestones.js";
import { showPractice } from "arena/team/practice.js";
import { isBad, isPending, logOf, mayChoose, receiptDetails, verdictOn } from "arena/team/receipt.js";
import { offerShortGame } from "arena/team/short-game.js";
import { choose as makeItPlay, showVersions } from "arena/team/versions.js";

const REFRESH_MS = 5000;
const WHILE_BUSY_MS = 700;
/** @type {Team | null} */
let team = null;
let soon = 0;

/** @returns {Promise<void>} */
async function refresh() {
  const me = account();
  if (!me) return show();
  try {
    const before = Number(addressed().before);
    /** @type {[Api.TeamEntry, Api.PracticeMatches]} */
    const [entry, practice] = await Promise.all([callAs(me, "/entry"), callAs(me, `/matches${before ? `?before=${before}` : ""}`)]);
    if (me.token !== account()?.token) return;
    if (team && team.entry.deadline !== entry.deadline) dispatchEvent(new Event("deadline"));
    team = { ...me, entry, practice, refresh: refreshing.now };
    clearError(byId("team-problem"));
    clearTimeout(soon);
    const isBusy = entry.match || entry.uploads.some(isPending);
    if (isBusy && !document.hidden) soon = setTimeout(refreshing.now, WHILE_BUSY_MS);
  } catch (error) {
    if (me.token !== account()?.token) return;
    team = null;
    showError(error, byId("team-problem"));
  }
  show();
}

function show() {
  const entry = team?.entry;
  byId("team-name").textContent = account()?.name ?? "Your team";
  byId("signed-out").hidden = Boolean(holder());
  byId("signed-in").hidden = !team;
  showReceipt(entry?.uploads ?? []);
  showVersions(team);
  showComparison(team);
  showPractice(team);
  if (!team || !entry) return;
  showMilestones(team);
  showBosses(entry.bosses);
  byId("upload-form").hidden = !entry.is_open || byId("upload-form").dataset.takesUploads === "false";
  byId("standing").className = `card verdict ${entry.uploads.some(({ plays, fault }) => plays && fault) ? "bad" : entry.version ? "good" : entry.is_open ? "" : "bad"}`;
  redraw(byId("standing"), standing(entry));
}

/** @param {Team} shown */
function showMilestones(shown) {
  const { milestones, late_warnings: warnings, is_open: isOpen } = shown.entry;
  /** @param {string} version @param {string} milestone */
  const choose = async (version, milestone) => {
    await callAs(shown, "/entry", { body: { version, milestone } });
    await shown.refresh();
  };
  byId("milestones-card").hidden = !milestones.some(({ title, late }) => title || late);
  redraw(byId("milestones"), milestoneList(milestones, choose));
  byId("late").hidden = !warnings.length;
  redraw(byId("late-warning"), ...warnings.map(({ message }) => html("p", {}, withLocalTimes(message))));
  byId("count-late-field").hidden = !warnings[0]?.keeps;
  byId("count-late-cost").textContent = `${warnings[0]?.penalty}%`;
  const isToCome = milestones.some(({ state }) => state === "upcoming");
  byId("frozen").hidden = isOpen || isToCome;
  byId("not-open").hidden = isOpen || !isToCome;
}

/** @param {Api.Bosses | null} bosses */
function showBosses(bosses) {
  byId("bosses").hidden = !bosses;
  if (!bosses) return;
  const levels = Array.from({ length: bosses.levels }, (_, below) =>
    html("li", { class: below < bosses.beaten ? "beaten" : below === bosses.beaten ? "next" : null }, `${below + 1}`));
  redraw(byId("bosses"),
    html("h2", {}, "Bosses"),
    html("ol", { class: "levels", "aria-hidden": "true" }, ...levels),
    html("p", {}, html("strong", {}, bosses.headline), ` ${bosses.detail}`));
}

/** @param {Api.TeamEntry} entry */
function standing({ name, version, is_open: isOpen, games_ahead: gamesAhead, milestones, uploads }) {
  const frozen = isOpen || milestones.some(({ state }) => state === "upcoming") ? "" : "Your entry is frozen. ";
  if (!version) return html("p", {}, html("strong", {}, `${frozen}No upload plays for you${isOpen ? " yet" : ""}.`));
  const playing = uploads.find(({ plays }) => plays);
  const wait = gamesAhead ? `At most ${counted(gamesAhead, "other game")} will start before its next.` : "It is next in line.";
  return html(
    "p",
    {},
    html("strong", {}, `${frozen}Version ${version} plays ${playing?.too_late ? "on the ladder" : "for you"}. `),
    playing?.too_late && `${playing.too_late} `,
    playing?.fault && "It forfeited the short game of its check. ",
    gamesAhead !== null && `It is playing its first ladder games. ${wait} `,
    html("a", { href: `${BASE}/bots/${name}` }, "Its rating, games and prints"),
  );
}

/** Show the receipt that the address names, or else the latest.
 * @param {Api.Submitted[]} uploads */
function showReceipt(uploads) {
  const upload = uploads.find(({ id }) => id === Number(addressed().upload)) ?? uploads[0];
  byId("receipt").hidden = !upload;
  byId("receipt").classList.toggle("good", Boolean(upload?.plays && !isBad(upload)));
  byId("receipt").classList.toggle("bad", Boolean(upload && isBad(upload)));
  const [headline, rest] = upload ? verdictOn(upload) : [];
  redraw(byId("verdict"), headline && html("strong", {}, headline), rest && ` ${rest}`);
  const own = team;
  const insist = own && upload?.fault && mayChoose(upload, own.entry) && actionButton("Enter it anyway", () => makeItPlay(own, upload), { id: `insist-${upload.id}` });
  redraw(byId("receipt-details"), upload && logOf(upload), insist && html("p", {}, insist), upload && receiptDetails(upload));
  offerShortGame(team, upload);
}

const refreshing = poll(refresh, REFRESH_MS);
takeUploads(() => team, () => {
  setAddress({ upload: null });
  return refreshing.now();
});
byId("sign-in").addEventListener("click", requireAccount);
addEventListener("deadline", refreshing.now);
addEventListener("hashchange", () => {
  show();
  refreshing.now();
});
addEventListener("account", () => {
  team = null;
  setAddress({ upload: null, old: null, new: null, version: null, opponent: null, before: null });
  for (const place of document.querySelectorAll("main .error")) clearError(place);
  show();
  refreshing.now();
});
