// A team's page: its deadline, what plays for it, and the receipt on show.

import { account, callAs, requireAccount } from "../common/account.js";
import { addressed, setAddress } from "../common/address.js";
import { countDown } from "../common/countdown.js";
import { counted, html } from "../common/dom.js";
import { byId, moment, redraw } from "../common/elements.js";
import { clearError, showError } from "../common/errors.js";
import { BASE, poll } from "../common/server.js";
import { showComparison } from "./comparison.js";
import { takeUploads } from "./hand-in.js";
import { showPractice } from "./practice.js";
import { isPending, logOf, receiptDetails, verdictOn } from "./receipt.js";
import { showVersions } from "./versions.js";

const REFRESH_MS = 5000;
const WHILE_BUSY_MS = 700;
const usualDeadline = byId("deadline").dataset.usual || null;
let team = null; // the account, with its `entry`, its `practice` and a way to `refresh` them
let soon = null;
let countingTo = null;

async function refresh() {
  const me = account();
  if (!me) return show();
  try {
    const before = Number(addressed().before);
    const paths = ["/entry", `/matches${before ? `?before=${before}` : ""}`];
    const [entry, practice] = await Promise.all(paths.map((path) => callAs(me, path)));
    if (me.token !== account()?.token) return;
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
  byId("signed-out").hidden = Boolean(account());
  byId("signed-in").hidden = !team;
  showDeadline(entry?.deadline ?? usualDeadline);
  showReceipt(entry?.uploads ?? []);
  showVersions(team);
  showComparison(team);
  showPractice(team);
  if (!team) return;
  byId("frozen").hidden = entry.is_open;
  byId("upload-form").hidden = !entry.is_open || byId("upload-form").dataset.takesUploads === "false";
  byId("standing").className = `card verdict ${entry.version ? "good" : entry.is_open ? "" : "bad"}`;
  redraw(byId("standing"), [team.name, entry.version, entry.is_open, entry.games_ahead], standing);
}

function showDeadline(deadline) {
  byId("deadline").hidden = !deadline;
  if (deadline === countingTo) return;
  countingTo = deadline;
  countDown(byId("countdown"), deadline, () => refreshing.now());
  const words = Date.parse(deadline) > Date.parse(usualDeadline) ? "Extended to " : "Deadline: ";
  if (deadline) byId("deadline-date").replaceChildren(words, moment(deadline, { isExact: true }));
}

function standing([name, version, isOpen, gamesAhead]) {
  const frozen = isOpen ? "" : "Your entry is frozen. ";
  if (!version) return html("p", {}, html("strong", {}, `${frozen}No upload plays for you${isOpen ? " yet" : ""}.`));
  const wait = gamesAhead ? `At most ${counted(gamesAhead, "other game")} will start before its next.` : "It is next in line.";
  return html(
    "p",
    {},
    html("strong", {}, `${frozen}Version ${version} plays for you. `),
    gamesAhead !== null && `It is playing its first ladder games. ${wait} `,
    html("a", { href: `${BASE}/bots/${name}` }, "Its rating, games and prints"),
  );
}

// The one that the address names, or else the latest.
function showReceipt(uploads) {
  const upload = uploads.find(({ id }) => id === Number(addressed().upload)) ?? uploads[0];
  byId("receipt").hidden = !upload;
  byId("receipt").classList.toggle("good", Boolean(upload?.plays));
  byId("receipt").classList.toggle("bad", upload?.status === "failed");
  redraw(byId("verdict"), upload ? verdictOn(upload) : [], ([headline, rest]) => headline && [html("strong", {}, headline), " ", rest]);
  redraw(byId("receipt-details"), [upload?.id, upload?.message], () => upload && [logOf(upload), receiptDetails(upload)]);
}

const refreshing = poll(refresh, REFRESH_MS);
takeUploads(
  () => team,
  () => (setAddress({ upload: null }), refreshing.now()),
);
byId("sign-in").addEventListener("click", requireAccount);
addEventListener("hashchange", () => (show(), refreshing.now()));
addEventListener("account", () => {
  team = null;
  setAddress({ upload: null, old: null, new: null, version: null, opponent: null, before: null });
  for (const place of document.querySelectorAll("main .error")) clearError(place);
  show();
  refreshing.now();
});
