// A milestone's marks: making a marking, reading any one, and entering points beside it.

import { addressed, setAddress } from "arena/common/address.js";
import { byId, counted, find, html } from "arena/common/dom.js";
import { actionButton, empty, moment, onPress, onSubmit, randomId, stateLink, table, tag } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { pointsText, teamOrNull } from "arena/common/regrade.js";
import { download } from "arena/common/server.js";
import { showEvidence } from "arena/admin/evidence.js";
import { offerGradebook } from "arena/admin/gradebook.js";
import { marksTable } from "arena/admin/marks-table.js";
import { ask, change, secret } from "arena/admin/organiser.js";
import { pageLinks, pageQuery, searchWith } from "arena/admin/paging.js";
import { showRegrades, showRelease } from "arena/admin/release.js";

export const title = "Marks";
const WEIGHTED = "*";
const RENEW_MS = 30_000;
const form = find("#adjust", HTMLFormElement);
const filter = find("#marks-filter", HTMLFormElement);
/** @type {string | null} */
let milestone = null;
// The server adds one row for one key, however often Enter is pressed.
let key = randomId();
// A large class's marks are slow to get, so they are asked for when this has changed, and otherwise seldom.
let drawnFor = "";

/** @param {Overview} overview */
export async function show({ revision: entries }) {
  const state = addressed();
  byId("marks-overview").hidden = Boolean(state.mark);
  byId("evidence").hidden = !state.mark;
  if (state.mark) return showEvidence(state);
  const isWeighted = state.milestone === WEIGHTED;
  const chosen = state.marking ? { marking: state.marking } : state.milestone && !isWeighted ? { milestone: state.milestone } : null;
  /** @type {Api.LastStarted} */
  const { progress, revision } = await ask("marking");
  const inputs = JSON.stringify([state, revision, entries, Math.floor(Date.now() / RENEW_MS)]);
  if (inputs === drawnFor) return showProgress(progress, isWeighted);
  /** @type {Api.Marks} */
  const marks = await ask(`marks?${pageQuery({ ...Object.fromEntries(Object.entries(chosen ?? {})), find: state.marked })}`);
  /** @type {Api.WeightedTotals | null} */
  const totals = isWeighted ? await ask("totals") : null;
  /** @type {Api.Regrades} */
  const regrades = await ask("regrades");
  if (JSON.stringify(state) !== JSON.stringify(addressed())) return; // the visitor has moved on
  drawnFor = inputs;
  const { milestones } = marks;
  const shown = milestones.find(({ name }) => name === (marks.milestone ?? state.milestone)) ?? milestones[0];
  milestone = shown.name;
  showMilestones(milestones, isWeighted ? WEIGHTED : milestone);
  showProgress(progress, isWeighted);
  form.hidden = isWeighted;
  showForm(shown, marks);
  showRelease(isWeighted ? null : marks);
  showRegrades(regrades, milestones.length > 1);
  offerGradebook(isWeighted ? null : (marks.marking ?? null));
  redraw(byId("marking"), ...(totals ? [files("totals", "")] : about(marks)));
  filter.hidden = isWeighted || !marks.marking;
  const none = marks.marking ? "No team fits that." : "The uploads have not been marked yet.";
  redraw(byId("marks"), totals ? weightedTable(totals) : marks.teams.length ? marksTable(marks) : empty(none), !totals && pageLinks("marks", marks.found));
}

/** @param {Api.MarkedMilestone[]} milestones @param {string} current */
function showMilestones(milestones, current) {
  const all = [...milestones, { name: WEIGHTED, label: "Weighted total" }];
  byId("marks-milestones").hidden = milestones.length < 2;
  redraw(byId("marks-milestones"), ...all.map(({ name, label }) =>
    stateLink({ milestone: name, marking: null }, { class: "button", "aria-current": name === current ? "true" : null }, label)));
}

/** @param {Api.MarkingProgress | null} progress @param {boolean} isWeighted */
function showProgress(progress, isWeighted) {
  const isRunning = progress?.state === "running";
  byId("start-marking").hidden = isRunning || isWeighted;
  byId("stop-marking").hidden = !isRunning;
  if (!progress) return redraw(byId("marking-progress"));
  const { estimate, games, teams_done: done } = progress;
  const said = {
    running: `Marking: ${done} of ${counted(estimate.teams, "team")} done, and ${counted(games, "game")} played. ${estimate.about}`,
    finished: `Marking ${progress.marking} is finished, after ${counted(games, "new game")}.`,
    stopped: "The marking was stopped, and gave no marks. The next one uses its games.",
    failed: `The marking gave no marks. ${progress.problem}`,
  };
  redraw(byId("marking-progress"),
    html("p", { class: progress.state === "failed" ? "error" : null }, said[progress.state]),
    isRunning && html("progress", { max: Math.max(estimate.games, 1), value: games, "aria-label": "Games played" }));
}

/** Which marking this is, what differs from the one before, and whether it still holds.
 * @param {Api.Marks} marks */
function about({ marking, marked_at: at, marked_by: by, trial, previous, changes, out_of_date: stale, markings, unmatched }) {
  const own = markings.filter((each) => each.milestone === milestone);
  const link = (/** @type {Api.ListedMarking} */ each) =>
    [" ", stateLink({ marking: each.marking }, { class: "button", "aria-current": each.marking === marking ? "true" : null }, `${each.marking}${each.trial ? " (trial)" : ""}`)];
  const others = own.some((each) => each.marking !== marking) && html("nav", { class: "row", "aria-label": "Markings" }, "Markings:", ...own.flatMap(link));
  if (!marking || !at) return [others];
  const latest = own.findLast((each) => !each.trial)?.marking;
  return [
    others,
    html("p", {}, html("strong", {}, `Marking ${marking}`), ", made on ", moment(at), ` by ${by}. `,
      trial ? tag("trial") : marking !== latest && tag(`followed by ${latest}`), " ",
      unmatched > 0 && tag(`${counted(unmatched, "hand-in matches", "hand-ins match")} nobody`, "warning")),
    stale.length > 0 && changeList("stale", html("strong", { class: "error" }, `It is out of date, in ${counted(stale.length, "way")}.`), stale),
    changes.length > 0 && changeList("changes", `${counted(changes.length, "difference")} from marking ${previous}`, changes),
    files("marks", `?marking=${marking}`),
  ];
}

/** @param {string} id @param {Child} summary @param {Api.MarkingChange[]} changes */
function changeList(id, summary, changes) {
  const item = (/** @type {Api.MarkingChange} */ { team, text }) => html("li", {}, team && html("strong", { class: "name" }, `${team}: `), text);
  return html("details", { id: `marks-${id}`, open: changes.length <= 5 ? "" : null }, html("summary", { id: `show-${id}` }, summary), html("ul", { class: "notes" }, ...changes.map(item)));
}

/** @param {string} name @param {string} query */
function files(name, query) {
  const button = (/** @type {string[]} */ [suffix, label]) => {
    const file = `${name}.${suffix}`;
    return actionButton(label, () => download(`/admin/${file}${query}`, file, { token: secret(), repeatable: false }), { id: `save-${suffix}`, "data-file": file + query });
  };
  return html("div", { class: "row" }, "Download:", ...[["xlsx", "Workbook"], ["csv", "CSV"]].map(button));
}

/** @param {Api.WeightedTotals} totals */
function weightedTable({ weights, markings, people }) {
  const names = Object.keys(weights);
  const columns = [["Person", "who"], ["Total (100)", "number figure"], ...names.map((name) => [`${name} (${pointsText(weights[name])})`, "wide-only number"])];
  const row = (/** @type {Api.PersonTotal} */ { name, id, team, total, parts }) =>
    [[html("span", { class: "name" }, name || id || team), html("small", { class: "name" }, teamOrNull(team) ?? "No team")], pointsText(total), ...names.map((each) => (each in parts ? pointsText(parts[each]) : "–"))];
  const used = names.map((name) => `${name}: ${name in markings ? `marking ${markings[name]}` : "not marked yet"}`);
  return html("div", { class: "stack" }, html("p", { class: "note" }, `${used.join("; ")}.`), people.length > 0 && table(columns, people.map(row)));
}

/** @param {Api.MarkedMilestone} shown @param {Api.Marks} marks */
function showForm({ manual }, { teams }) {
  const options = Object.entries(manual).map(([name, most]) => html("option", { value: name }, `${name} (up to ${most})`));
  redraw(find("select", HTMLElement, form), ...options, html("option", { value: "" }, "An adjustment of the total"));
  redraw(byId("adjust-whom"), ...teams.flatMap(({ name, members }) => [
    html("option", { value: name }),
    ...members.filter(({ id, email }) => id || email).map((each) => html("option", { value: each.email || each.id }, each.name)),
  ]));
}

searchWith(filter);
onPress(byId("start-marking"), async () => {
  /** @type {Api.MarkingEstimate} */
  const { teams, about: estimate } = await ask(`marking/estimate?${new URLSearchParams({ milestone: milestone ?? "" })}`, { repeatable: false });
  if (!confirm(`Mark ${counted(teams, "team")} with a bot? ${estimate}`)) return;
  setAddress({ milestone, marking: null });
  await change("marking", { body: { milestone } });
});
onPress(byId("stop-marking"), () => change("marking/stop"));
form.addEventListener("input", () => (key = randomId()));
onSubmit(form, async ({ who, mark, points, reason }) => {
  redraw(byId("adjusted"));
  /** @type {Api.Adjusted} */
  const done = await change("adjustments", { body: { who, mark: mark || null, points: Number(points), reason, milestone, key } });
  const total = done.total === null ? "" : ` The total is now ${pointsText(done.total)}.`;
  redraw(byId("adjusted"), `Entered for ${done.who}: ${done.mark ?? "Adjustment"}, ${done.points}.${total}`);
  for (const name of ["reason", "points", "who"]) find(`[name=${name}]`, HTMLInputElement, form).value = "";
  find("[name=who]", HTMLInputElement, form).focus();
});
