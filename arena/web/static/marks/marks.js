// A student's page of marks: one released milestone at a time, and asking for a regrade.

import { requireAccount } from "arena/common/account-dialog.js";
import { holder } from "arena/common/account.js";
import { addressed, setAddress } from "arena/common/address.js";
import { byId, counted, find, html, withLocalTimes } from "arena/common/dom.js";
import { moment, onSubmit, stateLink, table } from "arena/common/elements.js";
import { clearError, clearErrors, showError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { pointsText, regradeItem, teamOrNull } from "arena/common/regrade.js";
import { call, poll } from "arena/common/server.js";
import { showGames } from "arena/marks/games.js";

const REFRESH_MS = 60_000;
const form = find("#ask", HTMLFormElement);
/** @type {Api.OwnMarks | null} */
let marks = null;

async function refresh() {
  const token = holder()?.token;
  try {
    /** @type {Api.OwnMarks | null} */
    const found = token ? await call("/me/marks", { token }) : null;
    if (token !== holder()?.token) return;
    marks = found;
    clearError(byId("marks-problem"));
  } catch (error) {
    if (token !== holder()?.token) return;
    marks = null;
    showError(error, byId("marks-problem"));
  }
  show();
}

function inView() {
  return marks?.milestones.find(({ name }) => name === addressed().milestone) ?? marks?.milestones.at(-1);
}

function show() {
  const [shown, all, me] = [inView(), marks?.milestones ?? [], holder()];
  byId("signed-out").hidden = Boolean(me);
  byId("no-marks").hidden = !marks || Boolean(shown);
  byId("no-marks").textContent = me?.person
    ? "No marks of yours have been released."
    : "No marks have been released to this team's shared token. If the team has changed, each member needs their own invitation.";
  byId("own-marks").hidden = !shown;
  const weights = all.reduce((sum, { weight }) => sum + weight, 0);
  redraw(byId("weighted"), marks && shown?.title && `So far ${pointsText(marks.weighted_total)} of ${pointsText(weights)}, towards the course's 100`);
  byId("released").hidden = all.length < 2;
  redraw(byId("released"), ...all.map(({ name, title }) =>
    stateLink({ milestone: name, mark: null, game: null }, { class: "button name", "aria-current": name === shown?.name ? "true" : null }, title)));
  redraw(byId("result"), ...(shown ? result(shown) : []));
  byId("feedback-card").hidden = !shown || (!shown.problems.length && !Object.keys(shown.games).length);
  redraw(byId("problems"), ...(shown?.problems ?? []).flatMap(problem));
  showRegrades(shown);
  showGames(shown).catch((error) => showError(error, byId("marks-problem")));
}

/** @param {Api.OwnMilestone} shown */
function result(shown) {
  const before = (/** @type {Api.OwnResult} */ each) =>
    html("details", { id: `earlier-${each.marking}` }, html("summary", {}, `Before: ${outOf(each)}`), about(each), lines(each, false));
  return [
    html("div", { class: "title" }, html("h2", { class: "name" }, shown.title ?? "Total"), html("strong", { id: "total" }, outOf(shown))),
    about(shown),
    !holder()?.person && html("p", { class: "note" }, "These are the team's marks. What was given to one member shows only with their own key."),
    lines(shown, true),
    shown.title && html("p", { class: "note" }, `That is ${pointsText(shown.part)} of the ${pointsText(shown.weight)} that this milestone is worth.`),
    ...shown.earlier.map(before),
  ];
}

/** @param {Api.OwnResult} result */
function outOf({ total, points }) {
  return `${pointsText(total)} of ${pointsText(Object.values(points).reduce((sum, each) => sum + each, 0))}`;
}

/** @param {Api.OwnResult} result */
function about({ team, version, released_at: at }) {
  const what = version ? ["Version ", html("code", {}, version), ` of ${team} was marked.`] : [teamOrNull(team) ? `No bot of ${team} was marked.` : "You were in no team, so no bot was marked."];
  return html("p", { class: "name" }, ...what, " Released on ", moment(at), ".");
}

/** @param {Api.OwnResult} result @param {boolean} hasLinks */
function lines({ lines: all, points, games }, hasLinks) {
  /** @param {Api.Line} line */
  const row = ({ kind, title, points: earned, reason, author, at, replaces }) => {
    const link = hasLinks && kind === "played" && games[title] && stateLink({ mark: title, game: null }, {}, `See the ${counted(games[title], "game")}`);
    return [
      [
        title,
        html("small", { class: "typed" }, reason, ...(at ? [` (${author}, `, moment(at), ")"] : []), " ", link),
        ...replaces.map((old) => html("small", {}, `Before, ${pointsText(old.points)}: ${old.reason}`)),
      ],
      `${author ? pointsText(earned) : "–"}${kind === "played" || kind === "manual" ? ` of ${pointsText(points[title])}` : ""}`,
    ];
  };
  return table([["Mark", ""], ["Points", "number"]], all.map(row));
}

/** @param {string} text */
function problem(text) {
  const [sentence, ...details] = text.split("\n");
  return [html("p", { class: "name" }, withLocalTimes(sentence)), details.length > 0 && html("pre", { tabindex: 0 }, details.join("\n"))];
}

/** @param {Api.OwnMilestone | undefined} shown */
function showRegrades(shown) {
  const items = (shown?.regrades ?? []).map((each) => regradeItem(each, each.mark ?? "The marks as a whole"));
  byId("own-regrades").hidden = !items.length;
  redraw(byId("own-regrades"), html("h2", {}, "Your regrades"), html("ul", { class: "items" }, ...items));
  const options = Object.keys(shown?.marks ?? {}).map((title) => html("option", { value: title }, title));
  redraw(find("select", HTMLElement, form), html("option", { value: "" }, "The marks as a whole"), ...options);
}

const refreshing = poll(refresh, REFRESH_MS);
byId("sign-in").addEventListener("click", requireAccount);
onSubmit(form, async ({ mark, question }) => {
  redraw(byId("asked"));
  await call("/me/regrades", { token: holder()?.token, body: { milestone: inView()?.name, mark: mark || null, question } });
  form.reset();
  redraw(byId("asked"), "The staff have your request.");
  await refreshing.now();
});
addEventListener("hashchange", show);
// The next person at this computer finds nothing of the last one's.
addEventListener("account", () => {
  if (marks) setAddress({ milestone: null, mark: null, game: null });
  marks = null;
  form.reset();
  redraw(byId("asked"));
  clearErrors();
  show();
  refreshing.now();
});
